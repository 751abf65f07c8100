import { type Span, splitWords, type Token, tokenize, type WordClass, wordClass } from "@weir/search";
import { currencyCode, languageCode } from "./locale-names.ts";

export type MentionKind =
  | ("quote" | "url" | "email" | "date" | "time" | "code" | "number" | "percent")
  | ("currency" | "language" | "name" | "phrase");

/** Something in a request that could be the value of an input. A quotation's `text` is without its marks. */
export interface Mention extends Span {
  readonly kind: MentionKind;
  /** A number's exact digits, or a currency's code. */
  readonly value?: string;
  /** The few words on either side, nearest first. */
  readonly before: readonly string[];
  readonly after: readonly string[];
}

const CONTEXT_WORDS = 4;
const CONTEXT_LENGTH = 60;
const MAX_MENTIONS = 200;

const MONTH = /^(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$/i;
const DAY_OF_MONTH = /^\d{1,2}(?:st|nd|rd|th)?$/;
const NAMED_DAY = /^(?:today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day)$/;
const PERIOD = /^(?:week|weekend|month|quarter|year)$/;
const NAME_LINK = /^(?:of|the|de|van|&)$/;

/** Words that people add to any request, and that change nothing in it. */
const FILLER: ReadonlySet<string> = new Set(
  "now right currently ok okay hi hello hey thanks thank sorry check say saying help up out go ahead let quickly".split(
    " ",
  ),
);
/** Matches placeholder words such as "someone", which stand where a value would but name none. */
const PLACEHOLDER = /^(?:(?:some|any|every)(?:one|body|thing|where)|one|ones|half|twice|again|instead|latest|last)$/;

/** Function words that change nothing in what is asked. */
const NEUTRAL: ReadonlySet<WordClass | undefined> = new Set<WordClass>([
  ...(["article", "demonstrative", "person", "pronoun", "auxiliary", "modal"] as const),
  ...(["preposition", "conjunction", "courtesy", "request"] as const),
]);
/** Function words that do change the meaning: an alternative, a comparison, and the past tense. */
const MEANINGFUL = /^(?:or|than|was|were|did|had|been|should)$/;

export const isFiller = (word: string): boolean => FILLER.has(word);

/** Whether a request means the same without this token. */
export function isNeutral({ kind, word }: Token): boolean {
  if (kind === "punctuation" || kind === "possessive") return true;
  return kind === "word" && (isFiller(word) || (NEUTRAL.has(wordClass(word)) && !MEANINGFUL.test(word)));
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** What was found at a token, and how many tokens it takes. */
type Found = readonly [kind: MentionKind, length: number, value?: string];

/**
 * The values that a request mentions, in order. `isOwn` marks the words that only say what is to be done.
 *
 * @example findMentions("Greet Ada in French", (word) => word === "greet"); // the name Ada and the language French
 */
export function findMentions(request: string, isOwn: (word: string) => boolean): Mention[] {
  const tokens = tokenize(request);
  const mentions: Mention[] = [];
  for (let at = 0; at < tokens.length && mentions.length < MAX_MENTIONS; at++) {
    const [kind, length, value] = exactAt(tokens, at) ?? nameAt(tokens, at) ?? phraseAt(tokens, at, isOwn) ?? [];
    if (kind === undefined || length === undefined) continue;
    const [{ start }, { end }] = [tokens[at] as Token, tokens[at + length - 1] as Token];
    const text = kind === "quote" ? (value as string) : request.slice(start, end);
    const isLanguage = (kind === "name" || kind === "phrase") && languageCode(text) !== undefined;
    mentions.push({
      kind: isLanguage ? "language" : kind,
      text,
      start,
      end,
      value,
      before: splitWords(request.slice(Math.max(0, start - CONTEXT_LENGTH), start))
        .reverse()
        .slice(0, CONTEXT_WORDS),
      after: splitWords(request.slice(end, end + CONTEXT_LENGTH)).slice(0, CONTEXT_WORDS),
    });
    at += length - 1;
  }
  return mentions;
}

/** Finds a value at this token that is recognized by its form alone. */
function exactAt(tokens: readonly Token[], at: number): Found | undefined {
  const { kind, word, value } = tokens[at] as Token;
  const days = dateLength(tokens, at);
  if (days > 0) return ["date", days];
  if (kind === "word" || kind === "symbol") {
    const long = tokens[at + 1] && currencyCode(`${word} ${tokens[at + 1]?.word}`);
    const code = long ?? currencyCode(word);
    return code ? ["currency", long ? 2 : 1, code] : undefined;
  }
  if (kind === "ordinal" || kind === "possessive" || kind === "punctuation") return undefined;
  return [kind === "id" ? "number" : kind, 1, value];
}

/**
 * The number of tokens in a date in words that starts here: "tomorrow", "next week", "March 3rd", "3 of March, 2026".
 */
function dateLength(tokens: readonly Token[], at: number): number {
  const word = (offset: number): string => tokens[at + offset]?.word ?? "";
  if (NAMED_DAY.test(word(0))) return 1;
  if (/^(?:this|next|last)$/.test(word(0)) && (NAMED_DAY.test(word(1)) || PERIOD.test(word(1)))) return 2;
  const monthAt = word(1) === "of" ? 2 : 1;
  const isDayFirst = DAY_OF_MONTH.test(word(0)) && MONTH.test(word(monthAt));
  if (!isDayFirst && !(MONTH.test(word(0)) && DAY_OF_MONTH.test(word(1)))) return 0;
  const length = isDayFirst ? monthAt + 1 : 2;
  const yearAt = word(length) === "," ? length + 1 : length;
  return /^\d{4}$/.test(word(yearAt)) ? yearAt + 1 : length;
}

/** Capitalised words within a sentence: "Bank of America". */
function nameAt(tokens: readonly Token[], at: number): Found | undefined {
  const isPart = (i: number): boolean =>
    tokens[i]?.kind === "word" && /^(?!I$)\p{Lu}/u.test(tokens[i].text) && !exactAt(tokens, i);
  if (!isPart(at) || /^[.?!]?$/.test(tokens[at - 1]?.text ?? "")) return undefined;
  let end = at + 1;
  for (let next = end; isPart(next) || NAME_LINK.test(tokens[next]?.text ?? ""); next++) {
    if (isPart(next)) end = next + 1;
  }
  return ["name", end - at];
}

/** Finds a run of other words that could name something. The name of a language is always a mention by itself. */
function phraseAt(tokens: readonly Token[], at: number, isOwn: (word: string) => boolean): Found | undefined {
  const isPart = (i: number): boolean => {
    const { kind, word = "" } = tokens[i] ?? {};
    const isEmpty = wordClass(word) !== undefined || isFiller(word) || PLACEHOLDER.test(word) || isOwn(word);
    return kind === "word" && !isEmpty && !exactAt(tokens, i) && !nameAt(tokens, i);
  };
  if (!isPart(at)) return undefined;
  let end = at + 1;
  while (isPart(end) && !languageCode(tokens[end]?.word ?? "")) end++;
  return ["phrase", end - at];
}
