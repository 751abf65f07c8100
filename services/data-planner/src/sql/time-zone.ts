import { WeirError } from "@weir/core";

/** The moment that "today" counts from, and the zone in which days begin. */
export interface Clock {
  readonly now: Date;
  readonly timeZone: string;
}

const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  try {
    const key = timeZone.toLowerCase();
    const format = formats.get(key) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    formats.set(key, format);
    return format;
  } catch {
    throw new WeirError("invalid_input", `"${timeZone}" is no time zone. Give an IANA name, such as Europe/Berlin.`);
  }
}

function offsetMs(instantMs: number, timeZone: string): number {
  if (timeZone === "UTC") return 0;
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(formatIn(timeZone).format(instantMs)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}

const withoutOffset = (ms: number): string => new Date(ms).toISOString().replace(/(?:\.000)?Z$/, "");

/** The local time in the clock's zone, as `2024-03-09T14:30:00`. */
export function localTime({ now, timeZone }: Clock): string {
  return withoutOffset(now.getTime() + offsetMs(now.getTime(), timeZone));
}

/** Converts a local time in this zone to UTC. Neither is written with an offset. */
export function utcTime(local: string, timeZone: string): string {
  const asUtc = Date.parse(`${local}Z`);
  if (timeZone === "UTC" || Number.isNaN(asUtc)) return local;
  return withoutOffset(asUtc - offsetMs(asUtc - offsetMs(asUtc, timeZone), timeZone));
}
