import { foldAccents } from "../words.ts";

/** A part of a text, with its offsets there. */
export interface Span {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

export type TokenKind =
  | "word"
  /** The `'s` of "Ada's", or the apostrophe of "customers'". */
  | "possessive"
  /** 7, -3, 1,200.50, 160k, 1.5 million, twelve. */
  | "number"
  /** 20%, 20 percent. */
  | "percent"
  /** 2nd, second. */
  | "ordinal"
  /** #2441. */
  | "id"
  /** TRK-123456, B12, 555-010-9999, notes.txt. */
  | "code"
  /** 2026-03-01, with or without a time, and 1/3/2026. A date in words is several tokens. */
  | "date"
  | "time"
  | "email"
  | "url"
  | "quote"
  /** A sign that means something: a comparison, a currency, an operator, an emoji. */
  | "symbol"
  | "punctuation";

export interface Token extends Span {
  readonly kind: TokenKind;
  /** In lower case and without accents. A contraction is spelled out, so "won't" gives "will" and "not". */
  readonly word: string;
  /**
   * For a number, percent, ordinal or id: its exact decimal digits, such as "160000" for 160k. They are text so that no
   * digit of a long id is lost. For a quote: what stands between the marks.
   */
  readonly value?: string;
}

const CARDINALS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen twenty`.split(/\s+/);
const ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const POWERS: Readonly<Record<string, number>> = { k: 3, thousand: 3, m: 6, million: 6, bn: 9, billion: 9 };

const END = String.raw`(?![\p{L}\p{N}])`;
const DIGITS = String.raw`(?:(?<![\p{L}\p{N}%)])-)?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+)`;
const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const LETTERS = String.raw`(?:(?!${IDEOGRAPH})[\p{L}\p{M}])+`;

/** The first that matches at a position takes it. Repeats are bounded wherever a failed match would be tried again. */
const PATTERNS: readonly (readonly [TokenKind, string])[] = [
  ["quote", String.raw`"[^"]{1,2000}"|“[^”]{1,2000}”|(?<![\p{L}\p{N}])['‘]\S.{0,2000}?['’]${END}`],
  ["url", String.raw`https?://\S*[^\s.,;!?)]`],
  ["email", String.raw`[\p{L}\p{N}][\p{L}\p{N}_.+-]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+`],
  ["date", String.raw`(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?Z?)?|\d{1,2}/\d{1,2}/\d{2,4})${END}`],
  ["time", String.raw`\d{1,2}(?::\d\d)? ?[ap](?:m|\.m\.?)${END}|\d{1,2}:\d\d(?::\d\d)?${END}`],
  ["id", String.raw`#\d+${END}`],
  ["percent", `${DIGITS} ?(?:%|per ?cent${END})`],
  ["ordinal", String.raw`\d+(?:st|nd|rd|th)${END}`],
  ["code", String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\+?\d+(?:-\d+){2,}|\d+(?:\.\d+){2,}`],
  [
    "code",
    String.raw`[a-z][\w/-]{1,200}\.[a-z][a-z\d]{1,3}${END}|[a-z][a-z_-]{0,40}\d(?:[\w-]*[a-z\d])?|\d+[a-z]+\d\w*`,
  ],
  ["number", String.raw`${DIGITS}(?:(?:k|bn| (?:thousand|million|billion))${END}|(?<=[$€£][\d.,]{1,20})m${END})?`],
  ["word", String.raw`${IDEOGRAPH}|${LETTERS}(?:['’]${LETTERS})*(?:\+\+|#(?!\d))?`],
  ["possessive", String.raw`(?<=s)['’]|(?<=[\p{N}.])['’]s${END}`],
  ["punctuation", String.raw`[.,;:?()\[\]{}"“”'‘’…—–。？！，\n]|!(?!=)|(?<=\s)-(?=\s)`],
  ["symbol", String.raw`[<>!]=|<>|(?<=\d)-(?=\d)|[^\s_-]`],
];
const TOKEN = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern})`).join("|"), "giu");

/** People often leave the apostrophe out, so these need none. */
const NEGATED = /^(do|does|did|is|are|was|were|has|have|had|could|would|should|ca|wo)n['’]?t$|^(can)not$/;
const WITH_IS = /^(what|who|where|when|how|why|that|there|here)['’]?s$|^(it|he|she)['’]s$/;
const CLITIC = /^(.+)['’](s|m|re|ve|ll|d)$|^(we|they|you)(ve)$/;
const SPELLED_OUT: Readonly<Record<string, string>> = {
  ca: "can",
  wo: "will",
  m: "am",
  re: "are",
  ve: "have",
  ll: "will",
  d: "would",
};

/**
 * The tokens of an English text, in order. Only spaces, and the hyphens and underscores that join words, belong to none.
 *
 * @example tokenize("Ada's order #12").map(({ kind }) => kind) // ["word", "possessive", "word", "id"]
 */
export function tokenize(text: string): Token[] {
  return [...text.matchAll(TOKEN)].flatMap((match): Token[] => {
    const [kind] = PATTERNS.find((_, i) => match[i + 1] !== undefined) as (typeof PATTERNS)[number];
    const [found, start] = [match[0], match.index];
    const token = { kind, text: found, start, end: start + found.length, word: foldAccents(found).toLowerCase() };
    if (kind === "word") return readWord(token);
    if (kind === "quote") return [{ ...token, value: found.slice(1, -1) }];
    if (kind === "id" || kind === "ordinal") return [{ ...token, value: found.replace(/\D/g, "") }];
    return [kind === "number" || kind === "percent" ? { ...token, value: exactDigits(token.word) } : token];
  });
}

function readWord(token: Token): Token[] {
  const { word } = token;
  // "One" is a pronoun as often as a number, so it stays a word, with a value.
  if (word === "one") return [{ ...token, value: "1" }];
  if (CARDINALS.includes(word)) return [{ ...token, kind: "number", value: String(CARDINALS.indexOf(word)) }];
  if (ORDINALS.includes(word)) return [{ ...token, kind: "ordinal", value: String(ORDINALS.indexOf(word)) }];
  const negated = NEGATED.exec(word);
  if (negated) return splitWord(token, negated[1] ?? (negated[2] as string), "not");
  const withIs = WITH_IS.exec(word);
  if (withIs) return splitWord(token, withIs[1] ?? (withIs[2] as string), "is");
  const [head, clitic] = CLITIC.exec(word)?.slice(1).filter(Boolean) ?? [];
  if (head === undefined || clitic === undefined) return [token];
  return splitWord(token, head, SPELLED_OUT[clitic] ?? (head === "let" ? "us" : "'s"));
}

function splitWord({ text, start, end, word }: Token, head: string, tail: string): Token[] {
  // The tail is ASCII, so its length is the same before and after accents are folded.
  const cut = text.length - (word.length - head.length);
  const first = tail === "not" ? (SPELLED_OUT[head] ?? head) : head;
  return [
    { kind: "word", text: text.slice(0, cut), start, end: start + cut, word: first },
    { kind: tail === "'s" ? "possessive" : "word", text: text.slice(cut), start: start + cut, end, word: tail },
  ];
}

/** Moves the decimal point in the text, since a float would round. */
function exactDigits(word: string): string {
  const [, sign = "", whole = "", fraction = "", unit = ""] =
    /^(-?)(\d*)\.?(\d*) ?(.*)$/.exec(word.replaceAll(",", "")) ?? [];
  const power = POWERS[unit] ?? 0;
  const shifted = whole + fraction.slice(0, power).padEnd(power, "0");
  const rest = fraction.slice(power);
  return `${sign}${power > 0 ? BigInt(shifted) : shifted || "0"}${rest && `.${rest}`}`;
}
