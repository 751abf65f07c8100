import { JsonObjectSchema, LabelsSchema } from "@weir/core";
import { z } from "zod";
import { SynonymsSchema, WordSchema } from "./vocabulary.ts";

/** A column's type, whatever its source calls it. Dates and times travel as ISO text, and binary values as base64. */
export const ColumnTypeSchema = z.enum([
  "text",
  "integer",
  "number",
  "boolean",
  "date",
  "timestamp",
  "binary",
  "array",
  "json",
]);
export type ColumnType = z.infer<typeof ColumnTypeSchema>;

export const CodedValueSchema = z.object({
  value: z.union([z.string(), z.number(), z.boolean()]),
  /** How many of the sampled rows hold it. */
  count: z.int(),
  /** What a code stands for: "California" for `CA`. */
  meaning: z.string().optional(),
  synonyms: SynonymsSchema.optional(),
});
export type CodedValue = z.infer<typeof CodedValueSchema>;

/** What a bounded sample showed of a column. Counts are of the sample. An array is profiled by its elements. */
export const ColumnProfileSchema = z.object({
  sampled: z.int(),
  nulls: z.int(),
  distinct: z.int(),
  min: z.union([z.string(), z.number()]).optional(),
  max: z.union([z.string(), z.number()]).optional(),
  /** The mean length of text values, which tells prose from names. */
  meanLength: z.number().optional(),
  /** The most frequent first: all that were seen where they are few, and otherwise some examples. */
  values: z.array(CodedValueSchema),
  /** Whether the column holds nothing but `values`. If not, only the source can say whether it holds a value. */
  complete: z.boolean(),
});
export type ColumnProfile = z.infer<typeof ColumnProfileSchema>;

/** What can be said of an entry at any level. */
export const CatalogNotesSchema = z.object({
  description: z.string().max(20_000).optional(),
  describedBy: z.enum(["source", "person", "model"]).optional(),
  owner: z.string().max(200).optional(),
  /** What is read from the entry carries these labels, joined with those of the entries above it. */
  labels: LabelsSchema.partial().optional(),
});

export const CatalogColumnSchema = CatalogNotesSchema.extend({
  /** A nested field is named by its path: `address.city`. */
  name: z.string(),
  type: ColumnTypeSchema,
  nativeType: z.string().optional(),
  synonyms: SynonymsSchema.optional(),
  /** What its numbers are counted in: "EUR", "cents", "kg". */
  unit: WordSchema.optional(),
  /** It is never sampled or embedded, and must be kept out of prompts. */
  sensitive: z.boolean().optional(),
  /** It may be protected data under a new name, so no principal reads it until an admin decides. */
  withheld: z.boolean().optional(),
  profile: ColumnProfileSchema.optional(),
});
export type CatalogColumn = z.infer<typeof CatalogColumnSchema>;

/** Columns whose values are those of another table of the same source. */
export const ForeignKeySchema = z.object({
  columns: z.array(z.string()),
  table: z.string(),
  references: z.array(z.string()),
  /** It was never declared: names and sampled values suggest it. */
  inferred: z.boolean().optional(),
});
export type ForeignKey = z.infer<typeof ForeignKeySchema>;

/**
 * A row filter from an access rule. It refers to the principal's values by name, so principals with equal rights share
 * a view.
 */
export const RowConditionSchema = z.object({
  column: CatalogColumnSchema,
  among: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("user") }),
    z.object({ kind: z.literal("attribute"), name: z.string() }),
    /** From a selection that a session has made. */
    z.object({ kind: z.literal("values"), values: z.array(z.union([z.string(), z.number()])) }),
    /** The column must hold a value of this other column, in the rows that the principal may read. */
    z.object({ kind: z.literal("column"), table: z.string(), column: z.string() }),
  ]),
});
export type RowCondition = z.infer<typeof RowConditionSchema>;

export const CatalogTableSchema = CatalogNotesSchema.extend({
  /** Unique in its source. Outside the default database or schema it is qualified: `sales.orders`. */
  name: z.string(),
  /** `nodes` are those of one label in a graph database, and `chunks` are passages of text documents. */
  kind: z.enum(["table", "view", "collection", "nodes", "relation", "chunks"]),
  synonyms: SynonymsSchema.optional(),
  /** The database or schema that holds it. */
  database: z.string().optional(),
  /** The parts of its name in native queries, where they are not just `[name]`. */
  path: z.array(z.string()).optional(),
  columns: z.array(CatalogColumnSchema),
  primaryKey: z.array(z.string()),
  foreignKeys: z.array(ForeignKeySchema),
  indices: z.array(z.object({ name: z.string(), columns: z.array(z.string()), unique: z.boolean() })),
  /** Exact, or the source's own estimate. */
  rows: z.number().optional(),
  bytes: z.number().optional(),
  /** Changes when the table's data does. Absent where the source cannot tell. */
  version: z.string().optional(),
  /** The connector's own notes on how to read this version of the table. Nothing else interprets them. */
  reading: JsonObjectSchema.optional(),
  /** What a reader should know: lines that were skipped as a title, dates that were left as text. */
  warnings: z.array(z.string()).optional(),
  /** In a principal's view of a source. Every read of the table must apply them all. */
  rowConditions: z.array(RowConditionSchema).optional(),
});
export type CatalogTable = z.infer<typeof CatalogTableSchema>;
