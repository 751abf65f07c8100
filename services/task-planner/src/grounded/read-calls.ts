import type { JsonObject } from "@weir/core";
import { terms } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import { clausesOf } from "./analyze-request.ts";
import { type BuiltPlan, buildPlan } from "./build-plan.ts";
import { type Coverage, checkCoverage } from "./coverage.ts";

/** Of a large catalog, only the agents that share the most words with a request are tried. */
const MAX_TRIED = 40;

/** A request, read as a call of one agent. */
export interface Call extends Coverage {
  readonly entry: Entry;
  readonly built: BuiltPlan;
}

export interface CallOptions {
  readonly catalog: Catalog;
  readonly input: JsonObject;
  readonly today?: string;
  /** Lowers the rank of an agent. Infinity rules it out. */
  penalty(agent: string): number;
}

/**
 * Reads the request as a call of each agent that it might ask for. Calls with the fewest ignored words and missing
 * values come first.
 */
export function readCalls(request: string, { catalog, input, today, penalty }: CallOptions): Call[] {
  const scores = catalog.words.score(terms(request));
  const rank = (entry: Entry): number => (scores.get(entry) ?? 0) - penalty(entry.name);
  const tried = catalog.entries.filter((entry) => Number.isFinite(rank(entry))).sort((a, b) => rank(b) - rank(a));
  const analysis = { wanted: request, clauses: clausesOf(request), today };
  const calls = tried.slice(0, MAX_TRIED).flatMap((entry): Call[] => {
    const says = ({ text }: { text: string }): boolean => terms(text).some((term) => entry.terms.has(term));
    const steps = [{ entry, clause: Math.max(0, analysis.clauses.findIndex(says)) }];
    const built = buildPlan({ request, input, analysis, steps, links: [] }, catalog);
    const coverage = checkCoverage(built, analysis);
    // An agent that takes any text would account for any request.
    const isAsked = !coverage.unasked && !built.dropped && (!built.passesRequest || entry.agent.effect !== "read");
    return isAsked ? [{ entry, built, ...coverage }] : [];
  });
  return calls.sort(
    (a, b) => a.leftOut.length - b.leftOut.length || a.built.questions.length - b.built.questions.length,
  );
}

/** The call that accounts for every word, or undefined if a second one does too and would do something different. */
export function soleCall([best, next]: readonly Call[]): Call | undefined {
  if (!best || best.leftOut.length > 0) return undefined;
  const { capability } = best.entry.agent;
  const isRival =
    next?.leftOut.length === 0 &&
    next.built.questions.length === best.built.questions.length &&
    (capability === undefined || next.entry.agent.capability !== capability);
  return isRival ? undefined : best;
}
