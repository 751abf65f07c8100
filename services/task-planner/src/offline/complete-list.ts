/** Completes a call whose input takes a list of rows, such as `ticket_ids`, with the rows that the request describes. */
import { type JsonObject, schemaTypes, WeirError } from "@weir/core";
import type { QueryResult, TableEntry } from "@weir/messages";
import { terms } from "@weir/search";
import type { Entry } from "../catalog.ts";
import { descriptionOf } from "../grounded/ports.ts";
import { prefixed, serveTask, taskWith } from "./agent-tasks.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import { askIfUnchosen } from "./focus.ts";
import type { Rows } from "./memo.ts";
import type { PartialCall } from "./read-part.ts";
import {
  looksBack,
  MAX_KEPT_ROWS,
  meansSeveral,
  nounFor,
  pickRows,
  pointsBack,
  rowsOf,
  tableIdentifiedBy,
} from "./rows.ts";
import { wordFor } from "./selections.ts";
import { capitalised, quoted, readable } from "./sentences.ts";
import { isQuestion } from "./split-message.ts";

const ANYONE = /^(?:(?:any|every)(?:one|body|thing)|(?:all |the )?(?:people|ones)(?= )|all$|whoever)\b/i;
const THOSE_WHO = /^(?:all )?(?:of )?those(?= (?!two|three|\d))/i;
const RANKING =
  /^(?:the )?(?:(?:top|bottom|best|worst|first|last|\p{L}+est|\d+|one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty)\b ?)+/iu;

/** An input that takes the keys of several rows of one table. */
export interface ListInput extends TableEntry {
  readonly entry: Entry;
  readonly port: string;
}

export function listInputOf(entry: Entry, ports: readonly string[], { turn }: Dialogue): ListInput | undefined {
  return ports.flatMap((port) => {
    const isList = schemaTypes(entry.agent.inputs[port] ?? {})?.includes("array");
    const table = isList ? tableIdentifiedBy(entry, port, turn.context.tables ?? []) : undefined;
    return table ? { ...table, entry, port } : [];
  })[0];
}

/**
 * Fills a list input with the rows that the request describes. Undefined if it describes no rows of the input's table.
 */
export async function* completeList(
  request: string,
  call: PartialCall,
  input: ListInput,
  dialogue: Dialogue,
): Serving<Outcome | undefined> {
  const noun = readable(input.table.name);
  const isRead = input.entry.agent.effect === "read";
  if (call.reference === undefined && call.leftOut.length > 0) return undefined;
  // A question that only shares a noun with the agent's description is left to the data planner.
  if (isQuestion(request) && !terms(request).some((term) => input.entry.verbs.has(term))) return undefined;
  // A request with "by" is left to the data planner, since a list has no grouping and an agent need not keep its order.
  if (call.reference !== undefined && /\bby\b/i.test(call.reference) && !RANKING.test(call.reference)) return undefined;
  // A read that names no rows applies to all of them. A write never does.
  const reference = call.reference ?? (isRead ? noun : undefined);
  const isLost = reference === undefined || (dialogue.memo.unanswered !== undefined && looksBack(reference));
  const found = isLost ? undefined : await findRows(reference, input, dialogue);
  const unchosen = found || isLost ? await askIfUnchosen(request, input, dialogue) : undefined;
  if (unchosen) return unchosen;
  if (isLost || (!found && pointsBack(reference, input.table.name)))
    return { kind: "question", text: `Which ${noun} do you mean? Please ask again, and name or describe them.` };
  if (!found) return undefined;
  if (found instanceof WeirError) {
    Object.assign(dialogue.memo, { rows: undefined, unanswered: request });
    return { kind: "question", text: `${found.message} Please ask again with that.` };
  }

  const { rows, isPlural, result } = found;
  const subject = capitalised(result?.covers ?? reference);
  if (rows.count === 0) return { kind: "answer", text: `${subject}: none found.` };
  if (rows.count > MAX_KEPT_ROWS)
    return { kind: "decline", text: `${subject}: more than ${MAX_KEPT_ROWS}. Please narrow it down.` };
  if (result)
    Object.assign(dialogue.memo, { rows, reading: result.reading, selection: undefined, unanswered: undefined });
  if (rows.count > 1 && !isPlural) {
    const tables = result && [{ columns: result.columns, rows: result.rows }];
    return {
      kind: "question",
      text: `${quoted(reference)} fits ${rows.count} ${noun}. Which one do you mean?`,
      tables,
    };
  }
  const outcome = yield* serveTask(taskWith(request, call, { [input.port]: rows.keys.flat() }), dialogue);
  return result ? prefixed([`${subject}.`, ...result.provenance.notes].join(" "), outcome) : outcome;
}

interface Found {
  readonly rows: Rows;
  /** Whether the words allow for several rows. */
  readonly isPlural: boolean;
  /** The query's result. Absent for rows that were already shown. */
  readonly result?: QueryResult;
}

async function findRows(
  reference: string,
  input: ListInput,
  dialogue: Dialogue,
): Promise<Found | WeirError | undefined> {
  const { memo } = dialogue;
  const isOfTable = (rows: Rows | undefined): rows is Rows =>
    rows?.source === input.source.name && rows.table === input.table.name;
  const isPointer = pointsBack(reference, input.table.name);
  if (isPointer && isOfTable(memo.rows)) return pickRows(reference, memo.rows);

  const { phrase, previous } = asQuestion(reference, input, dialogue);
  if (isPointer && !previous) return undefined;
  const result = await dialogue.tryLookUp({ question: `show ${phrase}`, previous, maxRows: MAX_KEPT_ROWS });
  if (result instanceof WeirError) return result.code === "ambiguous_question" ? result : undefined;
  const rows = rowsOf(result?.subject, result?.truncated);
  if (!isOfTable(rows)) return undefined;
  const isPlural =
    meansSeveral(phrase, rows) ||
    nounFor(phrase, input.table)?.endsWith("s") ||
    RANKING.test(phrase) ||
    / and |,/.test(phrase) ||
    dialogue.selections.some((selection) => wordFor(selection, reference) !== undefined);
  return { rows, isPlural, result };
}

/**
 * Rewrites a reference to rows as a question for the data planner. The input supplies the noun that "anyone in Oslo"
 * and "the top five" lack. If its description names a selection, as "Tickets in the queue" does, only those rows are
 * meant.
 */
function asQuestion(
  reference: string,
  { entry, port, table }: ListInput,
  { memo, selections: all }: Dialogue,
): { phrase: string; previous?: JsonObject } {
  const noun = readable(table.name);
  const selections = all.filter((each) => each.table === table.name && !each.restrictsTo);
  const bound = selections.find((each) => wordFor(each, descriptionOf(entry.agent.inputs[port] ?? {})));
  // If the current selection is the one that this agent adds to, do not pick rows from it.
  const isOwn = memo.selection !== undefined && terms(memo.selection).every((term) => entry.terms.has(term));
  const previous = memo.last === "data" && !isOwn && memo.unanswered === undefined ? memo.reading : undefined;
  const ranking = RANKING.exec(reference)?.[0] ?? "";
  if (previous && (looksBack(reference) || ranking === reference) && !bound) return { phrase: reference, previous };

  const hasNoun = nounFor(reference, table) !== undefined;
  const ranked = `${ranking.trim()} ${noun} ${reference.slice(ranking.length)}`.trim();
  const named = hasNoun ? reference : ranking ? ranked : reference.replace(ANYONE, noun).replace(THOSE_WHO, noun);
  return { phrase: bound && !wordFor(bound, named) ? `${named} in the ${bound.name}` : named };
}
