import { type Agent, type CallResult, type Context, defineAgent, type ServiceDependencies } from "@weir/agent";
import { type Json, type JsonObject, parse, WeirError } from "@weir/core";
import { dataList, type StatsObservation } from "@weir/messages";
import type { Memory } from "../memory.ts";
import { subjectId } from "../stats/statistics.ts";
import { answerKey, confidenceOf } from "./answer-key.ts";
import { textOf } from "./examples.ts";
import { type Ballot, tally } from "./panel.ts";
import { type Member, type Properties, propertiesFor, STRATEGY, type Strategy, StrategySchema } from "./strategy.ts";

const MAX_TIMEOUT_MS = 2 ** 31 - 1;
/** Failures that are not the agent's fault, so that asking another would not help. */
const NOT_THE_AGENTS_FAULT: ReadonlySet<string> = new Set(["budget_exceeded", "cancelled"]);

type Of<Kind extends Strategy["kind"]> = Extract<Strategy, { kind: Kind }>;

/** One firing of the strategy agent. */
interface StrategyCall {
  readonly ctx: Context;
  readonly memory: Memory;
  readonly liveAgents: ServiceDependencies["liveAgents"];
  readonly inputs: JsonObject;
  readonly properties: Properties;
  readonly observations: StatsObservation[];
}

/** Stands in for an agent of any ports, so the coordinator runs a cascade as it runs any other step. */
export function strategyAgent(memory: Memory, liveAgents: StrategyCall["liveAgents"]): Agent {
  return defineAgent({
    name: STRATEGY,
    description: "Runs a cascade, a vote, a router or a cache in place of one agent",
    openPorts: true,
    // Each member has its own timeout.
    timeoutMs: MAX_TIMEOUT_MS,
    retries: 0,
    async process(inputs, ctx) {
      const { [STRATEGY]: given, ...properties } = ctx.properties as Properties;
      const strategy = parse(StrategySchema, given, { what: "The step's strategy", code: "invalid_plan" });
      const call: StrategyCall = {
        ctx,
        memory,
        liveAgents,
        inputs: inputs as JsonObject,
        properties,
        observations: [],
      };
      const result = await runStrategy(call, strategy);
      memory.statistics.observe(ctx.session.tenant, call.observations);
      if (!result.ok) throw WeirError.from(result.error);
      return result.outputs;
    },
  });
}

type Answer = Pick<Extract<CallResult, { ok: true }>, "ok" | "outputs"> | Extract<CallResult, { ok: false }>;

function runStrategy(call: StrategyCall, strategy: Strategy): Promise<Answer> {
  switch (strategy.kind) {
    case "panel":
      return askPanel(call, strategy);
    case "checked":
      return askUntilPassed(call, strategy);
    case "route":
      return askRouted(call, strategy);
    case "cache":
      return askUnlessCached(call, strategy);
  }
}

async function ask(call: StrategyCall, member: Member, name: string, inputs = call.inputs): Promise<CallResult> {
  const { agent, version, variant } = member;
  const properties = inputs === call.inputs ? propertiesFor(member, call.properties) : undefined;
  const result = await call.ctx.tryCall(agent, inputs, { name, version, properties });
  if (result.ok || !NOT_THE_AGENTS_FAULT.has(result.error.code)) {
    call.observations.push({
      agent,
      variant,
      inputSize: JSON.stringify(inputs).length,
      ...result.usage,
      failed: !result.ok,
    });
  }
  return result;
}

async function askPanel(call: StrategyCall, { members, panel }: Of<"panel">): Promise<Answer> {
  const askAt = (at: number): Promise<CallResult> => ask(call, members[at] as Member, `member-${at}`);
  const ballotOf = (result: CallResult): Ballot =>
    result.ok ? { answer: answerKey(result.outputs), confidence: confidenceOf(result.outputs) } : { answer: null };
  const results = await Promise.all(members.slice(0, panel.quorum).map((_, at) => askAt(at)));
  for (;;) {
    const { winner, isSettled } = tally(panel, results.map(ballotOf));
    if (isSettled || results.length === members.length || results.some(({ acted }) => acted)) {
      return results[winner ?? -1] ?? results.find(({ ok }) => ok) ?? (results.at(-1) as CallResult);
    }
    results.push(await askAt(results.length));
  }
}

/** The last member's answer is taken as it is: there is no one left to ask. */
async function askUntilPassed(call: StrategyCall, { members, checker, ports }: Of<"checked">): Promise<Answer> {
  for (const [at, member] of members.slice(0, -1).entries()) {
    const result = await ask(call, member, `member-${at}`);
    if (result.acted) return result;
    if (!result.ok) continue;
    const shown = Object.entries({ ...call.inputs, ...result.outputs }).filter(([port]) => ports.includes(port));
    const verdict = await ask(call, checker, `check-${at}`, Object.fromEntries(shown));
    if (!verdict.ok) continue;
    const isPassed = verdict.outputs.ok === true;
    call.observations.push({ agent: member.agent, variant: member.variant, quality: Number(isPassed) });
    if (isPassed) return result;
  }
  return ask(call, members.at(-1) as Member, "last");
}

async function askRouted(call: StrategyCall, { members, price, otherwise }: Of<"route">): Promise<Answer> {
  const { statistics, learner } = call.memory;
  const { tenant } = call.ctx.session;
  const at = await call.ctx.step("route", async () => {
    const strategies = await learner.about(tenant, members, await statistics.read(tenant, members, "rough"));
    const id = strategies?.router && strategies.ids[strategies.router.route(textOf(call.inputs), price)];
    return members.findIndex((member) => subjectId(tenant, member) === id);
  });
  return ask(call, members[at] ?? members[otherwise] ?? (members[0] as Member), "routed");
}

async function askUnlessCached(call: StrategyCall, { members, cacheMs }: Of<"cache">): Promise<Answer> {
  const { ctx, inputs, properties, memory } = call;
  const { tenant, user, principal, sources, disabledSources } = ctx.session;
  const member = members[0] as Member;
  // The cache key includes the sources' revisions, since an agent's answer may depend on what its user may read.
  const hasRegistry = await ctx.step("registry", async () => (await call.liveAgents()).has(dataList.tag));
  const catalog = hasRegistry ? await ctx.request(dataList, {}).catch(() => undefined) : [];
  if (!catalog) return ask(call, member, "fresh");
  const revisions = catalog.map(({ name, revision }) => [name, revision]);
  const key = { member, inputs, properties, user, principal, sources, disabledSources, revisions };
  const cached = await ctx.step("look", () => memory.results.get(tenant, key, cacheMs));
  call.observations.push({ ...cacheSubject(member), quality: cached ? 1 : 0 });
  if (cached) {
    ctx.label(cached.labels);
    return { ok: true, outputs: cached.outputs as Record<string, Json> };
  }
  const result = await ask(call, member, "fresh");
  if (result.ok && !result.acted)
    await ctx.step("keep", () => memory.results.put(tenant, key, result).then(() => null));
  return result;
}

/** The subject under which a cache is measured. Its "quality" is the hit rate. */
export function cacheSubject({ agent }: Pick<Member, "agent">): { agent: string; variant: string } {
  return { agent: STRATEGY, variant: `cache:${agent}` };
}
