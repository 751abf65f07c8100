/** Serves the answer to "Do you mean …?". */
import { failureInPlainWords } from "@weir/core";
import { tokenize, wordClass } from "@weir/search";
import { answerFromData } from "./ask-data.ts";
import type { Dialogue, Outcome, Serving } from "./dialogue.ts";
import type { Memo } from "./memo.ts";

const YES = /^\W*(?:yes|yep|yeah|y|sure|correct|right|exactly|that['’]?s (?:it|right))(?:\W+please)?\W*$/i;

/** The index of the choice that a message picks: by "yes" if there is one, and otherwise by its words or its position. */
export function choiceIn(message: string, choices: readonly string[]): number | undefined {
  if (choices.length === 1) return YES.test(message) ? 0 : undefined;
  if (choices.includes(message)) return choices.indexOf(message);
  const [only, ...others] = tokenize(message).filter(
    ({ kind, word }) =>
      kind !== "punctuation" && !/^(?:one|option)$/.test(word) && !/^(?:article|courtesy)$/.test(wordClass(word) ?? ""),
  );
  const position =
    others.length === 0 && (only?.kind === "ordinal" || only?.kind === "number") ? Number(only.value) : 0;
  return choices[position - 1] === undefined ? undefined : position - 1;
}

export async function* serveChoice(
  { question, previous }: NonNullable<Memo["unsure"]>,
  choice: number,
  dialogue: Dialogue,
): Serving<Outcome> {
  const { memo, sources } = dialogue;
  const [result] = yield* dialogue.run([
    { id: dialogue.nextId(), kind: "query", request: { question, previous, choice, sources } },
  ]);
  if (result?.status !== "done") {
    const error = result?.error;
    return { kind: "decline", text: error ? failureInPlainWords(error) : "I could not answer that.", error };
  }
  memo.unanswered = undefined;
  return answerFromData(result, dialogue);
}
