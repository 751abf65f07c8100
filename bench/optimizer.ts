// Times the optimizer: the search on plans of 20 steps with 10 options each, and its share of a plain run.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, PlanSchema } from "@weir/core";
import { RegisteredAgentSchema, type Requester } from "@weir/messages";
import { openSqliteStore } from "@weir/store";
import { openMemory } from "../services/optimizer/src/memory.ts";
import { PlanOptimizer } from "../services/optimizer/src/plans/plan-optimizer.ts";
import { choose } from "../services/optimizer/src/search/choose.ts";
import { explainChoice } from "../services/optimizer/src/search/explain-choice.ts";
import { goalOf } from "../services/optimizer/src/search/goal.ts";
import { type Slot, totalOf } from "../services/optimizer/src/search/slot.ts";
import { seeded } from "./support/seeded.ts";

const [STEPS, OPTIONS, PLANS] = [20, 10, 20];
const [RUNS, IN_FLIGHT] = [32_000, 64];

const random = seeded(1);

const earlier = (at: number): number[] => [...Array(at).keys()];
const SHAPES: Record<string, (at: number) => number[]> = {
  chain: (at) => earlier(at).slice(-1),
  "fan-out and join": (at) => (at === STEPS - 1 ? earlier(at) : earlier(at).slice(0, 1)),
  "random DAG": (at) => earlier(at).filter(() => random() < 0.2),
};

/** Better options cost more, and speed is unrelated, so few are simply worse than another. */
function randomPlan(after: (at: number) => number[]): Slot[] {
  return earlier(STEPS).map((at) => ({
    id: `step${at}`,
    after: after(at),
    options: earlier(OPTIONS).map((name) => {
      const grade = random();
      const expected = {
        costUsd: 0.001 * 30 ** grade * (0.7 + 0.6 * random()),
        latencyMs: 100 + 900 * random(),
        quality: 0.95 + 0.05 * grade,
      };
      return { name: `option${name}`, expected, optimistic: expected };
    }),
  }));
}

for (const [shape, after] of Object.entries(SHAPES)) {
  const times = earlier(PLANS).map(() => {
    const slots = randomPlan(after);
    const usual = totalOf(slots, new Array(STEPS).fill(0));
    const goal = goalOf({ latencyMs: usual.latencyMs, minQuality: usual.quality });
    const started = performance.now();
    const choice = choose(slots, goal);
    const chosen = performance.now();
    if (explainChoice(slots, goal, choice).refusal) throw new Error("A plan that exists was not found.");
    return { choose: chosen - started, explain: performance.now() - started };
  });
  const show = (values: number[]): string =>
    `median ${median(values).toFixed(1)} ms, slowest ${Math.max(...values).toFixed(1)} ms`;
  console.log(`${STEPS} steps x ${OPTIONS} options, ${shape}`);
  console.log(`  choose:             ${show(times.map((time) => time.choose))}`);
  console.log(`  choose and explain: ${show(times.map((time) => time.explain))}`);
}

// The registry's answer is ready-made here, so that only the optimizer's own work is timed.
const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
const store = await openSqliteStore({ path: join(folder, "store.db") });
const memory = openMemory({ store, logger: console });
const agents = [RegisteredAgentSchema.parse({ name: "noop", version: 1, inputs: { text: {} }, outputs: { text: {} } })];
const request = (async () => ({ agents, capabilities: {}, unknown: [] })) as Requester;
const models = { names: [], get: (): never => process.exit(1), close: async () => {} };
const optimizer = new PlanOptimizer({ request, models, liveAgents: async () => new Set() }, memory);
const link = (at: number) => ({
  agent: "noop",
  inputs: { text: { from: at === 0 ? "input.text" : `s${at - 1}.text` } },
});
const plan = PlanSchema.parse({ steps: Object.fromEntries(earlier(10).map((at) => [`s${at}`, link(at)])) });
const observations = earlier(10).map(() => ({
  agent: "noop",
  inputSize: 211,
  costUsd: 0,
  latencyMs: 1,
  failed: false,
}));

const started = performance.now();
const runner = async (): Promise<void> => {
  for (let run = 0; run < RUNS / IN_FLIGHT; run++) {
    await optimizer.prepare({ tenant: "default", plan, input: { text: "x".repeat(200) }, goal: goalOf({}) });
    memory.statistics.observe("default", observations);
  }
};
await Promise.all(earlier(IN_FLIGHT).map(runner));
console.log(
  `10 steps with no choice, prepared and observed: ${((1000 * (performance.now() - started)) / RUNS).toFixed(0)} µs a run`,
);
await memory.statistics.flush();
await store.close();
rmSync(folder, { recursive: true });
