import type { Context, ServiceDependencies } from "@weir/agent";
import { agentSearch, dataQuery, type JsonObject, type Plan, WeirError } from "@weir/core";
import { DATA_QUERY } from "./agent-names.ts";
import type { Entry } from "./catalog.ts";
import { type Draft, problemsOf } from "./draft.ts";
import { type GroundedAnswer, planGrounded } from "./grounded/plan-grounded.ts";
import { MAX_EMBEDDED_AGENTS } from "./grounded/read-request.ts";
import { type Knowledge, penaltiesFor, rejectedFor } from "./knowledge.ts";
import { planWithModel } from "./model/plan-with-model.ts";

const MAX_AGENTS_SHOWN = 16;
const SEARCH_HITS = 40;
const MAX_QUOTED_LENGTH = 200;
/** A sentence or a clause that opens as a question does. "Do you" opens a request. */
const QUESTION =
  /(?:^|[.…,;:!?])[^\p{L}\p{N}.…,;:!?]*(?:wh(?:at|ich|o|ose|en|ere|y)|how (?:many|much)|list|count|show|(?:do|does|did|is|are|was|were)(?! you\b))\b/iu;
/** Failures that are about the run, and not about whether the data can answer. */
const PASSED_ON: ReadonlySet<string> = new Set(["cancelled", "budget_exceeded"]);
const ADD_A_MODEL = "Set WEIR_MODEL to have a chat model plan it";

export interface Drafting {
  readonly knowledge: Knowledge;
  readonly strategy: ServiceDependencies["strategy"];
  readonly input: JsonObject;
  readonly isIncremental?: boolean;
  readonly ctx: Context;
}

export const mayUseModel = ({ strategy, ctx }: Pick<Drafting, "strategy" | "ctx">): boolean =>
  strategy === "model" || (strategy === undefined && ctx.model.names.length > 0);

/**
 * Plans a request by the cheapest means that is sure enough: an accepted plan, the grounded strategy, a query of the
 * registered data, the chat model. Throws `no_plan` where none of them has an answer.
 */
export async function draftPlan(request: string, drafting: Drafting): Promise<Draft> {
  const { knowledge, strategy, input, isIncremental, ctx } = drafting;
  const { catalog, templates } = knowledge;
  const hasModel = mayUseModel(drafting);
  const isForModel = strategy === "model" || (hasModel && isIncremental === true);
  const rejected = rejectedFor(request, knowledge);
  const isValid = (plan: Plan): boolean => problemsOf(plan, catalog).length === 0;
  const known = isForModel || rejected.length > 0 ? undefined : templates.adapt(request).find(isValid);
  if (known) return { plan: known, strategy: "grounded" };

  const grounded = await groundRequest(request, drafting);
  const usable = grounded.plan && grounded.lost === undefined && isValid(grounded.plan) ? grounded.plan : undefined;
  const isQuestion = QUESTION.test(request);
  // With a model at hand, the data planner would make a query of anything, so only questions go to it unasked.
  const mayBeQuery = usable ? isQuestion && !grounded.isNamed : isQuestion || !hasModel;
  const query = mayBeQuery && !(isForModel && usable) ? await planQuery(request, drafting) : undefined;
  if (query && "steps" in query) return { plan: query, strategy: "grounded" };
  if (usable && !isForModel && !(hasModel && (grounded.isDoubtful || rejected.length > 0))) {
    return { plan: usable, strategy: "grounded" };
  }
  if (!hasModel) throw decline(request, grounded, query, false);

  const brief = {
    request,
    agents: agentsToShow(grounded, knowledge),
    given: Object.keys(input),
    rejected,
    isIncremental,
  };
  // A model that fails must not break a request that works without one.
  const spare = strategy !== "model" && rejected.length === 0 ? usable : undefined;
  const plan = await planWithModel(brief, catalog, ctx).catch((error: unknown) => {
    if (spare && error instanceof WeirError && !ctx.signal.aborted) return undefined;
    throw error;
  });
  if (!plan && spare) return { plan: spare, strategy: "grounded" };
  if (!plan) throw decline(request, { candidates: grounded.candidates }, query, true);
  return { plan, strategy: "model" };
}

export async function groundRequest(
  request: string,
  drafting: Drafting,
  avoid: readonly string[] = [],
): Promise<GroundedAnswer> {
  const { knowledge, input, ctx } = drafting;
  const isLarge = knowledge.catalog.entries.length > MAX_EMBEDDED_AGENTS;
  const hits = isLarge ? await ctx.request(agentSearch, { query: request, limit: SEARCH_HITS }) : [];
  const penalties = penaltiesFor(request, knowledge);
  return planGrounded(request, {
    ...knowledge,
    input,
    suggested: hits.map(({ name }) => name),
    penalty: (agent) => (avoid.includes(agent) ? Number.POSITIVE_INFINITY : penalties(agent)),
  });
}

export function agentsToShow({ candidates }: GroundedAnswer, { catalog }: Knowledge): Entry[] {
  return [...candidates.slice(0, MAX_AGENTS_SHOWN), DATA_QUERY].flatMap((name) => catalog.get(name) ?? []);
}

/** A plan that asks the registered data, or why the data planner would not. */
async function planQuery(request: string, { knowledge, ctx }: Drafting): Promise<Plan | WeirError | undefined> {
  if (!knowledge.catalog.get(DATA_QUERY)) return undefined;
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

function decline(
  request: string,
  { lost, unasked }: GroundedAnswer,
  query: WeirError | undefined,
  hasModel: boolean,
): WeirError {
  const quoted = request.length > MAX_QUOTED_LENGTH ? `${request.slice(0, MAX_QUOTED_LENGTH)}…` : request;
  if (lost !== undefined) {
    return new WeirError(
      "no_plan",
      `No input of any agent takes "${lost}" in "${quoted}". ${ADD_A_MODEL}, or reword it.`,
    );
  }
  // The data has an answer once the question is clearer, so no agent is missing.
  if (query?.code === "ambiguous_question") return new WeirError("no_plan", query.message);
  if (unasked !== undefined) {
    const mend = `${ADD_A_MODEL}, or use the first word of that agent's name or description`;
    return new WeirError(
      "no_plan",
      `"${unasked}" is nearest to "${quoted}", but it writes, and was not asked to. ${mend}.`,
    );
  }
  const mend = `Add one with "weir agents add", or see those there are with "weir agents list".`;
  const lines = [`No agent serves "${quoted}". ${mend}`, query && `Nor does the data answer it. ${query.message}`];
  if (!hasModel && !query?.message.includes("WEIR_MODEL")) lines.push(`${ADD_A_MODEL}.`);
  return new WeirError("no_plan", lines.filter(Boolean).join("\n"));
}
