import { isServiceAddress } from "../service-tags.ts";
import type { RecordOf } from "./record.ts";

export const HOUR_MS = 60 * 60_000;

/** The times, agents and people in a session, so that an audit can skip the sessions that do not concern it. */
export interface Footprint {
  /** For each hour in which the session was active, the time of the latest record in it. In order. */
  readonly hours: number[];
  /** The agents that have fired. Weir's services are left out, since nearly every session uses them. */
  readonly agents: string[];
  /** Those who have answered a question or decided an approval. */
  readonly people: string[];
}

export const emptyFootprint = (): Footprint => ({ hours: [], agents: [], people: [] });

export function noteRecord({ hours, people }: Footprint, at: number, by: string | undefined): void {
  const start = at - (at % HOUR_MS);
  const index = hours.findLastIndex((time) => time < start) + 1;
  const latest = hours[index];
  if (latest !== undefined && latest < start + HOUR_MS) hours[index] = Math.max(latest, at);
  else hours.splice(index, 0, at);
  if (by !== undefined && !people.includes(by)) people.push(by);
}

export function noteAgent({ agents }: Footprint, agent: string): void {
  if (!agents.includes(agent) && !isServiceAddress(agent)) agents.push(agent);
}

/** Lines that were copied from another session are found by their own times, people and agents. */
export function noteAuditEntries(footprint: Footprint, entries: RecordOf<"audit">["entries"]): void {
  for (const { at, agent, user, by } of entries) {
    for (const person of [user, by]) noteRecord(footprint, Date.parse(at), person);
    noteAgent(footprint, agent);
  }
}
