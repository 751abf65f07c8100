import { describe, expect, it } from "vitest";
import { evaluatePlans } from "../../packages/eval/src/plan/evaluate-plans.ts";
import { scorePlan } from "../../packages/eval/src/plan/plan-scores.ts";
import { readPlanSet } from "../../packages/eval/src/plan/plan-set.ts";
import { openWeir } from "../spine/harness.ts";
import { folderOfJsonLines } from "../support/json-lines.ts";
import { sharedData } from "../support/shared-data.ts";
import { call } from "./agents.ts";

it("scores agents and links by F1, and a declined request at 0", () => {
  const wanted = { steps: { a: call("x"), b: call("y", "a"), c: call("z", "b") }, outputs: {} } as never;
  const made = { steps: { p: call("x"), q: call("y", "p") }, outputs: {} } as never;
  expect(scorePlan(made, wanted)).toEqual({ nodeF1: 0.8, edgeF1: 2 / 3 });
  expect(scorePlan(undefined, wanted)).toEqual({ nodeF1: 0, edgeF1: 0 });
});

it("names the row that uses an unknown tool", async () => {
  const set = folderOfJsonLines({
    catalog: [{ id: "search" }],
    dev: [{ request: "r", nodes: [{ id: "n", tool: "serch" }] }],
  });
  await expect(readPlanSet(set)).rejects.toThrow(/dev.jsonl: row 1 names "serch".*"search"/);
});

const nestful = sharedData("task-planning/nestful");
describe.skipIf(!nestful)("on NESTFUL", () => {
  it("makes only valid plans, and better ones after learning", async () => {
    const set = await readPlanSet(nestful as string);
    const weir = await openWeir([]);
    const options = { folds: 4, limit: 30, seed: "1" };
    const before = await evaluatePlans(weir, set, { ...options, learn: false });
    const after = await evaluatePlans(weir, set, { ...options, learn: true });
    expect([before.invalid, after.invalid]).toEqual([0, 0]);
    expect(after.nodeF1 + after.edgeF1).toBeGreaterThan(before.nodeF1 + before.edgeF1);
  });
});
