import { setTimeout as sleep } from "node:timers/promises";
import { createWeir, defineAgent, z } from "weir";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

export const SOLVE = {
  steps: { solve: { capability: "solve", inputs: { question: { from: "input.question" } } } },
  outputs: { answer: { from: "solve.answer" } },
};

/** An agent of the capability `solve`, whose behaviour a test may change as it goes. It answers with its name. */
export function solver(name, initial = {}, definition = {}) {
  const state = { costUsd: 0, delayMs: 0, calls: 0, answer: () => ({ answer: name }), ...initial };
  const agent = defineAgent({
    name,
    description: "Answers a question",
    capability: "solve",
    inputs: { question: z.string() },
    outputs: { answer: z.string(), confidence: z.number() },
    retries: 0,
    ...definition,
    async process({ question }, ctx) {
      state.calls++;
      if (state.delayMs > 0) await sleep(state.delayMs);
      ctx.charge({ costUsd: state.costUsd });
      return state.answer(question, ctx);
    },
  });
  return Object.assign(state, { name, agent });
}

export const SETTINGS = { embedding: false, services: ["agent-registry", "optimizer", "coordinator"] };

export async function open(solvers, options = {}) {
  const agents = solvers.map((one) => one.agent ?? one);
  const weir = closedAfterTest(await createWeir({ dataDir: scratchFolder(), agents, ...SETTINGS, ...options }));
  const session = await weir.sessions.create({});
  const solve = (budget = {}, question = "why?", plan = SOLVE) => session.run({ plan, input: { question }, budget });
  return { weir, session, solve };
}

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export async function inTurn(count, run) {
  const results = [];
  for (let at = 0; at < count; at++) results.push(await run(at));
  return results;
}
