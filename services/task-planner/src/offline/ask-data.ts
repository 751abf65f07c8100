import { DeclineDetailsSchema } from "@weir/messages";
import type { StepResult } from "../loop/step.ts";
import { mainTables } from "../reply/outcomes.ts";
import { isFragment } from "../text/edit-request.ts";
import { type Dialogue, FOLLOW_UP, type Outcome, type Serving } from "./dialogue.ts";
import { noteIfUnchosen } from "./focus.ts";
import { readingBefore } from "./lost-reference.ts";
import { looksBack, rowsOf } from "./rows.ts";
import { withSelections, wordFor } from "./selections.ts";
import { describeAnswer } from "./sentences.ts";

/**
 * Matches a request for a chart. It is treated as a request for the table, since a reply adds a chart whenever its
 * table suits one.
 */
const CHART_OF =
  /^(\W*(?:(?:please|now|(?:can|could) you) )*)(?:(?:show|give|make|draw|plot)(?: me)? an? (?:bar )?(?:chart|plot|graph) of|chart|plot|graph|visuali[sz]e)\b/i;
/** Matches a request about something with a name, which need not be among the rows that were just shown. */
const NEW_SUBJECT = /\b(?:[Tt]ell me (?:more )?about|[Ww]ho is|[Ww]ho['’]s) \p{Lu}/u;

/**
 * Asks the data planner a question. Undefined if there is no data, or if the question is a fragment with nothing to
 * follow.
 */
export async function* askData(request: string, dialogue: Dialogue, isFirst: boolean): Serving<StepResult | undefined> {
  const { memo, turn, sources } = dialogue;
  if (turn.context.tables?.length === 0) return undefined;
  const question = request.replace(CHART_OF, "$1show");
  // If the conversation has moved on from the data, only a pronoun refers back to the last question.
  const follows = (isFirst && memo.last === "data" && !NEW_SUBJECT.test(question)) || looksBack(question);
  const previous = follows ? readingBefore(question, dialogue) : undefined;
  if (!previous && isFragment(question)) return undefined;
  const asked = await withSelections({ question, previous }, dialogue);
  const [result] = yield* dialogue.run([{ id: dialogue.nextId(), kind: "query", request: { ...asked, sources } }]);
  const { choices } = DeclineDetailsSchema.partial().safeParse(result?.error?.details).data ?? {};
  memo.unsure = choices && { ...asked, choices };
  memo.unanswered = result?.status === "done" ? undefined : question;
  return result;
}

export function answerFromData(result: StepResult, dialogue: Dialogue): Outcome {
  const { memo } = dialogue;
  const { reading, subject, isFollowUp, sql, provenance, covers = "" } = result.query ?? {};
  const selection = dialogue.selections.find((each) => !each.restrictsTo && wordFor(each, covers))?.name;
  // The key of "the first one" is no value that the user named.
  const picksRow = isFollowUp && !memo.hasValues && subject?.keys.length === 1;
  Object.assign(memo, {
    last: "data",
    reading,
    rows: rowsOf(subject, result.truncated),
    selection,
    hasValues: !selection && !picksRow && Object.keys(sql?.parameters ?? {}).length > 0,
  });
  const note = noteIfUnchosen(provenance?.tables ?? [], dialogue);
  const text = [isFollowUp && FOLLOW_UP, describeAnswer(result), note].filter(Boolean).join(" ");
  return { kind: "answer", text, tables: mainTables([result]) };
}
