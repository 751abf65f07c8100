import type { Token } from "@weir/search";
import type { ParsedComponents } from "chrono-node";
import { isoDay, type Period, shift } from "./calendar.ts";
import type { Mention } from "./mention.ts";

/** A period, and its next occurrence where the words fit that too. */
export interface SaidPeriod extends Period {
  readonly next?: Period;
}

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
const NAMES_A_DAY = new RegExp(
  String.raw`(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day\b|days ago|tomorrow|\d[-/]\d|\b\d\d?(?:st|nd|rd|th)? (?:of )?${MONTH}|\b${MONTH}\.? (?:the )?\d\d?(?!\d)`,
  "i",
);

/** Single days and runs of days, in words or digits: "yesterday", "last Friday", "3 to 5 March". */
export async function findDays(
  question: string,
  tokens: readonly Token[],
  today: string,
): Promise<Mention<SaidPeriod>[]> {
  if (!NAMES_A_DAY.test(question)) return [];
  const { en } = await import("chrono-node");
  const results = en.casual.parse(question, { instant: new Date(`${today}T12:00:00Z`), timezone: 0 });
  return results.flatMap(({ index, text, start: first, end }) => {
    const last = end ?? first;
    const span = tokens.filter((token) => token.end > index && token.start < index + text.length);
    const isWholeDay = (day: ParsedComponents): boolean =>
      (day.isCertain("day") || day.isCertain("weekday")) && !day.isCertain("hour");
    const isDuration = /\bdays\b(?! ago)|week|month|year/i.test(text);
    if (!NAMES_A_DAY.test(text) || isDuration || ![first, last].every(isWholeDay) || span.some(isAmbiguous)) return [];
    const period = { from: dayOf(first), to: shift(dayOf(last), 1, "day") };
    const isWeekday = !end && /^(?:on )?[a-z]+day$/i.test(text) && !first.isCertain("day");
    // "On a Saturday" means every such day.
    if (isWeekday && /^(?:a|any|each|every)$/.test(tokens[tokens.indexOf(span[0] as Token) - 1]?.word ?? "")) return [];
    const repeats = isWeekday || (first.isCertain("day") && !first.isCertain("year"));
    const value = repeats ? latestOf(period, today, isWeekday ? "week" : "year") : period;
    const start = tokens.indexOf(span[0] as Token);
    const lead = /^(?:on|from)\b/i.test(text) ? 1 : 0;
    return [{ start: start + lead, end: start + span.length, value, guesses: [] }];
  });
}

/** Resolves a date with no year, or a weekday with no week, to its latest occurrence that has begun. */
export function latestOf({ from, to }: Period, today: string, cycle: "year" | "week" = "year"): SaidPeriod {
  const moved = (count: number): Period => ({ from: shift(from, count, cycle), to: shift(to, count, cycle) });
  const cycles = [1, 0, -1].find((count) => moved(count).from <= today) ?? 0;
  return { ...moved(cycles), next: moved(cycles).to <= today ? moved(cycles + 1) : undefined };
}

const dayOf = (day: ParsedComponents): string =>
  isoDay(day.get("year") ?? 0, day.get("month") ?? 1, day.get("day") ?? 1);

/** Whether a date's order of day and month is ambiguous: 3/4/2026 may be in March or in April. */
function isAmbiguous({ text }: Token): boolean {
  const [, a, b] = /^(\d+)\/(\d+)/.exec(text) ?? [];
  return Number(a) <= 12 && Number(b) <= 12 && Number(a) !== Number(b);
}
