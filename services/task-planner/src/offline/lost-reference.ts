/** What a follow-up may refer to after a question that got no answer. */
import type { JsonObject } from "@weir/core";
import { stem, terms, tokenize, wordClass } from "@weir/search";
import { isFragment } from "../text/edit-request.ts";
import type { Dialogue, Outcome } from "./dialogue.ts";
import { nounsOf } from "./rows.ts";
import { quoted } from "./sentences.ts";

const tableNouns = ({ turn }: Dialogue): string[] => turn.context.tables?.flatMap(({ table }) => nounsOf(table)) ?? [];

/** The word of a message that refers to an earlier one. The "their" of "owners and their visits" does not. */
function pointerIn(message: string, dialogue: Dialogue): string | undefined {
  const nouns = tableNouns(dialogue);
  const tokens = tokenize(message).filter(({ text }) => !/^[.?!]$/.test(text));
  return tokens.find(({ word }, at) => {
    const before = tokens.slice(0, at).map((token) => token.word);
    const isPointer =
      wordClass(word) === "pronoun" ||
      /^(?:those|these|ones)$/.test(word) ||
      (word === "one" &&
        (tokens[at - 1]?.kind === "ordinal" || /^(?:last|which|that|this)$/.test(before.at(-1) ?? ""))) ||
      (/^(?:that|this)$/.test(word) && at === tokens.length - 1);
    const noun = before.findIndex((each) => nouns.includes(stem(each)));
    const isInternal =
      noun >= 0 &&
      (/^(?:their|its)$/.test(word) || before.slice(noun).some((each) => /^(?:and|,|that|who)$/.test(each)));
    return isPointer && !isInternal;
  })?.text;
}

/** The words of "Karen?", "how many seats" or "the order numbers", which leave the rest to the last question. */
function ellipsisIn(message: string, dialogue: Dialogue): string | undefined {
  const labels = /^\W*(?:(?:give|show) me )?(the \p{L}+ (?:numbers|names|ids))\W*$/iu.exec(message)?.[1];
  if (labels) return labels;
  const word = /^\W*(?:(?:and )?how many )?(\p{L}+)\W*$/iu.exec(message)?.[1];
  return word && !tableNouns(dialogue).includes(stem(word.toLowerCase())) ? word : undefined;
}

/** The reading that a message may follow up. After an unanswered question, only a rewording of that question has one. */
export function readingBefore(message: string, dialogue: Dialogue): JsonObject | undefined {
  const { unanswered, reading } = dialogue.memo;
  if (unanswered === undefined) return reading;
  const shared = terms(message).filter((term) => terms(unanswered).includes(term));
  if (pointerIn(message, dialogue) === undefined) return shared.length > 0 ? reading : undefined;
  // Here "those" could mean the rows that the unanswered question asked for, unless that question said "those" too.
  const wasFollowUp = pointerIn(unanswered, dialogue) !== undefined || isFragment(unanswered);
  const nouns = tableNouns(dialogue);
  return wasFollowUp && shared.some((term) => !nouns.includes(term) && term !== "one") ? reading : undefined;
}

/** Declines a message that refers to rows which were never shown, so that it is not answered without its reference. */
export function declineLostReference(message: string, dialogue: Dialogue): Outcome | undefined {
  const pointer = pointerIn(message, dialogue) ?? ellipsisIn(message, dialogue);
  if (pointer === undefined || readingBefore(message, dialogue)) return undefined;
  const isAfterDecline = dialogue.memo.unanswered !== undefined;
  if (!isAfterDecline && !/\bof (?:them|those|these)\b(?! (?:who|that|with)\b)/i.test(message)) return undefined;
  const why = isAfterDecline ? "Your last question got no answer, so " : "";
  const shown = dialogue.selections.findLast(({ restrictsTo, values }) => !restrictsTo && values.length > 0);
  const example = shown ? `, such as ${quoted(`the ${shown.name}`)}` : "";
  const text = `${why}I cannot tell what ${quoted(pointer)} refers to. Please ask again and name them${example}.`;
  return { kind: "decline", text, error: { code: "no_plan", message: text } };
}
