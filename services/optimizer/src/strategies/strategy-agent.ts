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
/** These say nothing of the agent, and asking another would not help. */
const NOT_THE_AGENTS_FAULT: ReadonlySet<string> = new Set(["budget_exceeded", "cancelled"]);

type Of<Kind extends Strategy["kind"]> = Extract<Strategy, { kind: Kind }>;

/** One firing of the strategy agent. */
interface Turn {
  readonly ctx: Context;
  readonly memory: Memory;
  readonly liveAgents: ServiceDependencies["liveAgents"];
  readonly inputs: JsonObject;
  readonly properties: Properties;
  readonly observations: StatsObservation[];
}

/** Stands in for an agent of any ports, so the coordinator runs a cascade as it runs any other step. */
export function strategyAgent(memory: Memory, liveAgents: Turn["liveAgents"]): Agent {
  return defineAgent({
    name: STRATEGY,
    description: "Runs a cascade, a vote, a router or a cache in place of one agent",
    openPorts: true,
    // Its members have their own.
    timeoutMs: MAX_TIMEOUT_MS,
    retries: 0,
    async process(inputs, ctx) {
      const { [STRATEGY]: given, ...properties } = ctx.properties as Properties;
      const strategy = parse(StrategySchema, given, { what: "The step's strategy", code: "invalid_plan" });
      const turn: Turn = { ctx, memory, liveAgents, inputs: inputs as JsonObject, properties, observations: [] };
      const result = await play(turn, strategy);
      memory.statistics.observe(ctx.session.tenant, turn.observations);
      if (!result.ok) throw WeirError.from(result.error);
      return result.outputs;
    },
  });
}

type Answer = Pick<Extract<CallResult, { ok: true }>, "ok" | "outputs"> | Extract<CallResult, { ok: false }>;

function play(turn: Turn, strategy: Strategy): Promise<Answer> {
  switch (strategy.kind) {
    case "panel":
      return askPanel(turn, strategy);
    case "checked":
      return askUntilPassed(turn, strategy);
    case "route":
      return askRouted(turn, strategy);
    case "cache":
      return askUnlessCached(turn, strategy);
  }
}

async function ask(turn: Turn, member: Member, name: string, inputs = turn.inputs): Promise<CallResult> {
  const { agent, version, variant } = member;
  const properties = inputs === turn.inputs ? propertiesFor(member, turn.properties) : undefined;
  const result = await turn.ctx.tryCall(agent, inputs, { name, version, properties });
  if (result.ok || !NOT_THE_AGENTS_FAULT.has(result.error.code)) {
    turn.observations.push({
      agent,
      variant,
      inputSize: JSON.stringify(inputs).length,
      ...result.usage,
      failed: !result.ok,
    });
  }
  return result;
}

async function askPanel(turn: Turn, { members, panel }: Of<"panel">): Promise<Answer> {
  const askAt = (at: number): Promise<CallResult> => ask(turn, members[at] as Member, `member-${at}`);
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
async function askUntilPassed(turn: Turn, { members, checker, ports }: Of<"checked">): Promise<Answer> {
  for (const [at, member] of members.slice(0, -1).entries()) {
    const result = await ask(turn, member, `member-${at}`);
    if (result.acted) return result;
    if (!result.ok) continue;
    const shown = Object.entries({ ...turn.inputs, ...result.outputs }).filter(([port]) => ports.includes(port));
    const verdict = await ask(turn, checker, `check-${at}`, Object.fromEntries(shown));
    if (!verdict.ok) continue;
    const isPassed = verdict.outputs.ok === true;
    turn.observations.push({ agent: member.agent, variant: member.variant, quality: Number(isPassed) });
    if (isPassed) return result;
  }
  return ask(turn, members.at(-1) as Member, "last");
}

async function askRouted(turn: Turn, { members, price, otherwise }: Of<"route">): Promise<Answer> {
  const { statistics, lessons } = turn.memory;
  const { tenant } = turn.ctx.session;
  const at = await turn.ctx.step("route", async () => {
    const lesson = await lessons.about(tenant, members, await statistics.read(tenant, members, "rough"));
    const id = lesson?.router && lesson.ids[lesson.router.route(textOf(turn.inputs), price)];
    return members.findIndex((member) => subjectId(tenant, member) === id);
  });
  return ask(turn, members[at] ?? members[otherwise] ?? (members[0] as Member), "routed");
}

async function askUnlessCached(turn: Turn, { members, cacheMs }: Of<"cache">): Promise<Answer> {
  const { ctx, inputs, properties, memory } = turn;
  const { tenant, user, principal, sources, disabledSources } = ctx.session;
  const member = members[0] as Member;
  // An agent may answer each user from what that user can read. A source's revision changes with its rules.
  const hasRegistry = await ctx.step("registry", async () => (await turn.liveAgents()).has(dataList.tag));
  const catalog = hasRegistry ? await ctx.request(dataList, {}).catch(() => undefined) : [];
  if (!catalog) return ask(turn, member, "fresh");
  const revisions = catalog.map(({ name, revision }) => [name, revision]);
  const call = { member, inputs, properties, user, principal, sources, disabledSources, revisions };
  const cached = await ctx.step("look", () => memory.results.get(tenant, call, cacheMs));
  turn.observations.push({ ...cacheSubject(member), quality: cached ? 1 : 0 });
  if (cached) {
    ctx.label(cached.labels);
    return { ok: true, outputs: cached.outputs as Record<string, Json> };
  }
  const result = await ask(turn, member, "fresh");
  if (result.ok && !result.acted)
    await ctx.step("keep", () => memory.results.put(tenant, call, result).then(() => null));
  return result;
}

/** Its quality is the share of calls that the cache answers. */
export function cacheSubject({ agent }: Pick<Member, "agent">): { agent: string; variant: string } {
  return { agent: STRATEGY, variant: `cache:${agent}` };
}
