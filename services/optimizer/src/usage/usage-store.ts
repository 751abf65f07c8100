import { toUsd } from "@weir/core";
import { ERASED_USER, type SpendReport, type UsageLine, type UsageRecord } from "@weir/messages";
import type { Collection, Store } from "@weir/store";
import { pagesOf } from "@weir/store";
import { digest } from "../strategies/answer-key.ts";

const PAGE = 5000;
const DAY_MS = 24 * 60 * 60_000;
/** How long each call keeps its own document, which is how a second delivery of its record is recognised. */
const KEEP_CALLS_MS = 7 * DAY_MS;
/** Sorts after every character of an id. */
const LAST = "\u{10FFFF}";

/** Calls of one user, agent and model, added up. */
interface Entry {
  readonly user?: string | undefined;
  readonly agent: string;
  readonly model?: string | undefined;
  readonly calls: number;
  readonly costNanos: number;
  readonly tokens: number;
  readonly overcharged: number;
}

export interface Period {
  /** UTC days, both included. */
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

const dayOf = (atMs: number): string => new Date(atMs).toISOString().slice(0, 10);
const isClosed = (day: string): boolean => day < dayOf(Date.now() - DAY_MS);

/**
 * Every metered call, as `TENANT/DAY/CALL`. Writing a call again changes nothing, which a running total could not
 * promise. A day that is over is added up once, when it is first reported. After a week only that total is kept.
 */
export class UsageStore {
  readonly #calls: Collection<Entry>;
  /** The cached sums of past days. A late call deletes its day's. */
  readonly #days: Collection<Entry[]>;
  /** The sums of days whose calls have expired. */
  readonly #totals: Collection<Entry[]>;

  constructor(store: Store) {
    this.#calls = store.collection("optimizer.calls");
    this.#days = store.collection("optimizer.days");
    this.#totals = store.collection("optimizer.totals");
  }

  async add(
    owner: { readonly tenant: string; readonly user?: string | undefined },
    key: string,
    record: UsageRecord,
  ): Promise<void> {
    const { at, overcharged, ...spend } = record;
    const isExpired = isClosed(dayOf(at)) && (await this.#totals.get(`${owner.tenant}/${dayOf(at)}`)) !== undefined;
    // A total is final, so a call that comes after it counts today.
    const day = dayOf(isExpired ? Date.now() : at);
    const id = `${owner.tenant}/${day}`;
    await this.#calls.put(`${id}/${digest(key)}`, {
      ...spend,
      user: owner.user,
      calls: 1,
      overcharged: Number(overcharged),
    });
    if (isClosed(day)) await this.#days.delete([id]);
  }

  /** Replaces the calls of each old day by their total. It may be cut short, or run in two processes at once. */
  async expire(): Promise<void> {
    const firstKept = dayOf(Date.now() - KEEP_CALLS_MS);
    for (const id of await daysIn(this.#calls, "")) {
      const [tenant = "", day = ""] = id.split("/");
      if (day >= firstKept) continue;
      // The first total stands: a later one may have been added up from calls that were being deleted.
      await this.#totals.putIf(id, await this.#day(tenant, day), 0);
      await this.#calls.deletePrefix(`${id}/`);
      await this.#days.delete([id]);
    }
  }

  /** Takes a user's name off their calls, which still count in every total. */
  async eraseUser(tenant: string, isMeant: (user: string) => boolean): Promise<void> {
    const isTheirs = ({ user }: Entry): boolean => user !== undefined && isMeant(user);
    const unnamed = (entry: Entry): Entry => (isTheirs(entry) ? { ...entry, user: ERASED_USER } : entry);
    for await (const page of pagesOf(this.#calls, { prefix: `${tenant}/`, limit: PAGE })) {
      const theirs = page.filter(({ value }) => isTheirs(value));
      if (theirs.length > 0) await this.#calls.putMany(theirs.map(({ id, value }) => ({ id, value: unnamed(value) })));
    }
    for await (const page of pagesOf(this.#totals, { prefix: `${tenant}/`, limit: PAGE }))
      for (const { id, value } of page) if (value.some(isTheirs)) await this.#totals.put(id, value.map(unnamed));
    await this.#days.deletePrefix(`${tenant}/`);
  }

  /** Of one tenant, or of all. */
  async report(tenant: string | undefined, { from = "", to = LAST }: Period): Promise<SpendReport> {
    const entries: (Entry & { readonly tenant: string; readonly day: string })[] = [];
    const prefix = tenant === undefined ? "" : `${tenant}/`;
    for (const id of new Set([...(await daysIn(this.#calls, prefix)), ...(await daysIn(this.#totals, prefix))])) {
      const [owner = "", day = ""] = id.split("/");
      if (day >= from && day <= to)
        entries.push(...(await this.#day(owner, day)).map((entry) => ({ ...entry, tenant: owner, day })));
    }
    const by = (field: "tenant" | "user" | "agent" | "model" | "day"): UsageLine[] =>
      [...addUp(entries, (entry) => entry[field])]
        .map(([name, entry]) => lineOf(name, entry))
        .sort((a, b) => b.costUsd - a.costUsd || (a.name < b.name ? -1 : 1));
    const { name: _none, ...total } = lineOf("", addUp(entries, () => "").get(""));
    const days = by("day").sort((a, b) => (a.name < b.name ? -1 : 1));
    return { ...total, days, tenants: by("tenant"), users: by("user"), agents: by("agent"), models: by("model") };
  }

  async #day(tenant: string, day: string): Promise<Entry[]> {
    const id = `${tenant}/${day}`;
    const known = (await this.#totals.get(id)) ?? (await this.#days.get(id));
    if (known) return known.value;
    let entries: Entry[] = [];
    for await (const page of pagesOf(this.#calls, { prefix: `${id}/`, limit: PAGE })) {
      const all = [...entries, ...page.map(({ value }) => value)];
      entries = [...addUp(all, ({ user, agent, model }) => JSON.stringify([user, agent, model])).values()];
    }
    if (isClosed(day)) await this.#days.put(id, entries);
    return entries;
  }
}

/** Each `TENANT/DAY` that has a document, found by skipping from one to the next. */
async function daysIn(documents: Collection<unknown>, prefix: string): Promise<string[]> {
  const days: string[] = [];
  for (let after: string | undefined; ; after = `${days.at(-1)}/${LAST}`) {
    const [next] = await documents.list({ prefix, after, limit: 1 });
    if (!next) return days;
    days.push(next.id.split("/", 2).join("/"));
  }
}

function addUp<Kind extends Entry>(
  entries: readonly Kind[],
  keyOf: (entry: Kind) => string | undefined,
): Map<string, Kind> {
  const sums = new Map<string, Kind>();
  for (const entry of entries) {
    const key = keyOf(entry);
    if (key === undefined) continue;
    const { calls = 0, costNanos = 0, tokens = 0, overcharged = 0 } = sums.get(key) ?? {};
    sums.set(key, {
      ...entry,
      calls: calls + entry.calls,
      costNanos: costNanos + entry.costNanos,
      tokens: tokens + entry.tokens,
      overcharged: overcharged + entry.overcharged,
    });
  }
  return sums;
}

function lineOf(name: string, entry: Entry | undefined): UsageLine {
  const { calls = 0, costNanos = 0, tokens = 0, overcharged = 0 } = entry ?? {};
  return { name, calls, costUsd: toUsd(costNanos), tokens, overcharged };
}
