import { planPrice } from "@weir/messages";
import { expect, it } from "vitest";
import { eventually } from "../support/logs.ts";
import { open, SOLVE, solver } from "./harness.ts";

const listed = () => solver("listed", {}, { expected: { costUsd: 0.02, latencyMs: 800, quality: 0.8 } });
const input = { question: "why?" };

it.each(["cost", "latency", "quality"])("an agent that has shown nothing does not win on %s", async (optimize) => {
  const { weir } = await open([solver("a-stranger"), listed()]);
  const { choices, lost } = await weir.request(planPrice, { plan: SOLVE, input, budget: { optimize } });
  expect(choices).toEqual({ solve: "listed" });
  expect(lost).toMatchObject([{ option: "a-stranger", reason: expect.stringContaining("has no known") }]);
});

it("an unknown figure is absent from its step and from the total, through sub-plans and maps", async () => {
  const { weir } = await open([solver("capped", {}, { maxCostUsd: 0.5 }), listed()]);
  const step = (agent) => ({ agent, inputs: { question: { from: "input.question" } } });
  const plan = {
    steps: {
      known: step("listed"),
      many: { plan: "one", map: { over: "question" }, inputs: { question: { value: ["a", "b"] } } },
    },
    plans: { one: { steps: { only: step("capped") } } },
  };
  expect((await weir.request(planPrice, { plan, input })).projection).toEqual({
    costUsd: 1.02,
    steps: { known: { costUsd: 0.02, latencyMs: 800, quality: 0.8 }, many: { costUsd: 1 } },
  });
});

it("a run measures cost and time, and only a verdict makes quality known", async () => {
  const { weir, solve } = await open([solver("new", { costUsd: 0.003 })]);
  expect((await solve()).projection).toEqual({});
  await eventually(async () => {
    const { steps: _, ...total } = (await weir.request(planPrice, { plan: SOLVE, input })).projection;
    expect(total).toEqual({ costUsd: expect.closeTo(0.003), latencyMs: expect.any(Number) });
  });
});

it("a map over a list that is not known yet has no cost or time, and one over a known list has", async () => {
  const { weir } = await open([listed()]);
  const plan = {
    steps: { all: { agent: "listed", map: { over: "question" }, inputs: { question: { from: "input.list" } } } },
  };
  const priced = async (input) => (await weir.request(planPrice, { plan, input })).projection;
  expect(await priced(undefined)).toEqual({ quality: 0.8, steps: { all: { quality: 0.8 } } });
  expect(await priced({ list: ["a", "b", "c"] })).toMatchObject({ costUsd: expect.closeTo(0.06), latencyMs: 800 });
});
