import type { Json } from "@weir/core";

const COUNT = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const CENTS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const SMALL = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

export const count = (value: number): string => COUNT.format(value);
export const plural = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const moment = (at: number | string): string =>
  Number.isNaN(new Date(at).getTime()) ? "–" : MOMENT.format(new Date(at));
/** The instant at which a day, such as "2026-01-31", begins in the user's time zone. */
export const startOfDay = (day: string): string => new Date(`${day}T00:00`).toISOString();
export const clock = (at: number): string => CLOCK.format(at);

/** Formats dollars. A small amount keeps three significant digits, since a call can cost far less than a cent. */
export function usd(amount: number): string {
  const inCents = amount === 0 || amount >= 0.1 || Number(amount.toFixed(2)) === Number(amount.toPrecision(3));
  return (inCents ? CENTS : SMALL).format(amount);
}

export function duration(ms: number): string {
  if (ms < 1_000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1_000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${(ms / 60_000).toFixed(1)} min` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** @example titleOf("job-search"); // "Job search" */
export function titleOf(name: string): string {
  const words = name.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`);
  return words.replace(/[-_]+/g, " ").replace(/^./, (first) => first.toUpperCase());
}

/** A value on one short line. */
export function preview(value: Json | undefined, length = 160): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value) ?? "");
  return text.length > length ? `${text.slice(0, length)}…` : text;
}
