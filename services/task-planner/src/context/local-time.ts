import { Recent } from "@weir/core";

export interface LocalTime {
  /** The instant, as ISO 8601 in UTC. */
  readonly instant: string;
  readonly timeZone: string;
  /** The local date, as YYYY-MM-DD. */
  readonly day: string;
  /** For a prompt: "Thursday 2026-12-31, 09:30". */
  readonly text: string;
}

const MAX_CACHED_ZONES = 64;
const formats = new Recent<Intl.DateTimeFormat>(MAX_CACHED_ZONES);

/** The time `now` in a time zone. If `now` is a bare date, it means that day in the zone. */
export function localTime(now: string, timeZone: string): LocalTime {
  const isDate = !now.includes("T");
  const noon = new Date(isDate ? `${now}T12:00:00Z` : now);
  const instant = isDate ? new Date(2 * noon.getTime() - Date.parse(`${wallClock(noon, timeZone).iso}:00Z`)) : noon;
  const { weekday, iso } = wallClock(instant, timeZone);
  return {
    instant: instant.toISOString(),
    timeZone,
    day: iso.slice(0, iso.indexOf("T")),
    text: `${weekday} ${isDate ? now : iso.replace("T", ", ")}`,
  };
}

function wallClock(instant: Date, timeZone: string): { weekday: string; iso: string } {
  const digits = { month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit" } as const;
  const format = formats.get(
    timeZone,
    () => new Intl.DateTimeFormat("en", { timeZone, weekday: "long", year: "numeric", hourCycle: "h23", ...digits }),
  );
  const parts = Object.fromEntries(format.formatToParts(instant).map(({ type, value }) => [type, value]));
  return {
    weekday: String(parts.weekday),
    iso: `${parts.year}-${parts.month}-${parts.day}T${parts.hour}:${parts.minute}`,
  };
}
