import { type CatalogSource, DEFAULT_QUERY_ROWS, WeirError } from "@weir/core";
import { type Judgement, judgeReadings } from "./grounded/judge-readings.ts";
import { isText } from "./grounded/nouns.ts";
import { type Reading, readQuestion } from "./grounded/read-question.ts";
import { type Linked, linkQuestion } from "./link/link-question.ts";
import { tokenize } from "./link/tokenize.ts";
import { askModel } from "./model/ask-model.ts";
import { resolveValue, unheldQuestion } from "./model/resolve-value.ts";
import { verifyQuery } from "./model/verify-query.ts";
import { hasQueryLanguage, printQuery } from "./query/print-query.ts";
import { sketchSql } from "./query/print-sql.ts";
import { fieldsTested, headingOf, readBy, type Select, usesOf } from "./query/query-tree.ts";
import type { TranslateOptions, Translation } from "./translation.ts";

const MAX_SOURCES = 8;
const MAX_QUESTION_LENGTH = 4000;

const ADD_A_MODEL = "set WEIR_MODEL to a chat model or a .gguf file";

/**
 * Turns a question into a checked query over one of the sources. The grounded strategy answers where it can account for
 * every word in just one way, and the model takes the rest.
 *
 * @example await translate({ question: "How many orders were placed in 2024?", sources, run, model: ctx.model });
 */
export async function translate(options: TranslateOptions): Promise<Translation> {
  const { question, strategy, model } = options;
  const sources = options.sources
    .filter((source) => hasQueryLanguage(source) && source.tables.length > 0)
    .slice(0, MAX_SOURCES);
  if (sources.length === 0)
    return declined("Cannot answer: no source has tables to query. Add one with weir sources add.");
  if (question.length > MAX_QUESTION_LENGTH)
    return declined(`Cannot answer a question of over ${MAX_QUESTION_LENGTH} characters. Shorten it.`);

  const accepted = strategy === "model" ? undefined : await acceptedAnswer({ ...options, sources });
  if (accepted) return accepted;
  const unaided = await read({ ...options, sources, run: async () => ({ columns: [], rows: [], truncated: false }) });
  // A question that is clear and names no value is not worth a look at the data.
  const { links, judgement } = needsNoValues(unaided.judgement) ? unaided : await read({ ...options, sources });
  const canAsk = strategy !== "grounded" && model.names.length > 0;
  if (strategy === "model" && !canAsk) return declined(`The model strategy needs a chat model: ${ADD_A_MODEL}.`);

  if (strategy !== "model" && judgement.kind === "sure") {
    const answer = await groundedAnswer(judgement.reading, options);
    if (answer.kind === "query" || !canAsk) return answer;
  }
  if (!canAsk) return withoutModel(judgement, options);
  const linked = links.reduce((best, next) => (coverage(next) > coverage(best) ? next : best));
  const draft =
    judgement.reading?.unplaced.length === 0 || judgement.reading?.linked === linked ? judgement.reading : undefined;
  return askModel(draft?.linked ?? linked, draft, options);
}

async function read(options: TranslateOptions): Promise<{ links: Linked[]; judgement: Judgement }> {
  const links = await Promise.all(options.sources.map((source) => linkQuestion(source, options)));
  return { links, judgement: judgeReadings(links.flatMap(readQuestion).sort((a, b) => a.cost - b.cost)) };
}

function needsNoValues({ kind, reading }: Judgement): boolean {
  return kind === "sure" && reading.filters.every(({ condition }) => !fieldsTested(condition).some(isText));
}

function declined(reason: string): Translation {
  return { kind: "declined", reason };
}

/** How many words of the question mean something in a source. */
function coverage({ tokens, tables, fields, values, terms }: Linked): number {
  const sure = [...tables, ...fields, ...values, ...terms].filter(({ cost }) => cost < 0.5);
  return tokens.filter((_, index) => sure.some(({ start, end }) => start <= index && index < end)).length;
}

/** The query that a person accepted for this very question, while it still runs. */
export async function acceptedAnswer(options: TranslateOptions): Promise<Translation | undefined> {
  const wording = (text: string): string =>
    tokenize(text.replace(/[\s.?!]+$/, ""))
      .map((token) => token.text)
      .join(" ");
  const asked = wording(options.question);
  for (const source of options.sources) {
    const example = source.examples.findLast(({ question }) => wording(question) === asked);
    const verdict = example && (await verifyQuery(example.query, source, options).catch(ifBroken));
    if (verdict?.kind !== "sound") continue;
    const notes = ["This query was accepted for the same question before.", ...verdict.notes];
    return {
      kind: "query",
      source: source.name,
      query: verdict.query,
      strategy: "grounded",
      uses: usesOf(verdict),
      notes,
    };
  }
  return undefined;
}

function ifBroken(error: unknown): undefined {
  if (error instanceof WeirError && ["bad_query", "read_only"].includes(error.code)) return undefined;
  throw error;
}

async function groundedAnswer(
  { linked: { source }, select, filters, notes }: Reading,
  options: TranslateOptions,
): Promise<Translation> {
  const missing = filters.find((filter) => filter.missing)?.missing;
  if (missing) {
    const found = await resolveValue(source, missing.field, missing.text, options);
    return {
      kind: "question",
      question: unheldQuestion(missing.field, missing.text, found.kind === "held" ? [found.value] : found.examples),
    };
  }
  const query = printQuery(source, await withTies(source, select, options));
  return { kind: "query", source: source.name, query, strategy: "grounded", uses: usesOf(readBy(select)), notes };
}

/** A ranking shows the value that it ranks by, and goes on while rows tie with its last. */
async function withTies(source: CatalogSource, select: Select, { run }: TranslateOptions): Promise<Select> {
  const key = select.orderBy?.[0]?.term;
  if (select.limit === undefined || key === undefined) return select;
  const others = select.terms.filter((term) => headingOf(term) !== headingOf(key) || term.field !== key.field);
  const ranked = { ...select, terms: [...others, key] };
  const { rows } = await run(source, printQuery(source, { ...ranked, limit: undefined }), {
    maxRows: DEFAULT_QUERY_ROWS,
  });
  const last = rows[select.limit - 1]?.at(-1);
  return { ...ranked, limit: Math.max(select.limit, rows.findLastIndex((row) => row.at(-1) === last) + 1) };
}

function withoutModel(judgement: Judgement, { model }: TranslateOptions): Translation {
  if (judgement.kind === "ambiguous") {
    const [a, b] = [judgement.reading, judgement.rival].map(
      ({ linked, select }) => `\n  in ${linked.source.name}: ${sketchSql(select, "duckdb")}`,
    );
    return {
      kind: "question",
      question: `That can be read in more than one way. Which do you mean?${a}${b}\nAsk again, naming the source, table or column.`,
    };
  }
  const unplaced = judgement.reading?.unplaced ?? [];
  const cause =
    unplaced.length > 0
      ? `it is not clear what ${unplaced.map((words) => `"${words}"`).join(" and ")} means in this data`
      : "it fits no query over the catalog's tables closely enough";
  const mend = model.names.length > 0 ? "unset WEIR_STRATEGY" : ADD_A_MODEL;
  return declined(
    `Cannot answer that without a chat model: ${cause}. Use the catalog's names and values, write SQL, or ${mend}.`,
  );
}
