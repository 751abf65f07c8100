import { openConnector } from "@weir/connectors";
import { type Json, WeirError } from "@weir/core";
import type { Weir } from "../../create-weir.ts";
import { shareEstimate } from "../estimates.ts";
import type { QueryCase } from "./question-set.ts";
import { sameRows } from "./same-rows.ts";

const OUTCOMES = ["right", "wrong", "declined", "failed"] as const;

/** `declined` is a "cannot answer" or a question back. `failed` is any other error. */
type Outcome = (typeof OUTCOMES)[number];

export interface CaseResult {
  readonly db: string;
  readonly question: string;
  readonly outcome: Outcome;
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
  readonly cases: readonly CaseResult[];
}

/** Asks each question of its database, and compares the rows with those of the labelled SQL. */
export async function evaluateQueries(
  weir: Weir,
  cases: readonly QueryCase[],
  onProgress: (progress: { done: number; total: number }) => void,
): Promise<QueryReport> {
  const added = new Set<string>();
  const results: CaseResult[] = [];
  for (const [done, labelled] of cases.entries()) {
    onProgress({ done, total: cases.length });
    const { db, path, question } = labelled;
    if (!added.has(db)) await weir.sources.add({ name: db, url: path });
    added.add(db);
    const expected = await expectedRows(labelled);
    if (expected) results.push({ db, question, ...(await attempt(weir, labelled, expected)) });
  }
  if (results.length === 0)
    throw new WeirError("bad_file", "No question's SQL runs on its database. Write it for SQLite.");
  const shares = OUTCOMES.map((outcome) => [
    outcome,
    shareOf(results.filter((each) => each.outcome === outcome).length, results.length),
  ]);
  return {
    questions: results.length,
    databases: added.size,
    unusable: cases.length - results.length,
    ...(Object.fromEntries(shares) as Record<Outcome, Share>),
    cases: results,
  };
}

async function attempt(
  weir: Weir,
  { db, question, sql }: QueryCase,
  expected: Json[][],
): Promise<Pick<CaseResult, "outcome" | "detail">> {
  try {
    const { rows, provenance } = await weir.query({ question, sources: [db] });
    const right = sameRows(expected, rows, { ordered: /\border\s+by\b/i.test(sql) });
    return { outcome: right ? "right" : "wrong", detail: provenance.queries.at(-1)?.query ?? "" };
  } catch (error) {
    if (!(error instanceof WeirError) || error.code === "no_model") throw error;
    return {
      outcome: ["cannot_answer", "ambiguous_question"].includes(error.code) ? "declined" : "failed",
      detail: error.message,
    };
  }
}

/** Labelled SQL often puts texts in double quotes, which strict builds of SQLite refuse. */
async function expectedRows({ db, path, sql }: QueryCase): Promise<Json[][] | undefined> {
  const connection = { kind: "sqlite", url: path } as const;
  const connector = await openConnector({ name: db, connection }, { secrets: { resolve: async () => "" } });
  const requoted = sql.replace(/'[^']*'|"([^"]*)"/g, (whole, text?: string) =>
    text === undefined ? whole : `'${text.replaceAll("'", "''")}'`,
  );
  const rowsOf = (text: string): Promise<Json[][] | undefined> =>
    connector.query({ language: "sql", text }).then(
      ({ rows }) => rows,
      (error: unknown) =>
        error instanceof WeirError && ["bad_query", "read_only"].includes(error.code)
          ? undefined
          : Promise.reject(error),
    );
  try {
    return (await rowsOf(sql)) ?? (await rowsOf(requoted));
  } finally {
    await connector.close();
  }
}

export function shareOf(count: number, total: number): Share {
  const { value: share, low, high } = shareEstimate(count, total);
  return { count, share, interval: [low, high] };
}

/** The rows of the report's table: an outcome, its count, its share and the interval. */
export function reportRows(report: QueryReport): string[][] {
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  return OUTCOMES.map((outcome) => {
    const { count, share, interval } = report[outcome];
    return [outcome, String(count), percent(share), interval.map(percent).join(" to ")];
  });
}
