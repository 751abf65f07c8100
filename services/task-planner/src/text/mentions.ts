import { isStopWord, splitWords } from "@weir/search";
import { QUOTATION, type Stretch } from "./clauses.ts";

export type MentionKind =
  "quote" | "url" | "email" | "date" | "time" | "code" | "number" | "language" | "name" | "phrase";

/** Something in a request that could be the value of an input. */
export interface Mention extends Stretch {
  readonly kind: MentionKind;
  /** The few words on either side, nearest first. */
  readonly before: readonly string[];
  readonly after: readonly string[];
}

const CONTEXT_WORDS = 4;
const CONTEXT_LENGTH = 60;
const MAX_MENTIONS = 200;

const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?\\b";
const DATE = [
  "\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d)?Z?)?",
  "\\d{1,2}/\\d{1,2}/\\d{2,4}",
  `(?:${MONTH}\\.? ${DAY}|${DAY} (?:of )?${MONTH})(?:,? \\d{4})?`,
  "(?:[Tt]oday|[Tt]omorrow|[Yy]esterday|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\\b",
];
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const CAPITALISED = "\\p{Lu}[\\p{L}\\p{M}\\p{N}&-]*";

/** In the order in which they claim text. */
const PATTERNS: readonly (readonly [MentionKind, RegExp])[] = [
  ["quote", QUOTATION],
  ["url", /\bhttps?:\/\/\S*[^\s.,;!?)]/g],
  ["email", /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g],
  ["date", new RegExp(`\\b(?:${DATE.join("|")})`, "g")],
  ["time", /\b\d{1,2}(?::\d\d)? ?[ap]\.?m\b\.?|\b\d{1,2}:\d\d\b/gi],
  ["code", /(?<![\w-])(?:[A-Za-z][A-Za-z_-]*\d[\w-]*|\+?\d+(?:-\d+){2,}|[\w/-]+\.[a-z]{2,4}\b)/g],
  ["number", new RegExp(`(?<![\\w.])-?\\d+(?:,\\d{3})*(?:\\.\\d+)?|\\b(?:${NUMBER_WORDS.slice(2).join("|")})\\b`, "g")],
  ["name", new RegExp(`(?<![\\p{L}])(?<!^|[.?!] )${CAPITALISED}(?: (?:(?:of|the|de|van) )*${CAPITALISED})*`, "gu")],
  ["phrase", /[\p{L}\p{M}]+(?:[-'’][\p{L}]+)*/gu],
];

/** Words that stand where a value would, and name none. */
const PLACEHOLDER = /^(?:(?:some|any|every)(?:one|body|thing|where)|him|want|need|like|help|give|tell|show|get|find)$/;

/**
 * The values that a request mentions, in order. `isOwn` marks the words that only say what is to be done.
 *
 * @example findMentions("Greet Ada in French", (word) => word === "greet"); // the name Ada and the language French
 */
export function findMentions(request: string, isOwn: (word: string) => boolean): Mention[] {
  const found: (Stretch & { readonly kind: MentionKind })[] = [];
  let rest = request;
  for (const [kind, pattern] of PATTERNS) {
    rest = rest.replace(pattern, (whole: string, ...groups: unknown[]) => {
      const start = groups.find((group) => typeof group === "number") as number;
      const text = kind === "quote" ? whole.slice(1, -1) : whole;
      const words = splitWords(text);
      const isEmpty = words.every((word) => isStopWord(word) || PLACEHOLDER.test(word) || isOwn(word));
      if (kind === "phrase" ? isEmpty : kind === "name" && text === "I") return whole;
      const last = found.at(-1);
      const end = start + whole.length;
      if (kind === "phrase" && last?.kind === kind && request.slice(last.end, start) === " " && !languageCode(text)) {
        found[found.length - 1] = { ...last, text: request.slice(last.start, end), end };
      } else {
        const isLanguage = (kind === "name" || kind === "phrase") && languageCode(text) !== undefined;
        found.push({ kind: isLanguage ? "language" : kind, text, start, end });
      }
      return "\0".repeat(whole.length);
    });
  }
  return found
    .slice(0, MAX_MENTIONS)
    .sort((a, b) => a.start - b.start)
    .map((mention) => ({
      ...mention,
      before: splitWords(request.slice(Math.max(0, mention.start - CONTEXT_LENGTH), mention.start))
        .reverse()
        .slice(0, CONTEXT_WORDS),
      after: splitWords(request.slice(mention.end, mention.end + CONTEXT_LENGTH)).slice(0, CONTEXT_WORDS),
    }));
}

export function numberOf(text: string): number {
  return NUMBER_WORDS.includes(text) ? NUMBER_WORDS.indexOf(text) : Number(text.replaceAll(",", ""));
}

let languageCodes: Map<string, string> | undefined;

/** The ISO 639-1 code of a language's English name, from the runtime's own locale data. */
export function languageCode(name: string): string | undefined {
  if (!languageCodes) {
    const names = new Intl.DisplayNames(["en"], { type: "language", fallback: "none" });
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const codes = Intl.DateTimeFormat.supportedLocalesOf(letters.flatMap((a) => letters.map((b) => a + b)));
    languageCodes = new Map(codes.map((code) => [names.of(code)?.toLowerCase() ?? code, code]));
  }
  return languageCodes.get(name.toLowerCase());
}
