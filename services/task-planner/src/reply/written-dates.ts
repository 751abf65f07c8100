/** The languages whose month names are recognized. A date in any other is still checked, by its numbers. */
const LANGUAGES = "en de fr es it pt nl pl sv da fi cs tr ru uk ro el".split(" ");

const ISO_DATE = /(?<!\d)(\d{4})-(\d\d)-(\d\d)(?!\d)/g;
const NUMERIC_DATE = /(?<![\d.])(\d\d?)[./](\d\d?)[./](\d{4})(?!\d)/g;
const DAY_THEN_MONTH =
  /(?<![\d.,])(\d\d?)(?:\.|st|nd|rd|th|er)? (?:of |de )?(\p{L}{3,})(?:\.?,? (?:de )?(\d{4})(?!\d))?/gu;
const MONTH_THEN_DAY = /(?<!\p{L})(\p{L}{3,})\.? (\d\d?)(?:st|nd|rd|th)?(?![\d.,]\d|\d)(?:,? (\d{4})(?!\d))?/gu;

export interface WrittenDate {
  readonly text: string;
  readonly year: number | undefined;
  /** The possible readings of the date: two if the order of day and month is ambiguous. */
  readonly days: readonly { readonly month: number; readonly day: number }[];
}

export function isSameDay(a: WrittenDate, b: WrittenDate): boolean {
  const isSameYear = a.year === undefined || b.year === undefined || a.year === b.year;
  return (
    isSameYear && a.days.some(({ month, day }) => b.days.some((other) => other.month === month && other.day === day))
  );
}

/** The dates of a text, and the text without them. */
export function datesIn(text: string): { dates: WrittenDate[]; rest: string } {
  const dates: WrittenDate[] = [];
  const take = (written: string, year: string | undefined, ...days: [unknown, string][]): string => {
    if (days.some(([month]) => month === undefined)) return written;
    dates.push({
      text: written,
      year: year === undefined ? undefined : Number(year),
      days: days.map(([month, day]) => ({ month: Number(month), day: Number(day) })),
    });
    return " ";
  };
  const rest = text
    .replace(ISO_DATE, (written, year, month, day) => take(written, year, [month, day]))
    .replace(NUMERIC_DATE, (written, a, b, year) => take(written, year, [a, b], [b, a]))
    .replace(DAY_THEN_MONTH, (written, day, name, year) => take(written, year, [monthOf(name), day]))
    .replace(MONTH_THEN_DAY, (written, name, day, year) => take(written, year, [monthOf(name), day]));
  return { dates, rest };
}

let months: ReadonlyMap<string, number> | undefined;

function monthOf(name: string): number | undefined {
  // In lower case these are everyday English words.
  if (name === "may" || name === "march") return undefined;
  months ??= new Map([...LANGUAGES.flatMap((language) => monthNames(language, "long")), ...monthNames("en", "short")]);
  return months.get(name.toLowerCase());
}

/** A language's month names, in the grammatical form that they take beside a day, with their numbers. */
function monthNames(language: string, month: "long" | "short"): [string, number][] {
  const format = new Intl.DateTimeFormat(language, { day: "numeric", month, timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, index) => {
    const name = format.formatToParts(Date.UTC(2000, index, 1)).find(({ type }) => type === "month")?.value ?? "";
    return [name.toLowerCase(), index + 1];
  });
}
