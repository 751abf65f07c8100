import { datesIn, isSameDay, type WrittenDate } from "./written-dates.ts";

const NUMERAL = /\d{1,3}(?:[,.'’ \u00a0\u202f]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)?/g;
const PLAIN_NUMERAL = /\d+(?:\.\d+)?/g;
/** An id with a prefix, such as `TRK-657385` or `W2378156`. */
const CODE = /\p{L}+[-_]?\d{3,}(?![\d.,]\d)/gu;
/** Matches a Markdown list's number, which is not a figure to check. */
const LIST_MARKER = /^\s*\d{1,3}[.)](?:\s|$)/;
const CLOCK_TIME = /(?<![\d:])(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?(?!\d)/g;
const CURRENCY = { before: /(?:\p{Sc}|\b[A-Z]{3})\s?$/u, after: /^\s?(?:\p{Sc}|[A-Z]{3}\b)/u };
/** Matches integers too long for a double to hold exactly. */
const LONG_INTEGER = /^\d{16,}$/;

/** The suffixes that scale a numeral, each with its multiplier. */
const SCALES: readonly (readonly [RegExp, number])[] = [
  [/^\s?(?:%|per ?cent|pro[zc]ent|po[ru]r? ?c[ie])/i, 0.01],
  [/^\s?(?:k\b|thousand|tausend|mil\b)/i, 1e3],
  [/^\s?(?:m\b|mio\b|mill?i[oó]n|mill[oó]n)/i, 1e6],
  [/^\s?(?:bn?\b|mrd\b|billion|milliard)/i, 1e9],
];

interface Amount {
  readonly value: number;
  /** Half of the last written digit: a figure this near rounds to the value. */
  readonly tolerance: number;
}

/** The numbers, dates and ids of the texts that a reply may draw on. Texts are read only once a reply has a figure. */
export class KnownFigures {
  readonly #unread: string[] = [];
  readonly #numbers = new Set<number>();
  /**
   * The dates in the texts. They are kept apart, so that a date's digits do not count as evidence for another figure.
   */
  readonly #dates: WrittenDate[] = [];
  readonly #times = new Set<string>();
  #text = "";

  add(...texts: readonly string[]): void {
    this.#unread.push(...texts);
  }

  /** The figures of a sentence that none of the texts holds, as they are written. Rounding is allowed. */
  unknownIn(sentence: string): string[] {
    const text = withAsciiDigits(sentence).replace(LIST_MARKER, "");
    if (!/\d/.test(text)) return [];
    for (const unread of this.#unread.splice(0)) this.#read(withAsciiDigits(unread));
    const { dates, times, rest } = momentsIn(text);
    const numerals = [...rest.matchAll(NUMERAL)];
    const dateParts = this.#datePartsFor(dates.length > 0, new Set(numerals.map(([numeral]) => Number(numeral))));
    const isKnownNumeral = ({ 0: numeral, index }: RegExpExecArray): boolean =>
      dateParts.has(Number(numeral)) ||
      this.#hasYear(numeral, rest.slice(0, index), rest.slice(index + numeral.length)) ||
      this.#hasNumeral(numeral, rest.slice(index + numeral.length)) ||
      (numeral.includes(" ") && numeral.split(" ").every((part) => this.#hasNumeral(part, "")));
    const unknown = [
      ...dates.filter((date) => !this.#dates.some((known) => isSameDay(date, known))).map((date) => date.text),
      ...times.filter(({ key }) => !this.#times.has(key)).map((time) => time.text),
      ...(rest.match(CODE) ?? []).filter((code) => !this.#hasCode(code)),
      ...numerals.filter((numeral) => !isKnownNumeral(numeral)).map(([numeral]) => numeral),
    ];
    return [...new Set(unknown)];
  }

  #read(text: string): void {
    this.#text += `\n${text.toLowerCase()}`;
    const { dates, times, rest } = momentsIn(text);
    for (const date of dates) this.#dates.push(date);
    for (const { key } of times) this.#times.add(key);
    for (const numeral of rest.match(PLAIN_NUMERAL) ?? []) this.#numbers.add(Number(numeral));
    for (const { 0: numeral, index } of rest.matchAll(NUMERAL)) {
      for (const { value } of amountsOf(numeral, rest.slice(index + numeral.length, index + numeral.length + 12)))
        this.#numbers.add(value);
    }
  }

  /** The days and months of known dates that a sentence may write separately, as in "1 to 30 November" or "10月29日". */
  #datePartsFor(namesMonth: boolean, written: ReadonlySet<number>): Set<number> {
    const days = this.#dates.flatMap(({ days }) => days);
    return new Set(
      days.flatMap(({ month, day }) => (written.has(month) && written.has(day) ? [month, day] : namesMonth ? day : [])),
    );
  }

  #hasYear(numeral: string, before: string, after: string): boolean {
    const isMoney = CURRENCY.before.test(before) || CURRENCY.after.test(after);
    return !isMoney && this.#dates.some(({ year }) => String(year) === numeral);
  }

  #hasCode(code: string): boolean {
    // A prefix with no separator may be a currency: EUR500.
    return this.#text.includes(code.toLowerCase()) || /^[A-Z]{3}\d+$/.test(code);
  }

  #hasNumeral(numeral: string, after: string): boolean {
    if (LONG_INTEGER.test(numeral)) return this.#text.includes(numeral);
    return amountsOf(numeral, after).some(({ value, tolerance }) => {
      for (const known of this.#numbers) if (Math.abs(known - value) <= tolerance * (1 + 1e-9)) return true;
      return false;
    });
  }
}

/** The dates and times of a text, and the text without them. A time has the same key on a clock of 12 hours as on one of 24. */
function momentsIn(text: string): { dates: WrittenDate[]; times: { text: string; key: string }[]; rest: string } {
  const { dates, rest } = datesIn(text);
  const times = [...rest.matchAll(CLOCK_TIME)].map(([time, hour, minute]) => ({
    text: time,
    key: `${Number(hour) % 12}:${minute}`,
  }));
  return { dates, times, rest: rest.replace(CLOCK_TIME, " ") };
}

/** What a numeral can mean: with a decimal point or a decimal comma, and with the scale that follows it or without. */
function amountsOf(numeral: string, after: string): Amount[] {
  const scales = [1, ...SCALES.flatMap(([suffix, scale]) => (suffix.test(after) ? scale : []))];
  return [".", ","].flatMap((decimalMark) => {
    const [whole = "", decimals = "", ...more] = numeral.split(decimalMark);
    if (more.length > 0 || /\D/.test(decimals) || !/^(?:\d+|[1-9]\d{0,2}(?:\D\d{3})+)$/.test(whole)) return [];
    // Do not read "2,500" as the decimal 2.5.
    if (/^[1-9]\d{0,2}$/.test(whole) && /^\d\d0$/.test(decimals)) return [];
    const value = Number(`${whole.replace(/\D/g, "")}.${decimals}`);
    return scales.map((scale) => ({ value: value * scale, tolerance: (scale * 10 ** -decimals.length) / 2 }));
  });
}

/** Converts any script's digits to ASCII. Unicode keeps each script's ten digits in a row, from zero. */
function withAsciiDigits(text: string): string {
  return text.replace(/(?!\d)\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0) as number;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });
}
