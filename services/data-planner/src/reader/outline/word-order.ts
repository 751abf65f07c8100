/** Many function words have several meanings. These rules say where each meaning is possible. */

import { type Token, wordClass } from "@weir/search";
import type { Kind, Placed } from "../grammar/phrase.ts";
import { isParticiple } from "../link/word-forms.ts";

/** Phrases that only connect others. */
export const CONNECTIVES: readonly Kind[] = ["of", "preposition", "auxiliary", "verb", "stative", "pronoun", "now"];
/** Phrases that may come before anything is asked. */
const OPENERS: readonly Kind[] = [
  "again",
  "only",
  "also",
  "and",
  "but",
  "request",
  "stop",
  "overall",
  "newTopic",
  "now",
  "pronoun",
];

export const isNominal = (phrase: Placed | undefined): boolean =>
  phrase !== undefined && ["table", "column", "test", "measure", "period"].includes(phrase.kind);

/** A phrase among its neighbours, with fillers left out. */
interface Position {
  readonly phrase: Placed;
  readonly word: string;
  /** The words of the tokens on either side. */
  readonly wordBefore: string;
  readonly wordAfter: string;
  readonly before: readonly Placed[];
  readonly after: readonly Placed[];
}

const endsClause = (phrase: Placed | undefined): boolean => !phrase || phrase.kind === "stop" || phrase.kind === "and";
const opensClause = ({ before }: Position): boolean =>
  before.slice(before.findLastIndex(endsClause) + 1).every(({ kind }) => OPENERS.includes(kind));
const says = ({ before, after }: Position, ...kinds: Kind[]): boolean =>
  [...before, ...after].some(({ kind }) => kinds.includes(kind));

/** A relative "that" follows a noun. Any other points back. */
function isRelative({ before, after: [next], phrase }: Position): boolean {
  const last = before.at(-1);
  const hasClause = ["auxiliary", "now"].includes(next?.kind ?? "") && (last?.kind === "time" || isNominal(last));
  return (
    !endsClause(next) && (hasClause || last?.kind === "pronoun" || (isNominal(last) && last?.end === phrase.start))
  );
}

function isAdjective({ phrase, wordBefore, before, after: [next] }: Position): boolean {
  const opens =
    /^(?:the|all|any|our|no|many|of)$/.test(wordBefore) || before.every(({ kind }) => OPENERS.includes(kind));
  return opens && isNominal(next) && next?.start === phrase.end;
}

const standsAsNoun = ({ word, wordBefore }: Position): boolean =>
  !isParticiple(word) &&
  /^(?:the|a|an|our|their|its|average|total|many|per|each|by|of|top|most|no)$/.test(wordBefore) &&
  !/^(?:have|has|had)$|ing$/.test(word);

/** Whether a verb such as "sent" has a subject that did it, or something after it to relate to. */
function relates(position: Position): boolean {
  const { word, wordBefore, before, after } = position;
  const rest = after.slice(0, after.findIndex(({ kind }) => kind === "stop") >>> 0);
  const isActive =
    !/^(?:is|are|was|were|be|been|being|not|still|get|got)$/.test(wordBefore) &&
    before.some(({ kind }) => kind === "auxiliary" || kind === "verb");
  const hasObject = rest.some(({ kind }) => !CONNECTIVES.includes(kind) && kind !== "and");
  if (word === "open" && !(isActive && before.some(({ kind }) => kind === "auxiliary"))) return false;
  return (
    isActive ||
    hasObject ||
    /^(?:we|they)$/.test(wordBefore) ||
    says(position, "when", "superlative", "bound") ||
    before.filter(({ kind }) => kind === "table").length > 1
  );
}

function isPreposition(position: Position): boolean {
  const {
    word,
    wordBefore,
    before,
    after: [next],
  } = position;
  if (word === "that") return isRelative(position);
  if (word === "about") return !/^(?:what|how)$/.test(wordBefore);
  if (word === "where") return before.some(isNominal);
  // In "which boats are in?" and "who with?", the word has no object, and so a meaning of its own.
  const isStranded =
    position.after.every(({ kind }) => kind === "now" || kind === "stop") &&
    !wordClass(position.wordAfter)?.match(/person|article/) &&
    before.filter(isNominal).length < 2;
  if (isStranded && /^(?:in|with)$/.test(word) && !before.some(({ kind }) => kind === "test" || kind === "pronoun"))
    return false;
  // "With their phones" adds columns to the last answer.
  if (word === "with") return before.length > 0 || next?.kind !== "pronoun";
  // "What is on order 7?" asks for its contents.
  const asksForContents =
    before.length === 2 &&
    before[0]?.kind === "request" &&
    ((next?.kind === "test" && next.form === "noun") || next?.kind === "pronoun");
  return !(asksForContents && /^[io]n$/.test(word));
}

/** In "8 or more casks", the number counts casks, and is no amount of money. */
function countsNext({ phrase, after: [next] }: Position): boolean {
  const isBare = phrase.kind === "amount" && phrase.range.tests.every(({ unit }) => !unit);
  const isValue =
    next?.kind === "test" && next.condition.kind === "is" && !next.condition.field.words.includes("currency");
  return isBare && isValue && next.start === phrase.end;
}

const RULES: Readonly<Partial<Record<Kind, (position: Position) => boolean>>> = {
  unplaced: () => false,
  preposition: isPreposition,
  // In "the phone numbers of members", nothing is counted.
  count: ({ word, before, phrase }) =>
    !(word.startsWith("number") && before.at(-1)?.kind === "column" && before.at(-1)?.end === phrase.start),
  // "To be paid" says that something has not happened yet, which no reading expresses.
  auxiliary: ({ word, wordBefore }) => word !== "be" || wordBefore !== "to",
  amount: (position) => !countsNext(position),
  pronoun: (position) => position.word !== "that" || !isRelative(position),
  // In mid-sentence, "report" or "return" is more likely a verb about the data than a request.
  request: (position) =>
    position.word === "what" ||
    ((!/^(?:the|we|they)$/.test(position.wordBefore) || position.word.endsWith("need")) &&
      (opensClause(position) ||
        (/^(?:show|list|find|give|tell)$/.test(position.word) && isNominal(position.before.at(-1))))),
  verb: (position) =>
    (!isAdjective(position) || /^(?:have|has|had|recorded|listed|got)$/.test(position.word)) &&
    !(/^(?:see|get|give|need|runs?)$/.test(position.word) && opensClause(position)) &&
    !standsAsNoun(position) &&
    !(position.before.at(-1)?.kind === "and" && position.after.every(endsClause)),
  stative: (position) =>
    !isAdjective(position) &&
    !(
      position.before.length === 0 ||
      position.wordBefore === "'s" ||
      (position.wordBefore === "last" && position.after.length === 0)
    ) &&
    !standsAsNoun(position) &&
    relates(position) &&
    !(position.before.at(-1)?.kind === "and" && position.word.endsWith("s")),
  again: (position) => opensClause(position) || /^(?:instead|rather|again)$/.test(position.word),
  only: (position) =>
    opensClause(position) ||
    endsClause(position.after[0]) ||
    (["time", "of"].includes(position.after[0]?.kind ?? "") && !position.before.some(({ kind }) => kind === "table")),
  more: opensClause,
  new: (position) => says(position, "time", "period"),
  rate: ({ before }) => isNominal(before.at(-1)),
  number: (position) =>
    position.word !== "one" && position.before.at(-1)?.kind !== "superlative" && !says(position, "number", "position"),
  or: ({ before, after }) =>
    before.some(isNominal) || before.some(({ kind }) => kind === "time") ? after.length > 0 : false,
  // "Order them by fee" does not start with a noun.
  table: ({ before, after, word }) =>
    !(before.length === 0 && after[0]?.kind === "pronoun" && wordClass(word) === undefined && after[1]?.kind === "by"),
};

/** The phrases that cannot mean, where they stand, what they were parsed as. */
export function misplacedIn(phrases: readonly Placed[], tokens: readonly Token[]): Placed[] {
  return phrases.filter((phrase, at) => {
    const rule = RULES[phrase.kind];
    const [word = "", wordBefore = "", wordAfter = ""] = [phrase.start, phrase.start - 1, phrase.end].map(
      (index) => tokens[index]?.word,
    );
    return (
      rule !== undefined &&
      !rule({ phrase, word, wordBefore, wordAfter, before: phrases.slice(0, at), after: phrases.slice(at + 1) })
    );
  });
}
