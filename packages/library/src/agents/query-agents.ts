import { type Agent, type Context, defineAgent } from "@weir/agent";
import { type JsonObject, TableSchema, WeirError } from "@weir/core";
import type { QueryRequest } from "@weir/messages";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";

const ParametersSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

const context = {
  sources: z.array(z.string()).optional().describe("Only these sources are read"),
  views: z
    .record(z.string().regex(/^[A-Za-z_]\w*$/), z.string())
    .optional()
    .describe("By a table's name, the SELECT that the query reads in its place"),
  parameters: ParametersSchema.optional().describe("The values of $name in the SQL and the views"),
};

/** A question in plain language, and the part of the data that it is about. */
export const DataQuestionSchema = z.object({
  question: z.string(),
  subject: z.string().optional().describe('What "those" means before any question: "jobs"'),
  ...context,
});
export type DataQuestion = z.infer<typeof DataQuestionSchema>;

/** With `sql`, the question is only its title. */
export const QuerySchema = z.object({
  question: z.string().optional(),
  sql: z.string().optional(),
  fromModel: z.boolean().optional(),
  ...context,
});
export type Query = z.infer<typeof QuerySchema>;

/**
 * Translates a `question` into a `query`, and gives no rows. It listens for `nlq`.
 * The query has `sql` where the question was read as SQL. Otherwise it keeps the question, for the executor to ask.
 */
export function nl2q({ name = "nl2q", ...options }: Partial<AgentOptions> = {}): Agent {
  return defineAgent({
    description: "Translates a question in plain language into a query, without running it",
    listen: { question: { include: ["nlq"] } },
    ...options,
    name,
    inputs: { question: z.union([z.string(), DataQuestionSchema]) },
    outputs: { query: QuerySchema.extend({ plan: z.string(), notes: z.array(z.string()) }) },
    async process({ question: given }, ctx) {
      const asked: DataQuestion = typeof given === "string" ? { question: given } : given;
      const { question, sources } = asked;
      const previous = await previousReading(asked, ctx);
      const result = await ctx.query({ question, sources, previous, explain: true });
      const { plan, provenance, sql, reading } = result;
      if (asked.subject !== undefined) ctx.state.set("last", { part: partOf(asked), reading });
      const translated = sql && {
        // The words of a follow-up do not say what its rows are.
        question: (result.isFollowUp && result.covers) || question,
        sql: sql.text,
        fromModel: sql.fromModel,
        parameters: { ...asked.parameters, ...sql.parameters },
      };
      const { notes, tables, sources: read } = provenance;
      const isRead = (view: string): boolean =>
        tables.some((table) => table.toLowerCase().endsWith(`.${view.toLowerCase()}`));
      const views = asked.views && Object.fromEntries(Object.entries(asked.views).filter(([view]) => isRead(view)));
      return { query: { ...asked, ...translated, views, sources: sources ?? (sql && read), plan: plan.text, notes } };
    },
  });
}

const partOf = ({ question: _question, ...part }: DataQuestion): string => JSON.stringify(part);

/**
 * The earlier query that a question may follow up: the last one about the same data, or else the question's `subject`.
 */
async function previousReading(asked: DataQuestion, ctx: Context): Promise<JsonObject | undefined> {
  const { subject, sources } = asked;
  if (subject === undefined) return undefined;
  const last = ctx.state.get("last") as { part: string; reading?: JsonObject } | undefined;
  if (last?.part === partOf(asked)) return last.reading;
  return ctx.model.names.length > 0
    ? undefined
    : (await ctx.query({ question: subject, sources, explain: true })).reading;
}

export interface QueryExecutorOptions extends Partial<AgentOptions> {
  /** A longer result is cut here, and says so. 100,000 by default. */
  readonly maxRows?: number;
}

/** Runs a `query`, and gives its `table`, also tagged `rows`. It listens for `query`. */
export function queryExecutor({ name = "query-executor", maxRows, ...options }: QueryExecutorOptions = {}): Agent {
  return defineAgent({
    description: "Runs a translated query, and gives its rows",
    listen: { query: { include: ["query"] } },
    tags: ["rows"],
    ...options,
    name,
    inputs: { query: QuerySchema },
    outputs: { table: TableSchema },
    async process({ query }, ctx) {
      const { columns, rows, truncated } = await ctx.query({ ...requestFor(query), maxRows });
      return { table: { title: query.question, columns, rows, truncated } };
    },
  });
}

function requestFor({ question, sql, fromModel, views = {}, parameters, sources }: Query): QueryRequest {
  const definitions = Object.entries(views).map(([table, select]) => `"${table}" AS (\n${select}\n)`);
  if (sql !== undefined) {
    return {
      sql: definitions.length === 0 ? sql : withDefinitions(sql, definitions.join(", ")),
      fromModel,
      parameters,
      sources,
    };
  }
  if (question === undefined) throw new WeirError("invalid_input", "A query needs sql or a question.");
  if (definitions.length === 0) return { question, sources };
  // Answering from the whole table would look right and be wrong.
  const why = "it was not translated to SQL over tables by their own names. Ask it of one source, or give sql.";
  throw new WeirError("cannot_answer", `"${question}" cannot be kept to a part of the data, since ${why}`);
}

/** A statement has one WITH, so where it has its own, the views go first in that. */
function withDefinitions(sql: string, definitions: string): string {
  const own = /^\s*with\s+(recursive\s+)?/i.exec(sql);
  return own ? `WITH ${own[1] ?? ""}${definitions}, ${sql.slice(own[0].length)}` : `WITH ${definitions}\n${sql}`;
}
