import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { templateFrom } from "./deployment-template.ts";
import { isAllowed, refusalOf } from "./limits.ts";
import { planChanges } from "./plan-changes.ts";
import { deploymentName, renderDeployment } from "./render-deployment.ts";

const template = await templateFrom(undefined, undefined);
const limits = { imagePrefixes: ["example.com/team"], maxReplicas: 4, maxDeployments: 2 };

const agent = (name: string, deployment = {}) => ({
  name,
  deployment: { image: "example.com/team/a:1", ...deployment },
});
const deployed = (name: string, deployment = {}) => renderDeployment(template, agent(name, deployment));

function changes(agents, existing) {
  return planChanges({ agents, existing, template, limits }).map((change) =>
    change.kind === "refuse" ? change.why : `${change.kind} ${change.deployment.metadata.name}`,
  );
}

describe("an image's prefix", () => {
  it.each([
    ["example.com/team", "example.com/team/a:1", true],
    ["example.com/team/", `example.com/team/deep/a@sha256:${"0".repeat(64)}`, true],
    ["example.com/team/a", "example.com/team/a:1", true],
    ["example.com:5000", "example.com:5000/a", true],
    ["docker.io/library/node", "node:24", true],
    ["example.com/team", "example.com/team-two/a:1", false],
    ["example.com", "example.com.example.org/a", false],
    ["example.com", "example.com:5000/a", false],
    ["example.com", "example.com:1", false],
    ["example.com/team", "example.com/team/../other/a", false],
  ])("%s and %s: %s", (prefix, image, allowed) => expect(isAllowed(image, [prefix])).toBe(allowed));
});

describe("a Deployment", () => {
  it("has a name that Kubernetes takes, and that no other agent's has", () => {
    const names = fc.string({ unit: fc.constantFrom(..."aA1-._ é"), minLength: 1, maxLength: 200, size: "+1" });
    const property = fc.property(names, (name) => {
      expect(deploymentName(template, name)).toMatch(/^[a-z](?:[a-z\d-]{0,61}[a-z\d])?$/);
      for (const other of [`${name}.`, name.toUpperCase(), name.replaceAll(".", "-")].filter((it) => it !== name))
        expect(deploymentName(template, other)).not.toBe(deploymentName(template, name));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("asks for its resources, and is limited in all but CPU", () => {
    const resources = { cpu: "2", memory: "1Gi", "nvidia.com/gpu": 1 };
    expect(deployed("a", { resources }).spec.template.spec.containers[0].resources).toEqual({
      requests: resources,
      limits: { memory: "1Gi", "nvidia.com/gpu": 1 },
    });
  });

  it.each([
    [{ image: "https://example.com/team/a" }, /not an image's name/],
    [{ resources: { memory: "2 GB" } }, /memory of "2 GB" is not a quantity/],
    [{ replicas: 5 }, /maxReplicas is 4/],
  ])("is refused for %j", (deployment, why) => expect(refusalOf(agent("a", deployment), limits)).toMatch(why));
});

describe("planChanges", () => {
  it("creates, updates and removes, and leaves alone what agrees", () => {
    expect(changes([agent("a")], [deployed("a")])).toEqual([]);
    expect(changes([agent("a", { replicas: 2 }), agent("c")], [deployed("a"), deployed("b")])).toEqual([
      "remove weir-agent-b",
      "update weir-agent-a",
      "create weir-agent-c",
    ]);
  });

  it("undoes an edit of the image, and of the replicas only where the registry gives them", () => {
    const scaled = (deployment) => ({ ...deployment, spec: { ...deployment.spec, replicas: 3 } });
    expect(changes([agent("a")], [scaled(deployed("a"))])).toEqual([]);
    expect(changes([agent("a", { replicas: 1 })], [scaled(deployed("a", { replicas: 1 }))])).toHaveLength(1);
    const edited = deployed("a");
    edited.spec.template.spec.containers[0].image = "other";
    expect(changes([agent("a")], [edited])).toEqual(["update weir-agent-a"]);
  });

  it("touches no Deployment that it did not make", () => {
    const theirs = { ...deployed("a"), metadata: { name: "weir-agent-a" } };
    expect(changes([], [theirs])).toEqual([]);
    expect(changes([agent("a")], [theirs])).toEqual([expect.stringContaining("someone else made")]);
  });

  it("keeps an allowed image running through a refused change, and removes one that is no longer allowed", () => {
    const elsewhere = { image: "example.org/a" };
    const refusal = expect.stringContaining("is not under example.com/team");
    expect(changes([agent("a", elsewhere)], [deployed("a")])).toEqual([refusal]);
    expect(changes([agent("a", elsewhere)], [deployed("a", elsewhere)])).toEqual([refusal, "remove weir-agent-a"]);
  });

  it("makes no more than its limit, and gives up none that runs for a new one", () => {
    expect(changes([agent("a"), agent("b"), agent("c")], [deployed("c")])).toEqual([
      "create weir-agent-a",
      expect.stringContaining("maxDeployments is 2"),
    ]);
  });
});
