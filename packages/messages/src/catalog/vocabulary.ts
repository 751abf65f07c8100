import { z } from "zod";

const MAX_SYNONYMS = 200;

/** A word or a short phrase, as people at the company say it. */
export const WordSchema = z.string().trim().min(1).max(200);
export const SynonymsSchema = z.array(WordSchema).max(MAX_SYNONYMS);

const MetricDefinitionSchema = z.strictObject({
  description: z.string().max(20_000).optional(),
  unit: WordSchema.optional(),
  table: z.string().min(1),
  aggregate: z.enum(["sum", "avg", "min", "max", "count", "count_distinct"]),
  /** A column of the table, or an expression over its columns in DuckDB's SQL. A `count` with none counts rows. */
  of: z.string().min(1).max(20_000).optional(),
  /** The rows that count, as a condition in DuckDB's SQL. */
  where: z.string().min(1).max(20_000).optional(),
  /** The column that says which period a row belongs to. */
  datedBy: z.string().min(1).optional(),
});

/** A figure that the company has a name for, such as "revenue". */
export const MetricSchema = MetricDefinitionSchema.extend({ name: WordSchema, synonyms: SynonymsSchema.optional() });
export type Metric = z.infer<typeof MetricSchema>;

/** One word, and what it stands for: a new metric, a table or a column or one of its values, or a known metric. */
export const TaughtWordSchema = z.strictObject({
  source: z.string(),
  word: WordSchema,
  means: z.union([
    MetricDefinitionSchema,
    z.strictObject({
      table: z.string(),
      column: z.string().optional(),
      value: z.union([z.string(), z.number(), z.boolean()]).optional(),
    }),
    z.strictObject({ metric: z.string() }),
  ]),
});
export type TaughtWord = z.infer<typeof TaughtWordSchema>;

/** A metric as one aggregate over its table, in DuckDB's SQL: `sum(total) FILTER (WHERE status <> 'cancelled')`. */
export function metricSql(
  { aggregate, of = "*", where }: Metric,
  table: { readonly columns: readonly { readonly name: string }[] } | undefined,
): string {
  const isColumn = table?.columns.some(({ name }) => name.toLowerCase() === of.toLowerCase());
  const operand = isColumn ? `"${of.replaceAll('"', '""')}"` : of;
  const call = aggregate === "count_distinct" ? `count(DISTINCT ${operand})` : `${aggregate}(${operand})`;
  return where === undefined ? call : `${call} FILTER (WHERE ${where})`;
}
