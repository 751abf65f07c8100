import { expect, it } from "vitest";
import { discoverIn } from "./discover.ts";

function setUp() {
  const registry = { asked: 0, built: 0, revision: 1, isOurs: false, isDown: false };
  const request = async () => {
    registry.asked++;
    if (registry.isDown) throw new Error("down");
    return { revision: registry.revision, agents: [{ name: "greeter" }] };
  };
  const service = { agents: [], discover: async () => (registry.isOurs ? `hosted ${++registry.built}` : undefined) };
  const discover = discoverIn([service], request);
  return { registry, find: (version?: number) => discover({ tenant: "t", name: "greeter", version }) };
}

it("asks once about a version that another factory runs", async () => {
  const { registry, find } = setUp();
  expect([await find(1), await find(1), await find(1), registry.asked]).toEqual([undefined, undefined, undefined, 1]);
});

it("finds an agent that becomes ours, and builds it once for each change of the registry", async () => {
  const { registry, find } = setUp();
  expect(await find()).toBeUndefined();
  Object.assign(registry, { isOurs: true, revision: 2 });
  expect([await find(), await find()]).toEqual(["hosted 1", "hosted 1"]);
  registry.revision++;
  expect(await find()).toBe("hosted 2");
});

it("reports a registry's failure only for an agent that may be ours", async () => {
  const [unknown, foreign] = [setUp(), setUp()];
  await foreign.find();
  for (const { registry } of [unknown, foreign]) registry.isDown = true;
  await expect(unknown.find()).rejects.toThrow("down");
  expect(await foreign.find()).toBeUndefined();
});
