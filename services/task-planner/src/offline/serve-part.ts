import { agentsOfPlan, type Failure, failureInPlainWords, type Step } from "@weir/core";
import { DeclineDetailsSchema } from "@weir/messages";
import { terms, tokenize, wordClass } from "@weir/search";
import { passagesOf, searchDocuments } from "../loop/look-up.ts";
import { resolveNames } from "../resolve-names.ts";
import { editRequest, isFragment } from "../text/edit-request.ts";
import { constantInputs, prefixed, serveTask } from "./agent-tasks.ts";
import { answerFromData, askData } from "./ask-data.ts";
import { completeCall } from "./complete-call.ts";
import { type Dialogue, FOLLOW_UP, isUnread, type Outcome, type Serving } from "./dialogue.ts";
import { fillRecord } from "./fill-record.ts";
import { findPassage } from "./find-passage.ts";
import { declineLostReference } from "./lost-reference.ts";
import type { AgentTask } from "./memo.ts";
import { type AgentParse, type PartialCall, readPart } from "./read-part.ts";
import { tableIdentifiedBy, thingOf } from "./rows.ts";
import { listed, quoted, readable } from "./sentences.ts";
import { isAboutSelf, isQuestion } from "./split-message.ts";

/**
 * Serves one request by the first reading that accounts for all its words: a change to the last plan, a plan over agents,
 * a call for rows that it names, the fields of a record, a question about the data, a passage of a document, or a plan
 * that lacks a value.
 */
export async function* servePart(request: string, dialogue: Dialogue, isFirst: boolean): Serving<Outcome> {
  const changed = isFirst ? yield* serveChange(request, dialogue) : undefined;
  if (changed) return changed;

  const parse = await readPart(request, dialogue);
  const byAgents = yield* serveByAgents(request, parse, dialogue);
  if (byAgents) return byAgents;

  // After "how many are in Oslo?", "and in Bergen?" asks the same again.
  const { last, hasValues } = dialogue.memo;
  const isForData = isQuestion(request) || (last === "data" && hasValues === true && isFragment(request));
  const byRecord = isForData ? undefined : yield* fillRecord(request, dialogue);
  if (byRecord && !("unplaced" in byRecord)) return byRecord;
  if (byRecord && isAboutSelf(request)) return decline(request, [], { ...byRecord, suggestions: [], error: undefined });

  const lost = declineLostReference(request, dialogue);
  const result = lost ? undefined : yield* askData(request, dialogue, isFirst);
  if (result?.status === "done") return answerFromData(result, dialogue);
  const { error } = result ?? {};
  if (error && !isUnread(error)) return { kind: "decline", text: failureInPlainWords(error), error };
  const {
    unplaced = [],
    suggestions = [],
    choices,
  } = DeclineDetailsSchema.partial().safeParse(error?.details).data ?? {};
  if (error?.code === "ambiguous_question") {
    dialogue.memo.rows = undefined;
    return { kind: "question", text: error.message, suggestions: choices ?? suggestions, offersReadings: true };
  }

  for (const call of parse.partial.filter(({ isNamed }) => !isNamed)) {
    const outcome = yield* completeCall(request, call, dialogue);
    if (outcome) return outcome;
  }
  const quoting = await answerFromDocuments(request, dialogue);
  if (quoting) return quoting;
  if (parse.plan) return yield* serveWithNamesResolved({ request, plan: parse.plan, input: {} }, dialogue);
  // Forget the rows that were shown: the user may go on as if the declined request had shown others.
  dialogue.memo.rows = undefined;
  if (lost && !isConditional(request)) return lost;
  dialogue.memo.unanswered = request;
  if (choices?.[0] && !parse.partial.some(({ isNamed }) => isNamed))
    return { kind: "question", text: `Do you mean ${quoted(choices[0])}?`, suggestions: ["Yes"], offersReadings: true };
  return decline(request, parse.partial, { unplaced, suggestions, error });
}

async function* serveByAgents(
  request: string,
  { plan, isComplete, partial }: AgentParse,
  dialogue: Dialogue,
): Serving<Outcome | undefined> {
  if (plan && isComplete) {
    const task = { request, plan, input: {} };
    noteRowOf(task, dialogue);
    return yield* serveWithNamesResolved(task, dialogue);
  }
  for (const call of partial.filter(({ isNamed }) => isNamed)) {
    const outcome = yield* completeCall(request, call, dialogue);
    if (outcome) return outcome;
  }
  // "Cancel a booking" is a command that lacks a value, not a question about cancelled bookings.
  const isOrder =
    plan && agentsOfPlan(plan).some((agent) => dialogue.turn.context.agents.get(agent)?.effect !== "read");
  return isOrder ? yield* serveWithNamesResolved({ request, plan, input: {} }, dialogue) : undefined;
}

async function* serveWithNamesResolved(task: AgentTask, dialogue: Dialogue): Serving<Outcome> {
  const resolution = await resolveNames(task.plan, task.request, {
    tables: async () => dialogue.turn.context.tables ?? [],
    query: (request) => dialogue.lookUp(request),
  });
  if ("unresolved" in resolution) {
    const { port, name } = resolution.unresolved;
    return { kind: "decline", text: `I could not tell which ${readable(port)} ${quoted(name)} stands for.` };
  }
  const notes = resolution.replaced.map(({ port, name, value }) => `The ${readable(port)} of ${name} is ${value}.`);
  return prefixed(notes.join(" "), yield* serveTask({ ...task, plan: resolution.plan }, dialogue));
}

/**
 * Remembers the row that a call named, so that "it" means that booking after "cancel booking 7". After a call that
 * names no row, "it" means nothing.
 */
function noteRowOf({ plan }: AgentTask, { memo, turn, drafting }: Dialogue): void {
  const step = Object.values(plan.steps).at(-1) as Step;
  const entry = drafting.knowledge.catalog.forStep(step);
  const named = Object.entries(constantInputs(step, {}) ?? {}).flatMap(([port, value = null]) => {
    const { source, table } = (entry && tableIdentifiedBy(entry, port, turn.context.tables ?? [])) ?? {};
    return source && table
      ? { source: source.name, table: table.name, key: [table.primaryKey[0] ?? "id"], keys: [[value]], count: 1 }
      : [];
  });
  memo.rows = named.length === 1 ? named[0] : undefined;
}

/** Serves a message that only gives other values, by repeating the last request with them. */
async function* serveChange(message: string, dialogue: Dialogue): Serving<Outcome | undefined> {
  const { task, last, question } = dialogue.memo;
  const reworded = last === "documents" && question !== undefined ? editRequest(question, message) : undefined;
  if (reworded !== undefined) return await answerFromDocuments(reworded, dialogue);
  if (!task || last !== "agents") return undefined;
  const request = editRequest(task.request, message);
  if (request === undefined) return undefined;
  const parse = await readPart(request, dialogue);
  const { plan } = parse;
  const outcome =
    (yield* serveByAgents(request, parse, dialogue)) ??
    (plan
      ? yield* serveWithNamesResolved({ request, plan, input: {} }, dialogue)
      : parse.partial[0] && (yield* completeCall(request, parse.partial[0], dialogue)));
  return outcome && { ...outcome, text: `${FOLLOW_UP} ${quoted(request)}. ${outcome.text}`.trim() };
}

async function answerFromDocuments(question: string, dialogue: Dialogue): Promise<Outcome | undefined> {
  const { ctx, context } = dialogue.turn;
  // "Which invoices are overdue?" asks for rows, whatever a document says of overdue invoices.
  const wanted = terms(/^\W*(?:which|list|show(?: me)?)\b((?: \S+){1,3})/i.exec(question)?.[1] ?? "");
  const asksForRows = context.tables?.some(({ table }) => thingOf(table.name).every((term) => wanted.includes(term)));
  if (context.documents.length === 0 || (asksForRows && !/\b(?:polic|rule)/i.test(question))) return undefined;
  const found = findPassage(question, passagesOf(await searchDocuments(question, context, ctx, dialogue.nextId())));
  if (found) Object.assign(dialogue.memo, { last: "documents", question });
  return found && { kind: "answer", text: found.quote, passage: found.passage };
}

const isConditional = (request: string): boolean =>
  tokenize(request).some(({ word }) => word === "if" || word === "unless");

interface Unread {
  readonly unplaced: readonly string[];
  readonly suggestions: readonly string[];
  readonly error: Failure | undefined;
}

/**
 * Declines a request, and names the words that were not understood: those left over from an otherwise clear command, or
 * else those that the data lacks.
 */
function decline(request: string, [call]: readonly PartialCall[], { unplaced, suggestions, error }: Unread): Outcome {
  const isNearer = call?.isNamed && call.leftOut.length > 0 && (call.missing.length === 0 || unplaced.length === 0);
  // Leave out words such as "can" or "why", since naming them would not help the user to rephrase.
  const isTelling = (word: string): boolean => !["question", "auxiliary"].includes(wordClass(word.toLowerCase()) ?? "");
  const words = (isNearer ? call.leftOut : unplaced).filter(isTelling);
  const hasCondition = isConditional(request);
  const isOfKnownWords = error?.code === "cannot_answer" && unplaced.length === 0 && suggestions.length > 0;
  const otherwise = isOfKnownWords
    ? "I could not put those words together as one question about the data"
    : "I could not work out how to do that";
  const why = words.length > 0 ? `I could not place ${listed(words.map(quoted))}` : otherwise;
  const text = hasCondition
    ? "I cannot act on a condition. Ask about it first, and then tell me what to do."
    : `${why}.`;
  const failure = error ?? { code: "no_plan", message: `Nothing serves ${quoted(request)}.` };
  return { kind: "decline", text, suggestions: isNearer ? [] : suggestions, error: failure, isUnread: !hasCondition };
}
