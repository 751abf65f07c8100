import { z } from "zod";
import { AccessRulesSchema } from "./access.ts";
import { CatalogGraphSchema } from "./graph.ts";
import { CatalogNotesSchema, CatalogTableSchema, ColumnTypeSchema } from "./table.ts";
import { MetricSchema } from "./vocabulary.ts";

export const SourceNameSchema = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\s./](?:[^\p{Cc}./]*[^\p{Cc}\s./])?$/u, "a source's name has no dot, slash or control character");

/** The name of a source's connector. A `described` source has none: it can be found, but not queried. */
export const SourceKindSchema = z.string().regex(/^[a-z][a-z\d]+$/, "a kind is two or more small letters or digits");
export type SourceKind = z.infer<typeof SourceKindSchema>;

/** The query language of a source. A `scan` names a table, its columns, and the values that some of them must hold. */
export const QueryDialectSchema = z.enum([
  "sqlite",
  "postgres",
  "mysql",
  "duckdb",
  "mongodb",
  "cypher",
  "scan",
  "prompt",
]);
export type QueryDialect = z.infer<typeof QueryDialectSchema>;

/** How to read a file. Each option is detected from the file unless it is given. */
export const FileOptionsSchema = z.strictObject({
  delimiter: z.string().min(1).max(4).optional(),
  /** The line or row that holds the header, from 1. With 0 there is none. */
  headerRow: z.int().min(0).optional(),
  decimal: z.enum([".", ","]).optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
  /** A WHATWG label, such as `shift_jis`. */
  encoding: z.string().optional(),
  /** Column types, by the column's name. */
  types: z.record(z.string(), ColumnTypeSchema).optional(),
});
export type FileOptions = z.infer<typeof FileOptionsSchema>;

/** A cap on what Weir asks of a source. */
export const LoadLimitsSchema = z.strictObject({
  /** Queries at a time, from each process. */
  concurrency: z.int().min(1).max(64).optional(),
  timeoutMs: z.int().min(1).max(86_400_000).optional(),
  /** The most rows that one query returns. */
  maxRows: z.int().min(1).optional(),
  /** The rows of each table that a sync profiles. With 0, no value is read. */
  sampleRows: z.int().min(0).max(1_000_000).optional(),
});

/** How to reach a source. It holds no secret. */
export const SourceConnectionSchema = z.object({
  kind: SourceKindSchema,
  /** Only where the connector is not built in, so that a plan can be made without it. */
  dialect: QueryDialectSchema.optional(),
  /** An absolute path, or a URL with no password. */
  url: z.string(),
  /** A reference to the password or API key, for `Secrets.resolve`. */
  passwordFrom: z.string().optional(),
  files: FileOptionsSchema.optional(),
  load: LoadLimitsSchema.optional(),
});
export type SourceConnection = z.infer<typeof SourceConnectionSchema>;

/** A phrase of the business, such as "active customer". */
export const BusinessTermSchema = z.strictObject({
  term: z.string().min(1),
  synonyms: z.array(z.string()).optional(),
  description: z.string().optional(),
  table: z.string().optional(),
  /** The SQL that it stands for, over that table's columns: a condition or an expression. */
  sql: z.string().optional(),
});
export type BusinessTerm = z.infer<typeof BusinessTermSchema>;

/** A question with a query that answers it. */
export const ExampleQuerySchema = z.strictObject({
  question: z.string().min(1),
  query: z.string().min(1),
  /** The tables that it reads. The registry fills them in from the query's text. */
  tables: z.array(z.string()).default([]),
});
export type ExampleQuery = z.infer<typeof ExampleQuerySchema>;

/** A source as the catalog knows it, with people's edits applied. */
export const CatalogSourceSchema = CatalogNotesSchema.extend({
  name: z.string(),
  /** A hash of everything here. */
  revision: z.string(),
  connection: SourceConnectionSchema,
  lakehouse: z.string().optional(),
  lake: z.string().optional(),
  tables: z.array(CatalogTableSchema),
  graph: CatalogGraphSchema.optional(),
  terms: z.array(BusinessTermSchema),
  metrics: z.array(MetricSchema).optional(),
  examples: z.array(ExampleQuerySchema),
  /** Absent from a principal's view. */
  access: AccessRulesSchema.optional(),
  /** In a principal's view of a source: the revision of the whole entry. */
  viewOf: z.string().optional(),
  /**
   * If true, this entry hides part of the source, so the source may be sent only queries that were built from the
   * entry.
   */
  guarded: z.boolean().optional(),
});
export type CatalogSource = z.infer<typeof CatalogSourceSchema>;

export const CatalogLevelSchema = z.enum(["lakehouse", "lake", "source", "database", "table", "column"]);
export type CatalogLevel = z.infer<typeof CatalogLevelSchema>;
