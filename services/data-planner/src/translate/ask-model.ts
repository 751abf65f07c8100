import { messageOf, parse, parseExactJson, WeirError } from "@weir/core";
import { QueryCriteriaSchema, type QueryResult } from "@weir/messages";
import { findTable } from "../catalog/find-table.ts";
import { planCriteria } from "../criteria/plan-criteria.ts";
import type { Query } from "../plan/plan.ts";
import { usesOf } from "../plan/uses.ts";
import type { QueryContext } from "../query-context.ts";
import { planSql } from "../sql/plan-sql.ts";
import { chooseTables, type ShownCatalog } from "./choose-tables.ts";
import { planCypher } from "./cypher/plan-cypher.ts";
import { planJudgement } from "./plan-judgement.ts";
import { promptFor } from "./prompt.ts";
import { type Reply, readReply } from "./read-reply.ts";

const MAX_REPAIRS = 2;
const MAX_ANSWER_TOKENS = 1500;
const MAX_QUESTION_LENGTH = 4000;
/** The codes of errors in the query itself, which the model can correct. */
const CORRECTABLE = ["bad_query", "read_only", "not_found", "ambiguous", "no_such_value", "invalid_input"];

/**
 * Has the model translate a question into a query, and runs it. Errors go back to the model until a query runs or the
 * repair attempts are used up. The translation is reused if the session asks again, as when it explains and then runs.
 */
export async function askModel(
  question: string,
  queryContext: QueryContext,
  run: (query: Query) => Promise<QueryResult>,
): Promise<QueryResult> {
  const { ctx, model } = queryContext;
  if (question.length > MAX_QUESTION_LENGTH)
    throw new WeirError(
      "cannot_answer",
      `Cannot answer a question of over ${MAX_QUESTION_LENGTH} characters. Shorten it.`,
    );
  const shown = await chooseTables(question, queryContext.catalog);
  const messages = promptFor(question, shown, queryContext.clock);
  const key = ["translation", ctx.session.id, [...messages]];
  const write = async (): Promise<string> =>
    (await ctx.model.chat({ messages: [...messages], maxTokens: MAX_ANSWER_TOKENS, temperature: 0 })).text;
  const cached = await model.cachedAnswer(key);
  const tried = new Set<string>();
  let lastError: WeirError | undefined;
  for (let answer = typeof cached === "string" ? cached : await write(); !tried.has(answer); answer = await write()) {
    tried.add(answer);
    const reply = readReply(answer);
    if (reply.kind === "ask" || reply.kind === "cannot")
      throw lastError?.code === "no_such_value" ? noQueryError(lastError) : refusal(reply);
    try {
      const result = await run(await planReply(reply, question, shown, queryContext));
      if (answer !== cached) await model.cacheAnswers([{ question: key, answer }]);
      return reply.kind === "sql" ? withSql(result, reply.text, shown) : result;
    } catch (error) {
      if (!(error instanceof WeirError) || !CORRECTABLE.includes(error.code)) throw error;
      lastError = error;
    }
    if (tried.size > MAX_REPAIRS) break;
    const advice =
      lastError.code === "no_such_value"
        ? "If none means the same, test another column, or reply CANNOT."
        : "Reply with the corrected query.";
    messages.push({ role: "assistant", content: answer }, { role: "user", content: `${lastError.message}\n${advice}` });
  }
  throw noQueryError(lastError as WeirError);
}

async function planReply(
  { kind, text }: Reply,
  question: string,
  { sources }: ShownCatalog,
  queryContext: QueryContext,
): Promise<Query> {
  if (kind === "judge") return planJudgement(question, findTable(sources, [text.replaceAll('"', "")]), queryContext);
  const query =
    kind === "find"
      ? await planCriteria(parse(QueryCriteriaSchema, parseJson(text), { what: "FIND" }), queryContext, {
          fromModel: true,
        })
      : kind === "cypher"
        ? await planCypher(text, sources, queryContext)
        : await planSql({ sql: text, sources, fromModel: true }, queryContext);
  // Reject a query that reads no table, since the model may have invented its figures.
  if (usesOf(query.plan).length === 0) throw new WeirError("bad_query", "The query reads none of the tables.");
  return { ...query, notes: [...(query.notes ?? []), "A model wrote the query."] };
}

function parseJson(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch (error) {
    throw new WeirError("bad_query", `What follows FIND: is not JSON. ${messageOf(error)}`);
  }
}

/**
 * Adds the SQL to the result, unless it qualifies a table with its source. A caller may shadow a table with a WITH
 * clause, and a qualified name would bypass that.
 */
function withSql(result: QueryResult, text: string, { sources }: ShownCatalog): QueryResult {
  const written = text.toLowerCase().replaceAll('"', "");
  const isQualified = sources.some(({ name, tables }) =>
    tables.some((table) => written.includes(`${name}.${table.name}`.toLowerCase())),
  );
  return isQualified
    ? result
    : { ...result, sql: { text: text.replace(/;\s*$/, ""), parameters: {}, fromModel: true } };
}

function refusal({ kind, text }: Reply): WeirError {
  if (kind === "ask") return new WeirError("ambiguous_question", text || "What exactly do you mean?");
  return new WeirError("cannot_answer", `Cannot answer that from this data. ${text}`.trim());
}

function noQueryError({ code, message }: WeirError): WeirError {
  if (code === "no_such_value") return new WeirError("ambiguous_question", `${message} Which value did you mean?`);
  return new WeirError(
    "cannot_answer",
    `Cannot answer: the model wrote no query that runs. Ask in other words, or write SQL. ${message}`,
  );
}
