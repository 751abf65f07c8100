import { AgentNameSchema, JsonObjectSchema, JsonSchema, PortsSchema } from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";

export const DEFAULT_QUERY_ROWS = 100_000;
export const MAX_QUERY_ROWS = 5_000_000;

const Name = z.string().min(1).max(500);
const Text = z.string().trim().min(1).max(200_000);
const Scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);

/** What an agent wants, without knowing where it is kept or how its values are spelled. */
export const QueryCriteriaSchema = z.strictObject({
  /** A table as `source.table`, or a few words for what is wanted. */
  from: Name,
  /** By field. A text is a phrase to resolve, a list means any of them, and null or nothing asks for no filter. */
  where: z
    .record(
      Name,
      z.union([Scalar, z.array(Scalar), z.strictObject({ min: Scalar.optional(), max: Scalar.optional() })]).optional(),
    )
    .default({}),
  /** Fields whose values are widened through a registered graph, and by how many hops. */
  related: z.record(Name, z.int().min(1).max(5)).default({}),
  select: z.array(Name).min(1).optional(),
  orderBy: z.array(z.strictObject({ column: Name, descending: z.boolean().default(false) })).default([]),
  limit: z.int().nonnegative().optional(),
});
export type QueryCriteria = z.output<typeof QueryCriteriaSchema>;

const GivenTableSchema = z
  .object({ columns: z.array(z.string().min(1)).min(1), rows: z.array(z.array(JsonSchema)) })
  .refine(
    ({ columns, rows }) => rows.every((row) => row.length === columns.length),
    "each row needs one value for each column",
  );

const FORMS = ["question", "sql", "criteria", "steps"] as const;

export const QueryRequestSchema = z
  .strictObject({
    question: Text.optional(),
    /** The `reading` of an earlier result, which the question may follow up: "only gold", "by month". */
    previous: JsonObjectSchema.optional(),
    /** The index of the meant reading among the `choices` of the error that the same question got. */
    choice: z.int().nonnegative().optional(),
    /** Applies the rows that the session's agents have selected. `previous` may then be `{ selection: NAME }`. */
    useSelections: z.boolean().optional(),
    /** The moment that "today" and "last month" count from. The present, unless given. */
    now: z.iso.datetime({ offset: true }).optional(),
    /** The IANA zone in which the question's days begin. The session's, unless given, and otherwise UTC. */
    timeZone: Name.optional(),
    /** One SELECT, in DuckDB's dialect, over `source.table` names. */
    sql: Text.optional(),
    criteria: QueryCriteriaSchema.optional(),
    /** Operators in a row, each working on the rows of the one before. */
    steps: z.array(JsonObjectSchema).min(1).max(100).optional(),
    /** The values of `$name` in `sql`. They are always bound. */
    parameters: z.record(Name, Scalar).optional(),
    /** Earlier results, which `sql` reads as tables of these names. Nested values are JSON. */
    tables: z.record(Name, GivenTableSchema).optional(),
    /** A model wrote the `sql`. Its texts are resolved to held values, its rankings keep ties, and it sees no sensitive column. */
    fromModel: z.boolean().optional(),
    /** Rows that a model leaves unanswered get null, and a note counts them. Otherwise the query fails. */
    allowPartial: z.boolean().optional(),
    /** Only these sources are read. */
    sources: z.array(Name).optional(),
    /** Adds `related` to the result. */
    suggest: z.boolean().optional(),
    /** Plans and prices the query, and gives no rows. */
    explain: z.boolean().optional(),
    /** Runs it, and puts the actual figures beside the projected ones. */
    analyze: z.boolean().optional(),
    /** A longer answer is cut here, and says so. */
    maxRows: z.int().positive().max(MAX_QUERY_ROWS).optional(),
    /** A query that needs more calls to a model fails before it makes them. */
    maxModelCalls: z.int().nonnegative().optional(),
  })
  .refine((request) => FORMS.filter((form) => request[form] !== undefined).length === 1, {
    message: `give exactly one of ${FORMS.join(", ")}`,
  });
export type QueryRequest = z.input<typeof QueryRequestSchema>;

const FiguresSchema = z.object({ rows: z.number(), costUsd: z.number(), latencyMs: z.number() });

export const QueryPlanSchema = z.object({
  /** The operators as an indented tree with their figures. Without `analyze`, the same plan gives the same text. */
  text: z.string(),
  /** The same, in the order printed. An operator's inputs follow it, one level deeper. */
  operators: z.array(
    z.object({
      depth: z.int(),
      operator: z.string(),
      detail: z.string(),
      projected: FiguresSchema,
      actual: FiguresSchema.optional(),
    }),
  ),
  /** The rewrite rules that changed the plan. */
  rules: z.array(z.string()),
  projected: FiguresSchema.extend({ quality: z.number() }),
  actual: FiguresSchema.optional(),
});
export type QueryPlan = z.output<typeof QueryPlanSchema>;

export const QueryProvenanceSchema = z.object({
  sources: z.array(z.string()),
  /** As `source.table`. */
  tables: z.array(z.string()),
  /** How the request was read, where that is not plain. */
  notes: z.array(z.string()),
  /** Each query as its source got it, and how many rows came back. */
  queries: z.array(z.object({ source: z.string(), query: z.string(), parameters: z.array(JsonSchema), rows: z.int() })),
  /** Each phrase that was resolved to stored values, and by what. The values that matched a row come first. */
  resolved: z.array(
    z.object({ phrase: z.string(), values: z.array(JsonSchema), via: z.string(), fromModel: z.boolean() }),
  ),
  /** Each operator that asked a model. `columns` hold its values; `unanswered` rows got no usable answer. */
  models: z.array(
    z.object({
      operator: z.string(),
      model: z.string(),
      columns: z.array(z.string()),
      rows: z.int(),
      calls: z.int(),
      cached: z.int(),
      unanswered: z.int(),
    }),
  ),
});
export type QueryProvenance = z.output<typeof QueryProvenanceSchema>;

const TableOriginSchema = z.object({ source: z.string(), table: z.string() });

/** The `details` of a `cannot_answer` error about a question. */
export const DeclineDetailsSchema = z.object({
  /** The words that mean nothing in the data, as they were typed. */
  unplaced: z.array(z.string()),
  /** Near questions that can be answered. */
  suggestions: z.array(z.string()),
  /** What the question may mean, where that is too unsure to act on. The request's `choice` picks one. */
  choices: z.array(z.string()).optional(),
});
export type DeclineDetails = z.output<typeof DeclineDetailsSchema>;

export const QueryResultSchema = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(JsonSchema)),
  /** Whether `maxRows` cut the answer short. */
  truncated: z.boolean(),
  /** Only on the log, for a query from outside any session: where the rest of a large result waits for the gateway. */
  storedRows: z.object({ id: z.uuid(), pages: z.int(), truncated: z.boolean() }).optional(),
  plan: QueryPlanSchema,
  provenance: QueryProvenanceSchema,
  /** How a question was read without a model. It is opaque: give it as `previous` with the next question. */
  reading: JsonObjectSchema.optional(),
  /** With `suggest`: other questions about the same tables, which can be answered with or without a chat model. */
  related: z.array(z.string()).optional(),
  /** Whether the question was read as an edit of `previous`. */
  isFollowUp: z.boolean().optional(),
  /** What the rows are, as a plain phrase: "Delivered orders of Ada Ng, 1 to 30 November 2026". */
  covers: z.string().optional(),
  /** Where each row is one row of a table: that table, the columns of its key, and their values in each row. */
  subject: TableOriginSchema.extend({ key: z.array(z.string()), keys: z.array(z.array(JsonSchema)) }).optional(),
  /** For each column, the stored column that it shows and its unit, or null where it is calculated. */
  origins: z.array(TableOriginSchema.extend({ column: z.string(), unit: z.string().optional() }).nullable()).optional(),
  /** A question's translation, which a later request can give as its `sql`, `parameters` and `fromModel`. */
  sql: z
    .object({ text: z.string(), parameters: z.record(z.string(), Scalar), fromModel: z.boolean().optional() })
    .optional(),
});
export type QueryResult = z.output<typeof QueryResultSchema>;

export const dataQuery = defineRequest({
  tag: "data.query",
  summary: "Answers a question, SQL, criteria or a list of operators from the registered sources.",
  request: () => QueryRequestSchema,
  reply: () => QueryResultSchema,
  access: "member",
  mode: "work",
});

export const SavedQuerySchema = z
  .strictObject({
    name: AgentNameSchema,
    description: Text,
    /** The agent's inputs, each a JSON Schema. Without them, every `$name` in the query is a text. */
    parameters: PortsSchema.optional(),
    sql: Text.optional(),
    /** A value of `where` that is `$name` stands for that parameter. */
    criteria: QueryCriteriaSchema.optional(),
  })
  .refine(({ sql, criteria }) => (sql === undefined) !== (criteria === undefined), "give either sql or criteria");
export type SavedQuery = z.output<typeof SavedQuerySchema>;

export const dataSave = defineRequest({
  tag: "data.save",
  summary: "Saves a query as an agent, whose inputs are its parameters and whose output is a table.",
  request: () => SavedQuerySchema,
  reply: () => z.object({ name: z.string(), version: z.int() }),
  access: "developer",
  mode: "write",
  asPrincipal: true,
});

export const dataIndex = defineRequest({
  tag: "data.index",
  summary: "Brings the index of a document source up to date, or deletes that of a source that was removed.",
  request: () => z.strictObject({ source: z.string(), removed: z.boolean().optional() }),
  reply: () => z.object({ embedded: z.int() }),
  access: "internal",
  mode: "lookup",
});

export const dataTransform = defineRequest({
  tag: "data.transform",
  summary: "Turns a value into one that fits a port's schema: by the schema alone, else by extraction.",
  request: () =>
    z.object({
      value: JsonSchema,
      /** The JSON Schema of the port that the value is for. */
      schema: JsonObjectSchema,
      /** That port's name, which says what a bare text or number stands for. */
      port: z.string().optional(),
      /** What the receiving agent does, for a model to read. */
      purpose: z.string().optional(),
    }),
  /** Where no value fits, it fails with `cannot_transform`. */
  reply: () => z.object({ value: JsonSchema, strategy: z.enum(["schema", "grounded", "model"]) }),
  access: "member",
  mode: "work",
});
