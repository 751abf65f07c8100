import type { Entry, Log } from "@weir/streams";
import { vi } from "vitest";

/** Waits, generously, until the assertions pass. */
export function eventually<T>(assert: () => T | Promise<T>, timeout = 60_000): Promise<T> {
  return vi.waitFor(assert, { timeout, interval: 20 });
}

export async function readAll(
  log: Log,
  partition: number,
  more: { from?: number; to?: number; session?: string } = {},
) {
  const entries: Entry[] = [];
  for await (const page of log.read({ partition, from: 0, to: await log.end(partition), ...more }))
    entries.push(...page);
  return entries;
}

/** Follows a partition, and keeps what comes. */
export function watch(log: Log, partition: number, from = 0) {
  const entries: Entry[] = [];
  const errors: Error[] = [];
  const stop = log.follow({
    partition,
    from,
    onEntries: (page) => void entries.push(...page),
    onBroken: (error) => void errors.push(error),
  });
  return { entries, errors, stop };
}

/** Joins a group, and keeps every share that it is given. */
export async function joinAndWatch(log: Log, group: string) {
  const shares: (readonly number[])[] = [];
  const membership = await log.join({ group, onOwned: (owned) => void shares.push(owned) });
  return { shares, owned: () => shares.at(-1) ?? [], leave: () => membership.leave() };
}

export const bodies = (entries: readonly Entry[]) => entries.map(({ body }) => body);

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);
