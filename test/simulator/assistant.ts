import { type Agent, defineAgent, type ServiceDependencies, serve } from "@weir/agent";
import { createCoordinator } from "@weir/coordinator";
import { type PlanInput, PlanSchema, pinAgents, RUN_FINISHED, TURN, WeirError } from "@weir/core";
import { agentCatalog, planPrice, RegisteredAgentSchema } from "@weir/messages";
import type { ChatModel } from "@weir/models";
import { storedVectors } from "@weir/store";
import { createTaskPlanner } from "@weir/task-planner";
import { z } from "zod";
import { Planner } from "../../services/task-planner/src/planner.ts";
import {
  act,
  bill,
  bookkeeper,
  helper,
  payer,
  type Site,
  siteOf,
  WORST_CALL_USD,
  type Workload,
  work,
} from "./agents.ts";

/** The only session that calls the model, and so the one that is billed. */
export const CHAT_SESSION = "s0-user0";

/** Its quote differs on each attempt, so a payment shows which attempt's result it was given. */
const quoter = defineAgent({
  name: "quoter",
  inputs: { order: z.string() },
  outputs: { quote: z.array(z.string()) },
  async process({ order }, ctx) {
    await work(ctx);
    return { quote: [order, `${siteOf(ctx).process.world.random.between(1, 1e9)}`] };
  },
});

const inspector = defineAgent({
  name: "inspector",
  inputs: { passes: z.boolean() },
  outputs: { passed: z.boolean() },
  async process({ passes }, ctx) {
    await work(ctx);
    if (!passes) throw new WeirError("rejected", "It failed the inspection.");
    return { passed: true };
  },
});

const refunder = defineAgent({
  name: "refunder",
  effect: "idempotent",
  inputs: { order: z.string() },
  async process({ order }, ctx) {
    act(siteOf(ctx), ({ refunded }) => refunded.add(order));
    await work(ctx);
  },
});

const STEP_AGENTS = [quoter, payer, helper, inspector, refunder];
const CATALOG = STEP_AGENTS.map(({ spec }) => RegisteredAgentSchema.parse({ ...spec, version: 1 }));

const ORDER_PLAN = PlanSchema.parse({
  steps: {
    quote: { agent: "quoter", inputs: { order: { from: "input.order" } } },
    stamp: { agent: "helper", inputs: { ticket: { from: "quote.quote" } }, map: { over: "ticket" } },
    pay: {
      agent: "payer",
      inputs: { pair: { from: "quote.quote" } },
      compensate: { agent: "refunder", inputs: { order: { from: "input.order" } } },
    },
    inspect: { agent: "inspector", inputs: { passes: { from: "input.passes" } }, after: ["stamp", "pay"] },
  },
  outputs: { stamps: { from: "stamp.stamped" } },
} satisfies PlanInput);

/** What the optimizer would hand to the coordinator. */
export const orderPlan = (order: string, passes: boolean) => ({
  plan: ORDER_PLAN,
  agents: pinAgents(ORDER_PLAN, CATALOG),
  input: { order, passes },
});

/** The registry and the optimizer keep time by the system's clock, so these stand in for them. */
const STAND_INS = [
  serve(agentCatalog, () => ({ revision: 1, agents: CATALOG })),
  serve(planPrice, ({ plan }) => ({
    plan,
    agents: pinAgents(plan, CATALOG),
    projection: {},
    choices: {},
    frontier: [],
    lost: [],
  })),
  defineAgent({
    name: "stats.observe",
    inputs: { report: z.unknown() },
    listen: { report: { include: ["stats.observe"] } },
    process() {},
  }),
];

/** The task planner's own agent for turns. It loads its code on first use, which takes real time, so that is done here. */
function turnTaker(dependencies: ServiceDependencies): Agent {
  const planner = new Planner(dependencies);
  const agent = createTaskPlanner(dependencies).agents.find(({ name }) => name === TURN) as Agent;
  return { ...agent, process: async ({ turn }, ctx) => ({ [RUN_FINISHED]: await planner.takeTurn(turn, ctx) }) };
}

/** Asked to pay for an order, it plans a quote and a payment. To anything else it only replies. */
function planningModel(site: Site): ChatModel {
  return {
    name: "planning",
    worstCase: () => ({ costUsd: WORST_CALL_USD, tokens: 0 }),
    async chat({ messages, schema, onText }) {
      const [, order] = /Pay for (\S+)$/.exec(messages.at(-1).content) ?? [];
      const usage = { costUsd: bill(site, CHAT_SESSION), tokens: 0 };
      await site.process.sleep(site.process.world.random.pick([1, 30, 600]));
      // It is asked for a value only to say whether a message means yes.
      if (schema) return { text: "", value: { answer: false }, toolCalls: [], model: "planning", usage };
      const steps = [
        { id: "r1", agent: "quoter", inputs: { order } },
        { id: "r2", agent: "payer", inputs: { pair: { $from: "r1.quote" } } },
      ];
      const toolCalls = order ? [{ id: "call", name: "run_plan", arguments: JSON.stringify({ steps }) }] : [];
      const text = order ? "" : "Anything else?";
      if (text) onText?.(text);
      return { text, toolCalls, model: "planning", usage };
    },
  };
}

/** The real turn loop and the real coordinator, in different groups, with agents for their plans. */
export const ASSISTANT: Workload = {
  model: planningModel,
  agents(role, { store, logger }) {
    const request = async () => ({ revision: 1, agents: CATALOG });
    const embedder = async () => undefined;
    const dependencies = { store, logger, vectors: storedVectors(store), embedder, request };
    return role === "factory"
      ? [...STEP_AGENTS, turnTaker(dependencies)]
      : [...createCoordinator(dependencies).agents, ...STAND_INS, bookkeeper];
  },
};
