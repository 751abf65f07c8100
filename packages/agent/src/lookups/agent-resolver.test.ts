import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { AgentResolver } from "./agent-resolver.ts";

it("shares one request among the runs that wait, but never one that began before they asked", async () => {
  const requests = [];
  const resolver = new AgentResolver(() => new Promise((resolve, reject) => requests.push({ resolve, reject })));
  const [first, ...later] = [1, 2, 3].map(() => resolver.resolve("key", "tenant", {}));
  requests[0].reject(new Error("down"));
  await expect(first).rejects.toThrow("down");
  await setImmediate();
  requests[1].resolve({ agents: ["new"] });
  expect((await Promise.all(later)).map(({ agents }) => agents)).toEqual([["new"], ["new"]]);
  expect(requests).toHaveLength(2);

  resolver.resolve("key", "tenant", {});
  expect(requests).toHaveLength(3);
});

it("keeps an answer for as long as the registry's revision is the same, and never without one", async () => {
  let registry = { revision: 1, agents: ["old"] };
  const resolver = new AgentResolver(async (_type, { revision }) =>
    revision !== undefined && revision === registry.revision ? { revision, agents: [] } : registry,
  );
  const resolve = async () => (await resolver.resolve("key", "tenant", {})).agents;
  expect([await resolve(), await resolve()]).toEqual([["old"], ["old"]]);
  registry = { revision: 2, agents: ["new"] };
  expect(await resolve()).toEqual(["new"]);
  for (const name of ["one", "another"]) {
    registry = { agents: [name] };
    expect(await resolve()).toEqual([name]);
  }
});
