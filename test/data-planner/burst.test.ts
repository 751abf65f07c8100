import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { ReadingPlanner } from "../../services/data-planner/src/question/reading-planner.ts";
import { Stores } from "./stores.ts";

const stores = new Stores();
const parcels = Array.from({ length: 300 }, (_, id) => ({
  id,
  sender: `Sender ${id}`,
  note: `Note ${id}`,
  weight: id,
}));
let weir: Weir;
let url: string;

beforeAll(async () => {
  weir = await stores.weir();
  url = stores.sqlite({ parcels });
  await weir.sources.add({ name: "depot", url });
});
afterAll(() => stores.close());

it("answers a burst of questions, reads each once, and puts no registry lookup on their logs", async () => {
  const readings = vi.spyOn(ReadingPlanner.prototype, "answer");
  const weights = Array.from({ length: 24 }, (_, at) => 10 * at);
  const sessions = await Promise.all(weights.map(() => weir.sessions.create()));
  const runs = await Promise.all(
    sessions.map((session, at) => session.ask({ request: `How many parcels have a weight over ${weights[at]}?` })),
  );
  expect(runs.map(({ outputs }) => outputs.table.rows)).toEqual(weights.map((weight) => [[299 - weight]]));
  expect(readings).toHaveBeenCalledTimes(weights.length);
  const tags = [];
  for await (const message of sessions[0].read({ follow: false })) tags.push(...message.tags);
  expect(tags).toContain("data.query.reply");
  expect(tags.filter((tag) => /^(?:data\.(?:list|catalog|resolve|search)|agent\.catalog)/.test(tag))).toEqual([]);
});

it("does not reuse an explained question once an access rule has changed", async () => {
  const request = { question: "How many parcels have a weight over 100?" };
  const asker = defineAgent({
    name: "asker",
    inputs: { explain: z.boolean() },
    outputs: { rows: z.unknown() },
    process: async ({ explain }, ctx) => ({ rows: (await ctx.query({ ...request, explain })).rows }),
  });
  const own = await stores.weir({ agents: [asker] });
  await own.sources.add({ name: "depot", url });
  const session = await own.sessions.create({ principal: { user: "ada", roles: ["member"] } });
  const run = (explain: boolean) =>
    session.run({
      plan: {
        steps: { a: { agent: "asker", inputs: { explain: { value: explain } } } },
        outputs: { rows: { from: "a.rows" } },
      },
    });
  await run(true);
  expect((await run(false)).outputs.rows).toEqual([[199]]);
  await run(true);
  await own.sources.add({
    name: "depot",
    url,
    access: [{ table: "parcels", columns: ["weight"], only: { roles: ["admin"] } }],
  });
  expect((await run(false)).error?.code).toBe("cannot_answer");
});
