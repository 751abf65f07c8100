import { isJsonObject } from "@weir/core";
import type { CatalogColumn } from "@weir/messages";
import type { Embedder } from "@weir/models";
import type { QueryModel } from "../model/query-model.ts";
import type { ColumnAddress, TableAddress } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { similarTo } from "../run/retrieve.ts";
import { nameColumnsOf } from "../values/stored-values.ts";

const VALUES_COMPARED = 100;
/**
 * How many of a column's values count towards its score. The phrase stands for several values, so a single similar one
 * is weak evidence.
 */
const VALUES_COUNTED = 3;
const VALUES_SHOWN = 4;

export const mostDistinctFirst = (a: CatalogColumn, b: CatalogColumn): number =>
  (b.profile?.distinct ?? 0) - (a.profile?.distinct ?? 0);

export function commonValues({ profile }: CatalogColumn, count: number): string[] {
  return profile?.values.slice(0, count).map(({ value }) => String(value)) ?? [];
}

/** The column whose values a model should list for a phrase that no source holds. */
export async function columnToAsk(
  { phrase, target, columns, taken }: PhraseTarget,
  queryContext: QueryContext,
): Promise<CatalogColumn | undefined> {
  if (columns.length > 0) return columns.map(({ column }) => column).sort(mostDistinctFirst)[0];
  const candidates = nameColumnsOf(target)
    .map(({ column }) => column)
    .filter((column) => !taken.includes(column));
  if (candidates.length <= 1) return candidates[0];
  const embedder = await queryContext.dependencies.embedder();
  return embedder ? nearestInMeaning(phrase, candidates, embedder) : askWhich(phrase, candidates, queryContext.model);
}

async function nearestInMeaning(
  phrase: string,
  candidates: readonly CatalogColumn[],
  embedder: Embedder,
): Promise<CatalogColumn | undefined> {
  const scores: number[] = [];
  for (const column of candidates) {
    const similarities = await similarTo(phrase, [column.name, ...commonValues(column, VALUES_COMPARED)], embedder);
    scores.push(
      similarities
        .sort((a, b) => b - a)
        .slice(0, VALUES_COUNTED)
        .reduce((sum, similarity) => sum + similarity),
    );
  }
  return candidates[scores.indexOf(Math.max(...scores))];
}

async function askWhich(
  phrase: string,
  candidates: readonly CatalogColumn[],
  model: QueryModel,
): Promise<CatalogColumn | undefined> {
  const listed = candidates.map((column) => `${column.name}: ${commonValues(column, VALUES_SHOWN).join(", ")}`);
  const content = `${listed.join("\n")}
Which of these lists has things of the kind that "${phrase}" is made up of? Reply as {"column": "the list's name"}.`;
  const schema = {
    type: "object",
    properties: { column: { enum: candidates.map(({ name }) => name) } },
    required: ["column"],
  };
  const reply = await model.askOnce({ messages: [{ role: "user", content }], schema, maxTokens: 50 });
  return isJsonObject(reply) ? candidates.find(({ name }) => name === reply.column) : undefined;
}

/** A phrase by which to filter the rows of the `target` table. */
export interface PhraseTarget {
  readonly phrase: string;
  readonly target: TableAddress;
  /** The columns that the phrase refers to. Empty if it may refer to any. */
  readonly columns: readonly ColumnAddress[];
  /** The columns that the request's other phrases are about. */
  readonly taken: readonly CatalogColumn[];
  /** A prefix that makes the column names of this phrase's plan unique. */
  readonly prefix: string;
}
