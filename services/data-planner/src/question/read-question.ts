import type { CatalogSource } from "@weir/messages";
import { tokenize, wordClass } from "@weir/search";
import { tablesOf } from "../catalog/find-table.ts";
import { lookupColumns } from "../criteria/place-phrase.ts";
import { filterByPhrases, type PhraseFilter, showing } from "../criteria/plan-criteria.ts";
import { type ColumnAddress, distinct, type Query, scan, type TableAddress } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { type Mention, readText, type TextReading } from "../values/read-text.ts";
import { nameColumnsOf } from "../values/stored-values.ts";
import { includesAll, vocabulary } from "../values/words.ts";

export const topicOf = ({ source, table }: TableAddress): string[] =>
  vocabulary(table.name, table.description, source.tables.length === 1 ? source.description : undefined);

const wordsFor = (address: TableAddress): string[] => [
  ...topicOf(address),
  ...vocabulary(...address.table.columns.map(({ name }) => name)),
];

interface Candidate {
  readonly target: TableAddress;
  readonly filters: readonly PhraseFilter[];
  readonly shown: readonly ColumnAddress[];
  readonly score: number;
}

/**
 * Interprets a question as "the rows of one table that have these values", where other sources may resolve the values.
 * Returns undefined unless that accounts for every word.
 */
export async function readAsLookup(
  question: string,
  sources: readonly CatalogSource[],
  queryContext: QueryContext,
): Promise<Query | undefined> {
  const tables = tablesOf(sources);
  const options = {
    columns: tables.flatMap(nameColumnsOf),
    vocabulary: tables.flatMap(wordsFor),
    values: queryContext.values,
  };
  const reading = await readText(question, options);
  if (reading.unplaced.length > 0 || reading.mentions.length === 0) return undefined;
  if (reading.mentions.some(({ text }) => isVerbIn(question, text))) return undefined;
  const [best, next] = tables
    .flatMap((target) => candidate(target, reading, sources) ?? [])
    .sort((a, b) => b.score - a.score);
  if (!best || best.score === next?.score) return undefined;

  const { target, filters, shown } = best;
  const { rows } = await filterByPhrases(scan(target, target.table.name), target, filters, queryContext);
  if (shown.length === 0)
    return showing(
      rows,
      target.table.columns.map((column) => ({ ...target, column })),
    );
  const query = showing(rows, shown);
  // "Which towns" names each town once.
  const namesValues = shown.length === 1 && shown[0]?.column.type === "text";
  return namesValues ? { ...query, plan: distinct(query.plan) } : query;
}

/** In "which firms are hiring", the last word is a verb, whatever row holds it. */
function isVerbIn(question: string, word: string): boolean {
  return tokenize(question).some(
    ({ text }, at, tokens) =>
      text === word && /^\p{Ll}+ing$/u.test(text) && wordClass(tokens[at - 1]?.word ?? "") === "auxiliary",
  );
}

function ownColumns({ holders }: Mention, target: TableAddress): ColumnAddress[] {
  return holders.filter(({ table }) => table === target.table);
}

function candidate(
  target: TableAddress,
  { mentions, known }: TextReading,
  sources: readonly CatalogSource[],
): Candidate | undefined {
  const said = known.map(({ text }) => text);
  const linked = lookupColumns(target, sources);
  const reaches = (mention: Mention): boolean =>
    ownColumns(mention, target).length > 0 ||
    mention.holders.some(({ column }) => linked.some((other) => other.column === column));
  const filters = mentions.map((mention) => ({ phrases: [mention.text], columns: ownColumns(mention, target) }));
  const filtered = filters.flatMap(({ columns }) => columns.slice(0, 1).map(({ column }) => column));
  const asked = target.table.columns.filter(({ name }) => includesAll(said, vocabulary(name)));
  const explained = [...topicOf(target), ...vocabulary(...asked.map(({ name }) => name))];

  if (!includesAll(explained, said) || !mentions.every(reaches)) return undefined;
  // Two values of one column, or a yes-or-no column, make a condition that this reading cannot state.
  if (new Set(filtered).size < filtered.length || asked.some(({ type }) => type === "boolean")) return undefined;
  const shown = asked.filter((column) => !filtered.includes(column)).map((column) => ({ ...target, column }));
  const namesIt = includesAll(said, vocabulary(target.table.name));
  return { target, filters, shown, score: filtered.length + (namesIt ? mentions.length + 1 : 0) };
}
