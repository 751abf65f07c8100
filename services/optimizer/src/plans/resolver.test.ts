import { setImmediate } from "node:timers/promises";
import { expect, it } from "vitest";
import { Resolver } from "./resolver.ts";

it("shares one request among the runs that wait, but never one that began before they asked", async () => {
  const requests = [];
  const resolver = new Resolver(() => new Promise((resolve, reject) => requests.push({ resolve, reject })));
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
