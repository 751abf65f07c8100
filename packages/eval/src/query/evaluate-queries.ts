import { WeirError } from "@weir/core";
import type { QueryResult } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import { shareEstimate } from "../estimates.ts";
import type { OnProgress } from "../progress.ts";
import { labelledAnswer } from "./labelled-answer.ts";
import type { QueryCase } from "./question-set.ts";

const OUTCOMES = ["right", "wrong", "declined", "failed"] as const;

/** `declined` is a "cannot answer" or a question back. `failed` is any other error. */
type Outcome = (typeof OUTCOMES)[number];

export interface CaseResult {
  readonly db: string;
  readonly question: string;
  /** Its place in its conversation, from 1. */
  readonly turn: number;
  readonly outcome: Outcome;
  /** It is right, and differs from the label only in the rows of a tie. */
  readonly tied?: boolean;
  /** The query that ran, or the error's message. */
  readonly detail: string;
}

export interface Share {
  readonly count: number;
  readonly share: number;
  /** The 95% Wilson interval. */
  readonly interval: readonly [low: number, high: number];
}

export interface QueryReport extends Readonly<Record<Outcome, Share>> {
  readonly questions: number;
  readonly databases: number;
  /** Questions that were left out, because their own SQL does not run. */
  readonly unusable: number;
  /** The share that is right among the turns that are not the first of a conversation, where there are any. */
  readonly laterRight?: Share;
  readonly cases: readonly CaseResult[];
}

/** Asks each question of its database, and compares the rows with those of the labelled SQL. */
export async function evaluateQueries(
  weir: Weir,
  cases: readonly QueryCase[],
  onProgress: OnProgress,
): Promise<QueryReport> {
  const added = new Set<string>();
  const results: CaseResult[] = [];
  for (const [done, labelled] of cases.entries()) {
    onProgress({ done, total: cases.length });
    if (!added.has(labelled.db)) await weir.sources.add({ name: labelled.db, url: labelled.path });
    added.add(labelled.db);
    results.push(...(await converse(weir, labelled)));
  }
  if (results.length === 0)
    throw new WeirError("bad_file", "No question's SQL runs on its database. Write it for SQLite.");
  const shares = OUTCOMES.map((outcome) => [
    outcome,
    shareOf(results.filter((each) => each.outcome === outcome).length, results.length),
  ]);
  const later = results.filter(({ turn }) => turn > 1);
  return {
    questions: results.length,
    databases: added.size,
    unusable: cases.flatMap(({ turns }) => turns).length - results.length,
    laterRight:
      later.length > 0 ? shareOf(later.filter(({ outcome }) => outcome === "right").length, later.length) : undefined,
    ...(Object.fromEntries(shares) as Record<Outcome, Share>),
    cases: results,
  };
}

/** Each turn is given the reading of the one before it, and none after a turn that got no answer. */
async function converse(weir: Weir, { db, path, turns }: QueryCase): Promise<CaseResult[]> {
  const results: CaseResult[] = [];
  let previous: QueryResult["reading"];
  for (const [index, { question, sql }] of turns.entries()) {
    const answer = await weir.query({ question, previous, sources: [db] }).catch(asOutcome);
    previous = answer instanceof WeirError ? undefined : answer.reading;
    const agreementOf = await labelledAnswer(path, sql);
    if (!agreementOf) continue;
    const asked = { db, question, turn: index + 1 };
    if (answer instanceof WeirError) {
      const outcome = ["cannot_answer", "ambiguous_question"].includes(answer.code) ? "declined" : "failed";
      results.push({ ...asked, outcome, detail: answer.message });
    } else {
      const agreement = agreementOf(answer.rows);
      const detail = answer.provenance.queries.at(-1)?.query ?? "";
      results.push({
        ...asked,
        outcome: agreement === "different" ? "wrong" : "right",
        tied: agreement === "tied" || undefined,
        detail,
      });
    }
  }
  return results;
}

function asOutcome(error: unknown): WeirError {
  if (!(error instanceof WeirError) || error.code === "no_model") throw error;
  return error;
}

export function shareOf(count: number, total: number): Share {
  const { value: share, low, high } = shareEstimate(count, total);
  return { count, share, interval: [low, high] };
}

/** The rows of the report's table: an outcome, its count, its share and the interval. */
export function reportRows(report: QueryReport): string[][] {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const shares = [
    ...OUTCOMES.map((outcome) => [outcome, report[outcome]] as const),
    ["right, of later turns", report.laterRight] as const,
  ];
  return shares.flatMap(([name, of]) =>
    of ? [[name, String(of.count), percent(of.share), of.interval.map(percent).join(" to ")]] : [],
  );
}
