import { AgentSpecSchema } from "@weir/core";
import { describe, expect, it } from "vitest";
import { Catalog } from "../../catalog.ts";
import { readGist } from "./gist.ts";
import { sayOf } from "./weigh-opinions.ts";
import { learnWholePlans } from "./whole-plans.ts";

const KINDS = ["Customer", "Supplier", "Warehouse", "Carrier"];
const FACETS = ["Address", "Rating", "Contract", "Photo"];
const NAMES = ["Acme", "Borealis", "Cobalt Works", "Dunmore"];

const catalog = new Catalog(
  KINDS.flatMap((kind) => [
    { name: `Find${kind}`, description: `Finds a ${kind} by name` },
    { name: `GetNewest${kind}`, description: `Gives the newest ${kind}` },
    ...FACETS.map((facet) => ({ name: `Get${kind}${facet}`, description: `The ${facet} of a ${kind}, by its id` })),
  ]).map((agent) => AgentSpecSchema.parse(agent)),
);
const none = async () => undefined;
const options = { catalog, vectors: { ofDocuments: none, ofQueries: none } };

const examples = KINDS.slice(0, 3).flatMap((kind, k) =>
  FACETS.flatMap((facet, f) => {
    const [asked, last] = [`Show the ${facet} of the`.toLowerCase(), `Get${kind}${facet}`];
    return [
      { request: `${asked} ${kind.toLowerCase()} ${NAMES[(k + f) % 4]}`, agents: [`Find${kind}`, last] },
      { request: `${asked} newest ${kind.toLowerCase()}`, agents: [`GetNewest${kind}`, last] },
    ];
  }),
);

describe("judging plans as a whole", () => {
  it.each([
    ["I need the rating of the carrier Evergreen", ["FindCarrier", "GetCarrierRating"]],
    ["What is the address of our newest carrier?", ["GetNewestCarrier", "GetCarrierAddress"]],
  ])("plans %j with agents that no example used", async (request, agents) => {
    const [best] = await (await learnWholePlans(examples, options)).offer(request, options);
    expect(best.agents).toEqual(agents);
  });

  it("has a poor record on examples that follow no rule", async () => {
    const muddled = examples.map((example, i) => ({
      ...example,
      request: examples[(i * 7 + 3) % examples.length].request,
    }));
    const [sound, unsound] = [await learnWholePlans(examples, options), await learnWholePlans(muddled, options)];
    expect(sayOf(sound.record, unsound.record)).toBeGreaterThan(0.6);
    expect(sayOf(unsound.record, sound.record)).toBeLessThan(0.1);
  });

  it("takes a capitalised word for a name only where no agent is named with it", async () => {
    const hasName = async (request) => (await readGist(request, options)).nameCues.size > 0;
    expect([await hasName("the newest Carrier"), await hasName("the carrier Evergreen")]).toEqual([false, true]);
  });
});

it("gives less say to a model that needed more weights for the same record", () => {
  const chances = Array(20).fill(0.3);
  expect(sayOf({ chances, weights: 50 }, { chances, weights: 15 })).toBeLessThan(0.05);
});
