import type { PeriodUnit } from "../reading.ts";

/** The days from one ISO day up to, and not including, another. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

const MONTHS_IN = { month: 1, quarter: 3, year: 12 } as const;

export function isoDay(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

const partsOfDay = (day: string): [number, number, number] => day.split("-").map(Number) as [number, number, number];

/** Shifts a day by some units. A month after 31 January is the last day of February. */
export function shift(day: string, count: number, unit: PeriodUnit): string {
  const [year, month, date] = partsOfDay(day);
  if (unit === "day" || unit === "week") return isoDay(year, month, date + count * (unit === "week" ? 7 : 1));
  const target = month + count * MONTHS_IN[unit];
  return [isoDay(year, target, date), isoDay(year, target + 1, 0)].sort()[0] as string;
}

/** The calendar period that a day is in. Weeks begin on Monday. */
export function periodAround(day: string, unit: PeriodUnit): Period {
  const [year, month] = partsOfDay(day);
  const from =
    unit === "day" || unit === "week"
      ? shift(day, unit === "week" ? -((new Date(day).getUTCDay() + 6) % 7) : 0, "day")
      : isoDay(year, month - ((month - 1) % MONTHS_IN[unit]), 1);
  return { from, to: shift(from, 1, unit) };
}
