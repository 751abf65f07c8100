import { timeSlice } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { CatalogSource, DeclineDetails } from "@weir/messages";
import { relevantTables } from "../catalog/relevant-tables.ts";
import type { ColumnAddress, Query } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { describe, describeApart } from "../reader/describe.ts";
import type { ValueFinder } from "../reader/link/find-values.ts";
import { forEachOf, peopleNamed } from "../reader/namesakes.ts";
import {
  type Attempt,
  type Candidate,
  contenders,
  isSure,
  type ReadOptions,
  readQuestion,
} from "../reader/read-question.ts";
import { entitiesOf } from "../reader/reading.ts";
import { type Field, schemaOf } from "../reader/schema.ts";
import { restoreReading } from "../reader/stored-reading.ts";
import { answerable, nearQuestions } from "../reader/suggest.ts";
import { localTime } from "../sql/time-zone.ts";
import type { OfflineRequest } from "./offline-request.ts";
import { ReadingPlanner } from "./reading-planner.ts";

export const MAX_SOURCES = 8;
const MAX_QUESTION_LENGTH = 1000;
/** With more competing interpretations than this, the question is too vague for their results to be worth comparing. */
const MAX_CONTENDERS = 5;
const MAX_CHOICES = 3;

export type OfflineOutcome =
  | { readonly kind: "query"; readonly query: Query }
  /** `error` is lazy, since finding suggestions for it means parsing more questions. */
  | { readonly kind: "question" | "declined"; error(): Promise<WeirError> };

interface SourceAttempt extends Attempt {
  readonly options: ReadOptions;
}

/**
 * Interprets a question about one of these sources (most likely first) without a chat model. It returns a query only if
 * one interpretation accounts for every word, and all nearly as likely ones return the same rows.
 */
export async function readOffline(
  request: OfflineRequest,
  sources: readonly CatalogSource[],
  queryContext: QueryContext,
): Promise<OfflineOutcome> {
  const { question } = request;
  const today = localTime(queryContext.clock).slice(0, "yyyy-mm-dd".length);
  const readable = question.length > MAX_QUESTION_LENGTH ? [] : sources.filter(hasTables);
  // Always consider the source of the previous answer, even if the new question does not point to it.
  const considered = readable.filter(({ name }, rank) => rank < MAX_SOURCES || name === request.previous?.source);
  const attempts = await Promise.all(
    considered.map(async (source): Promise<SourceAttempt> => {
      await timeSlice();
      const options = optionsFor(source, request, today, queryContext);
      return { ...(await readQuestion(question, options)), options };
    }),
  );
  const [best, ...rivals] = contenders(attempts.flatMap(({ candidates }) => candidates));
  if (!best) return { kind: "declined", error: () => decline(question, attempts) };

  const planner = new ReadingPlanner(queryContext);
  const differing = rivals.length < MAX_CONTENDERS ? await planner.differing(best, rivals) : rivals;
  const choices = [best, ...differing].slice(0, MAX_CHOICES);
  const chosen = choices[request.choice ?? -1] ?? (differing.length === 0 && isSure(best) ? best : undefined);
  if (chosen) return withNamesakesApart(chosen, planner);
  if (differing.length > 0) return { kind: "question", error: () => askWhich(choices, attempts) };
  return { kind: "declined", error: async () => offer(best) };
}

function hasTables({ connection, tables }: CatalogSource): boolean {
  return tables.length > 0 && connection.kind !== "described";
}

function optionsFor(
  source: CatalogSource,
  request: OfflineRequest,
  today: string,
  { values }: QueryContext,
): ReadOptions {
  const schema = schemaOf(source);
  const previous = request.previous && restoreReading(schema, request.previous);
  const found = (request.relevant ?? []).filter((hit) => hit.source === source.name).map(({ table }) => table);
  const relevant = relevantTables(source, request.question, found).flatMap((table) =>
    schema.entities.filter((entity) => entity.table === table),
  );
  const addressOf = ({ entity, column }: Field): ColumnAddress => ({ source, table: entity.table, column });
  const finder: ValueFinder = {
    spelled: (field, phrases) => values.spelled(addressOf(field), phrases).catch(ifOutOfReach(new Map())),
    containing: (field, phrase) => values.containing(addressOf(field), phrase).catch(ifOutOfReach([])),
  };
  return {
    schema,
    previous,
    today,
    finder,
    scope: [...new Set([...(previous ? entitiesOf(previous.reading) : []), ...relevant])],
  };
}

/**
 * Makes an error handler that returns `nothing` when a column is forbidden, slow or has too many matches, so that such
 * a column does not block questions about others.
 */
function ifOutOfReach<T>(nothing: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof WeirError && ["permission_denied", "bad_query", "timeout", "ambiguous"].includes(error.code))
      return nothing;
    throw error;
  };
}

/**
 * If several people match a name in the question, answers for each separately or asks which is meant, so that their
 * figures are never summed.
 */
async function withNamesakesApart(candidate: Candidate, planner: ReadingPlanner): Promise<OfflineOutcome> {
  const people = peopleNamed(candidate.reading);
  const count = people ? (await planner.rows({ ...candidate, reading: people })).length : 0;
  if (!people || count < 2) return { kind: "query", query: await planner.answer(candidate) };
  const fact = `There are ${count} ${describe({ ...people, show: [] }).replace(/^./, (first) => first.toLowerCase())}`;
  const apart = forEachOf(people, candidate.reading);
  if (!apart) {
    const error = new WeirError("ambiguous_question", `${fact}. Which one do you mean?`, {
      details: { suggestions: [] },
    });
    return { kind: "question", error: async () => error };
  }
  const notes = [...candidate.notes, `${fact}, and the answer tells them apart.`];
  return { kind: "query", query: await planner.answer({ ...candidate, notes }, apart) };
}

function offer({ reading }: Candidate): WeirError {
  const details: DeclineDetails = { unplaced: [], suggestions: [], choices: [describe(reading)] };
  const message = `Cannot be sure of that without a chat model. If you mean "${describe(reading)}", ask again with choice: 0.`;
  return new WeirError("cannot_answer", message, { details });
}

async function askWhich(shown: readonly Candidate[], attempts: readonly SourceAttempt[]): Promise<WeirError> {
  const namesSource = new Set(shown.map(({ schema }) => schema)).size > 1;
  const phrases = describeApart(shown.map(({ reading }) => reading));
  const places = shown.map(({ schema }) => (namesSource ? ` in ${schema.source.name}` : ""));
  const choices = phrases.map((phrase, index) => `${phrase}${places[index]}`);
  const quoted = phrases.map((phrase, index) => `"${phrase}"${places[index]}`);
  const options = attempts.find((attempt) => attempt.options.schema === shown[0]?.schema)?.options;
  const suggestions = options && !namesSource ? await answerable(phrases, options) : [];
  return new WeirError("ambiguous_question", `Do you mean ${[...new Set(quoted)].join(", or ")}?`, {
    details: { suggestions, choices },
  });
}

async function decline(question: string, attempts: readonly SourceAttempt[]): Promise<WeirError> {
  const [closest] = attempts.toSorted((a, b) => a.unplaced.join(" ").length - b.unplaced.join(" ").length);
  const details: DeclineDetails = {
    unplaced: [...(closest?.unplaced ?? [])],
    suggestions: closest
      ? await answerable(nearQuestions(question, closest, closest.options.scope), closest.options)
      : [],
  };
  const cause =
    details.unplaced.length > 0
      ? `it is not clear what ${details.unplaced.map((words) => `"${words}"`).join(" and ")} means in this data`
      : "it fits no query over the catalog's tables closely enough";
  const mend = "Use the catalog's names and values, teach it the word, write SQL, or set WEIR_MODEL to a chat model.";
  return new WeirError("cannot_answer", `Cannot answer that without a chat model: ${cause}. ${mend}`, { details });
}
