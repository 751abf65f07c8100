import { openDuckDb, SQL_DIALECTS } from "@weir/connectors";
import { didYouMean, messageOf, WeirError } from "@weir/core";
import {
  type CatalogColumn,
  type CatalogSource,
  type CatalogTable,
  type Metric,
  metricSql,
  type SourceEdits,
  type TaughtWord,
} from "@weir/messages";
import { findNamed, mentions, needNamed } from "./names.ts";

const withWord = (words: readonly string[] = [], word: string): string[] => [
  ...words.filter((known) => known.toLowerCase() !== word.toLowerCase()),
  word,
];

/** The edit that adds one word to a source, and keeps the words that it has. */
export function editTeaching({ word, means }: TaughtWord, source: CatalogSource): SourceEdits {
  const { metrics = [] } = source;
  if ("aggregate" in means) {
    const old = findNamed(metrics, word);
    return {
      metrics: [...metrics.filter((other) => other !== old), { ...means, name: word, synonyms: old?.synonyms }],
    };
  }
  if ("metric" in means) {
    const metric = needNamed(metrics, means.metric, `The source "${source.name}" has no metric`);
    const taught = { ...metric, synonyms: withWord(metric.synonyms, word) };
    return { metrics: metrics.map((other) => (other === metric ? taught : other)) };
  }
  const table = needNamed(source.tables, means.table, `The source "${source.name}" has no table`);
  if (means.column === undefined) {
    if (means.value !== undefined) throw new WeirError("invalid_input", "Name the column that holds the value.");
    return { tables: { [table.name]: { synonyms: withWord(table.synonyms, word) } } };
  }
  const column = needNamed(table.columns, means.column, `The table "${table.name}" has no column`);
  const known = column.profile?.values.find(({ value }) => String(value) === String(means.value));
  const edit =
    means.value === undefined
      ? { synonyms: withWord(column.synonyms, word) }
      : { values: { [String(means.value)]: { synonyms: withWord(known?.synonyms, word) } } };
  return { tables: { [table.name]: { columns: { [column.name]: edit } } } };
}

/** Throws where a synonym is given for another spelling of a value that the column holds, since it would match no row. */
export function checkValues({ name, profile }: CatalogColumn, given: readonly string[]): void {
  const held = profile?.values.map(({ value }) => String(value)) ?? [];
  const unheld = given.find(
    (value) =>
      !held.includes(value) && (profile?.complete || held.some((one) => one.toLowerCase() === value.toLowerCase())),
  );
  if (unheld === undefined) return;
  throw new WeirError("not_found", `The column "${name}" holds no value "${unheld}".${didYouMean(unheld, held)}`);
}

/** Throws unless each metric can be computed. DuckDB checks its SQL against empty tables of the same columns. */
export async function checkMetrics(
  source: string,
  metrics: readonly Metric[],
  tables: readonly CatalogTable[],
): Promise<void> {
  if (metrics.length === 0) return;
  const db = await openDuckDb();
  try {
    for (const metric of metrics) {
      const refuse = (cause: string): WeirError =>
        new WeirError("invalid_input", `The metric "${metric.name}" ${cause}`);
      if (findNamed(metrics, metric.name) !== metric) throw refuse("is defined twice.");
      if (metric.of === undefined && metric.aggregate !== "count")
        throw refuse('needs "of": a column or an expression.');
      const table = needNamed(tables, metric.table, `The source "${source}" has no table`);
      const dated =
        metric.datedBy && needNamed(table.columns, metric.datedBy, `The table "${table.name}" has no column`);
      if (dated && !["date", "timestamp", "text"].includes(dated.type))
        throw refuse(`cannot be dated by "${dated.name}", which holds no dates.`);
      const sql = metricSql(metric, table);
      for (const { name, columns } of tables.filter((other) => other === table || mentions(sql, other.name)))
        await db.load({ name, columns, rows: [] });
      await db.query(`SELECT ${sql} FROM ${SQL_DIALECTS.duckdb.quote(table.name)}`).catch((error: unknown) => {
        throw refuse(`cannot be computed. ${messageOf(error).split("\n\n")[0]}`);
      });
    }
  } finally {
    await db.close();
  }
}
