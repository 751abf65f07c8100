import { expect, it } from "vitest";
import { ASK_AGAIN_MS, Discovery } from "./discovery.ts";

const address = { tenant: "t", name: "greeter", version: undefined };

function setUp() {
  const registry = { now: 0, asked: 0, answer: (): string | undefined => undefined };
  const discovery = new Discovery({ now: () => registry.now, after: () => () => {} }, async () => {
    registry.asked++;
    return registry.answer();
  });
  return { registry, findThree: () => Promise.all([1, 2, 3].map(() => discovery.find(address))) };
}

it("asks once for many firings of another factory's agent, and finds it later if it becomes ours", async () => {
  const { registry, findThree } = setUp();
  expect([await findThree(), registry.asked]).toEqual([["foreign", "later", "later"], 1]);
  registry.answer = () => "hosted";
  registry.now += ASK_AGAIN_MS;
  expect(await findThree()).toEqual(["hosted", "hosted", "hosted"]);
});

it("reports a registry's failure only for an agent that may be ours", async () => {
  const [unknown, foreign] = [setUp(), setUp()];
  await foreign.findThree();
  for (const { registry } of [unknown, foreign]) {
    registry.now += ASK_AGAIN_MS;
    registry.answer = () => {
      throw new Error("down");
    };
  }
  await expect(unknown.findThree()).rejects.toThrow("down");
  expect(await foreign.findThree()).toEqual(["later", "later", "later"]);
});
