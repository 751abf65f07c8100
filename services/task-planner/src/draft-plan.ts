import type { Context, ServiceDependencies } from "@weir/agent";
import { conversation, timeSlice } from "@weir/agent";
import { agentsOfPlan, type JsonObject, type Plan, printPlan, WeirError } from "@weir/core";
import { agentSearch, dataQuery } from "@weir/messages";
import { DATA_QUERY } from "./agent-names.ts";
import type { Entry } from "./catalog.ts";
import { SessionSources, tablesOf } from "./context/sources.ts";
import { type Draft, problemsOf } from "./draft.ts";
import { MAX_EMBEDDED_AGENTS } from "./grounded/analyze-request.ts";
import { type GroundedAnswer, planGrounded } from "./grounded/plan-grounded.ts";
import { type Call, readCalls, soleCall } from "./grounded/read-calls.ts";
import { type Knowledge, penaltiesFor, rejectedFor } from "./knowledge.ts";
import { planWithModel } from "./model/plan-with-model.ts";
import { describeSituation } from "./model/situation.ts";
import { resolveNames } from "./resolve-names.ts";
import { isFragment } from "./text/edit-request.ts";

const MAX_AGENTS_SHOWN = 16;
const SEARCH_HITS = 40;
const MAX_QUOTED_LENGTH = 200;
/** Matches a sentence or a clause that starts like a question. "Do you" does not count, since it starts a request. */
const QUESTION =
  /(?:^|[.…,;:!?])[^\p{L}\p{N}.…,;:!?]*(?:wh(?:at|ich|o|ose|en|ere|y)|how (?:many|much)|list|count|show|(?:do|does|did|is|are|was|were)(?! you\b))\b/iu;
/** The error codes that are rethrown, since they concern the run and not whether the data can answer. */
const PASSED_ON: ReadonlySet<string> = new Set(["cancelled", "budget_exceeded"]);
const ADD_A_MODEL = "Set WEIR_MODEL to have a chat model plan it";
const ADD_AN_AGENT = 'Add one with "weir agents add", or see those there are with "weir agents list".';

const earlier = conversation();

export interface Drafting {
  readonly knowledge: Knowledge;
  readonly strategy: ServiceDependencies["strategy"];
  readonly input: JsonObject;
  /** True if the plan will only be shown, so that a guess which ignores some words is acceptable. */
  readonly showsGuess?: boolean;
  /** The date, as YYYY-MM-DD, that "tomorrow" counts from. Today in UTC by default. */
  readonly today?: string;
  /** Whether a plan may use an agent. All are allowed by default. */
  allows?(agent: string): boolean;
  readonly ctx: Context;
}

export const mayUseModel = ({ strategy, ctx }: Pick<Drafting, "strategy" | "ctx">): boolean =>
  strategy === "model" || (strategy === undefined && ctx.model.names.length > 0);

/**
 * Plans a request with the chat model if there is one, and otherwise with the grounded strategy. Throws `no_plan` on
 * failure.
 */
export function draftPlan(request: string, drafting: Drafting): Promise<Draft> {
  return mayUseModel(drafting) ? draftWithModel(request, drafting) : draftOffline(request, drafting);
}

async function draftWithModel(request: string, drafting: Drafting): Promise<Draft> {
  const { knowledge, input, ctx } = drafting;
  const grounded = await groundRequest(request, drafting);
  const agents = agentsToShow(grounded, knowledge);
  const prompt = {
    request,
    agents,
    given: Object.keys(input),
    rejected: rejectedFor(request, knowledge),
    situation: await describeSituation(request, todayOf(drafting), knowledge.sources, ctx),
    history: earlier.messages(ctx),
  };
  const plan = await planWithModel(prompt, knowledge.catalog, ctx);
  if (!plan) throw new WeirError("no_plan", `No agent serves ${quote(request)}. ${ADD_AN_AGENT}`);
  await earlier.add(ctx, { user: request, assistant: printPlan(plan) });
  return { plan, strategy: "model" };
}

async function draftOffline(request: string, drafting: Drafting): Promise<Draft> {
  const { plan, isComplete, grounded } = await planByWords(request, drafting);
  if (plan && isComplete) return withNamesResolved(plan, request, drafting);
  const query = await planQuery(request, drafting);
  if (query && "steps" in query) return { plan: query, strategy: "grounded" };
  if (plan) return withNamesResolved(plan, request, drafting);
  const { guess, leftOut = [] } = grounded;
  if (drafting.showsGuess && guess && problemsOf(guess.plan, drafting.knowledge.catalog).length === 0) {
    return { plan: guess.plan, strategy: "grounded", leftOut };
  }
  throw decline(request, grounded, query instanceof WeirError ? query : undefined);
}

async function withNamesResolved(plan: Plan, request: string, { knowledge, ctx }: Drafting): Promise<Draft> {
  const resolution = await resolveNames(plan, request, {
    async tables() {
      const sources = await SessionSources.open(ctx, knowledge.sources);
      return sources.isWhole ? tablesOf(sources.known) : sources.findTables(request, SEARCH_HITS);
    },
    query: (query) => ctx.request(dataQuery, query),
  });
  if ("plan" in resolution) return { plan: resolution.plan, strategy: "grounded" };
  const { port, name } = resolution.unresolved;
  const cause = `In the registered data, ${quote(name)} is no "${port}", and does not stand for exactly one.`;
  throw new WeirError(
    "no_plan",
    `${cause} Give the value itself, or put the text in double quotes to pass it as it is.`,
  );
}

export interface WordedPlan {
  /** A plan over agents that accounts for every word of the request. */
  readonly plan?: Plan;
  /**
   * True if the plan lacks no value and the request names its action, so there is no need to try a data query first.
   */
  readonly isComplete: boolean;
  readonly grounded: GroundedAnswer;
}

/** Tries an accepted plan, then the likeliest sequence of agents, then each agent alone. */
export async function planByWords(request: string, drafting: Drafting): Promise<WordedPlan> {
  const { knowledge, allows = () => true } = drafting;
  const { catalog, templates } = knowledge;
  await timeSlice();
  const isValid = (plan: Plan): boolean => problemsOf(plan, catalog).length === 0 && agentsOfPlan(plan).every(allows);
  const known = rejectedFor(request, knowledge).length > 0 ? undefined : templates.adapt(request).find(isValid);
  if (known) return { plan: known, isComplete: true, grounded: { candidates: [] } };

  const grounded = await groundRequest(request, drafting);
  const single = soleCall(callsFor(request, drafting))?.built;
  const [built] = [grounded.isSound ? grounded.guess : undefined, single]
    .flatMap((one) => (one && isValid(one.plan) ? one : []))
    .sort((a, b) => a.questions.length - b.questions.length);
  const isOpen = built?.passesRequest && QUESTION.test(request) && !grounded.isNamed;
  return { plan: built?.plan, isComplete: built?.questions.length === 0 && !isOpen, grounded };
}

/** The request as a call of each single agent that it asks for, the best first. */
export function callsFor(request: string, drafting: Drafting): Call[] {
  const { knowledge, input } = drafting;
  return readCalls(request, {
    catalog: knowledge.catalog,
    input,
    penalty: penalties(request, drafting),
    today: todayOf(drafting),
  });
}

function penalties(
  request: string,
  { knowledge, allows }: Drafting,
  avoid: readonly string[] = [],
): (agent: string) => number {
  const learned = penaltiesFor(request, knowledge);
  return (agent) => (avoid.includes(agent) || allows?.(agent) === false ? Number.POSITIVE_INFINITY : learned(agent));
}

function todayOf({ today }: Drafting): string {
  return today ?? new Date().toISOString().slice(0, 10);
}

export async function groundRequest(
  request: string,
  drafting: Drafting,
  avoid: readonly string[] = [],
): Promise<GroundedAnswer> {
  const { knowledge, input, ctx } = drafting;
  const penalty = penalties(request, drafting, avoid);
  // With no agent to choose, embedding the request would be wasted.
  if (!knowledge.catalog.entries.some(({ name }) => Number.isFinite(penalty(name)))) return { candidates: [] };
  const isLarge = knowledge.catalog.entries.length > MAX_EMBEDDED_AGENTS;
  const hits = isLarge ? await ctx.request(agentSearch, { query: request, limit: SEARCH_HITS }) : [];
  return planGrounded(request, {
    ...knowledge,
    input,
    today: todayOf(drafting),
    suggested: hits.map(({ name }) => name),
    penalty,
  });
}

export function agentsToShow({ candidates }: GroundedAnswer, { catalog }: Knowledge): Entry[] {
  return [...candidates.slice(0, MAX_AGENTS_SHOWN), DATA_QUERY].flatMap((name) => catalog.get(name) ?? []);
}

/** A plan that queries the registered data, or the reason why the data planner declined. */
async function planQuery(request: string, { knowledge, ctx }: Drafting): Promise<Plan | WeirError | undefined> {
  if (!knowledge.catalog.get(DATA_QUERY) || isFragment(request)) return undefined;
  try {
    await ctx.request(dataQuery, { question: request, explain: true });
  } catch (error) {
    if (error instanceof WeirError && !PASSED_ON.has(error.code)) return error;
    throw error;
  }
  return {
    steps: { query: { agent: DATA_QUERY, inputs: { question: { value: request } } } },
    outputs: { table: { from: "query.table" } },
  };
}

function quote(request: string): string {
  return `"${request.length > MAX_QUOTED_LENGTH ? `${request.slice(0, MAX_QUOTED_LENGTH)}…` : request}"`;
}

function decline(request: string, grounded: GroundedAnswer, query: WeirError | undefined): WeirError {
  const { lost, unasked, guess, leftOut = [] } = grounded;
  const refuse = (message: string): WeirError => new WeirError("no_plan", message, { details: { leftOut } });
  // An ambiguous question needs clarifying, so do not report a missing agent.
  if (query?.code === "ambiguous_question") return refuse(query.message);
  if (unasked !== undefined) {
    const advice = `${ADD_A_MODEL}, or open the request with the first word of that agent's name or description`;
    return refuse(`"${unasked}" is nearest to ${quote(request)}, but it writes, and was not asked to. ${advice}.`);
  }
  if (lost !== undefined) {
    return refuse(`No input of any agent takes "${lost}" in ${quote(request)}. ${ADD_A_MODEL}, or reword it.`);
  }
  const nearest = guess?.steps.map(({ entry }) => `"${entry.name}"`).join(" and ");
  const lines = [
    leftOut.length > 0
      ? `The nearest plan, with ${nearest}, would leave out ${leftOut.map(quote).join(" and ")}, so nothing was run.`
      : `No agent serves ${quote(request)}. ${ADD_AN_AGENT}`,
    query && `Nor does the data answer it. ${query.message}`,
    !query?.message.includes("WEIR_MODEL") && `${ADD_A_MODEL}.`,
  ];
  return refuse(lines.filter(Boolean).join("\n"));
}
