import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { defineAgent, z } from "weir";
import { eventually } from "../support/logs.ts";

const PRICE_USD = 0.01;
export const CALLS = 200;
export const AFFORDABLE = 50;
export const BUDGET_USD = 0.5;

/** A paid agent, which writes down each call that really began. */
export function paidAgent(begun: number[]) {
  return defineAgent({
    name: "paid",
    inputs: { item: z.number() },
    outputs: { result: z.number() },
    maxCostUsd: PRICE_USD,
    concurrency: CALLS,
    async process({ item }, ctx) {
      begun.push(item);
      await sleep(20);
      ctx.charge({ costUsd: PRICE_USD });
      return { result: item };
    },
  });
}

/** It hides its calls from the optimizer, and goes on past refusals, so nothing but the reservations holds it back. */
export const spender = defineAgent({
  name: "spender",
  inputs: { calls: z.number() },
  outputs: { made: z.number() },
  async process({ calls }, ctx) {
    const results = await Promise.all(Array.from({ length: calls }, (_, item) => ctx.tryCall("paid", { item })));
    return { made: results.filter(({ ok }) => ok).length };
  },
});

export const spend = (session, calls, budget?) =>
  session.run({
    plan: {
      steps: { spree: { agent: "spender", inputs: { calls: { value: calls } } } },
      outputs: { made: { from: "spree.made" } },
    },
    budget,
  });

export async function expectOneRunToHold(weir, begun: number[]) {
  const run = await spend(await weir.sessions.create({}), CALLS, { costUsd: BUDGET_USD });
  expect(run).toMatchObject({ outputs: { made: AFFORDABLE }, usage: { costUsd: BUDGET_USD } });
  expect(begun).toHaveLength(AFFORDABLE);
}

export async function expectTenantToHold(weir, begun: number[]) {
  const sessions = await Promise.all(Array.from({ length: 20 }, () => weir.sessions.create({})));
  const runs = await Promise.all(sessions.map((session) => spend(session, CALLS / sessions.length)));
  expect(runs.reduce((usd, run) => usd + run.usage.costUsd, 0)).toBeCloseTo(BUDGET_USD, 9);
  expect(begun).toHaveLength(AFFORDABLE);
  await eventually(async () => expect(await weir.usage()).toMatchObject({ calls: AFFORDABLE, costUsd: BUDGET_USD }));
}
