import { type Agent, type Context, defineAgent, describedAs, serve } from "@weir/agent";
import {
  type AgentEffect,
  agentsOfPlan,
  allSteps,
  didYouMean,
  type Ports,
  printPlan,
  verifyPlan,
  WeirError,
} from "@weir/core";
import {
  agentRegister,
  agentResolve,
  PlanAdapterSchema,
  type PlanReady,
  planPrice,
  planSave,
  type RegisteredAgent,
} from "@weir/messages";
import { z } from "zod";
import { MAX_OPEN_RUNS, NO_TIMEOUT_MS } from "./coordinator.ts";
import { driveRun } from "./drive-run.ts";
import { portsOfPlan } from "./plan-ports.ts";

const EFFECTS_BY_WEIGHT: readonly AgentEffect[] = ["once", "idempotent", "read"];

export const planSaver: Agent = serve(planSave, async ({ name, plan, description, inputs }, ctx) => {
  const named = agentsOfPlan(plan);
  if (named.includes(name)) throw new WeirError("invalid_plan", `"${name}" would run itself. Use loop to repeat work.`);
  const capabilities = allSteps(plan).flatMap((step) => step.capability ?? []);
  const found = await ctx.request(agentResolve, { agents: [name, ...named].map((name) => ({ name })), capabilities });
  const [holder] = found.agents.filter((agent) => agent.name === name);
  if (holder && holder.adapter?.kind !== "plan") {
    throw new WeirError("conflict", `"${name}" is an agent that is not a saved plan. Choose another name.`);
  }
  const agents = [...found.agents.filter((agent) => agent !== holder), ...Object.values(found.capabilities).flat()];
  verifyPlan(plan, agents, { agentNames: found.unknown.flatMap(({ nearest }) => nearest ?? []) });
  const ports = portsOfPlan(plan, agents);
  const unread = Object.keys(inputs).find((input) => !Object.hasOwn(ports.inputs, input));
  if (unread !== undefined) {
    const hint = didYouMean(unread, Object.keys(ports.inputs));
    throw new WeirError("invalid_plan", `The plan reads no input "${unread}".${hint}`);
  }
  const registration = {
    name,
    description: description ?? plan.description ?? printPlan(plan).slice(0, 2000),
    inputs: { ...ports.inputs, ...inputs },
    outputs: ports.outputs,
    effect: EFFECTS_BY_WEIGHT.find((effect) => agents.some((agent) => agent.effect === effect)),
    adapter: { kind: "plan", plan },
  };
  const [change] = await ctx.request(agentRegister, { agents: [registration] });
  return change as NonNullable<typeof change>;
});

export async function discoverSavedPlan(entry: RegisteredAgent): Promise<Agent | undefined> {
  return entry.adapter?.kind === "plan" ? definePlanAgent(entry) : undefined;
}

function definePlanAgent({ name, description, inputs, outputs, adapter }: RegisteredAgent): Agent {
  const { plan } = PlanAdapterSchema.parse(adapter);
  return defineAgent({
    name,
    description,
    inputs: anyValues(inputs),
    outputs: anyValues(outputs),
    // Its steps enforce their own effects, so after a crash it can resume even if the registry lists it as `once`.
    relay: true,
    concurrency: MAX_OPEN_RUNS,
    timeoutMs: NO_TIMEOUT_MS,
    async process(given, ctx: Context) {
      const defaults = Object.entries(inputs).map(([port, schema]) => [port, schema.default]);
      const input: PlanReady["input"] = { ...Object.fromEntries(defaults), ...given };
      const budget = { ...ctx.run?.budget, onExceed: undefined };
      const priced = await ctx.request(planPrice, { plan, input, budget }, { name: "~price" });
      const [{ outputs, error }] = await driveRun({ plan: priced.plan, agents: priced.agents, input }, {}, ctx);
      if (error) throw WeirError.from(error);
      return outputs;
    },
  });
}

/** Each value is checked by the step that takes it. */
function anyValues(ports: Ports): Record<string, z.ZodType> {
  const entries = Object.entries(ports).map(([name, schema]) => [name, describedAs(z.unknown().optional(), schema)]);
  return Object.fromEntries(entries);
}
