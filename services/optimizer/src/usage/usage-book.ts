import { type SpendReport, toUsd, type UsageLine, type UsageRecord } from "@weir/core";
import type { Collection, Store } from "@weir/store";
import { digest } from "../strategies/answer-key.ts";

const PAGE = 5000;
const DAY_MS = 24 * 60 * 60_000;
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
 * promise. A day that is over is added up once, when it is first reported.
 */
export class UsageBook {
  readonly #calls: Collection<Entry>;
  readonly #days: Collection<Entry[]>;

  constructor(store: Store) {
    this.#calls = store.collection("optimizer.calls");
    this.#days = store.collection("optimizer.days");
  }

  async add(
    owner: { readonly tenant: string; readonly user?: string | undefined },
    key: string,
    record: UsageRecord,
  ): Promise<void> {
    const { at, overcharged, ...spend } = record;
    const id = `${owner.tenant}/${dayOf(at)}`;
    await this.#calls.put(`${id}/${digest(key)}`, {
      ...spend,
      user: owner.user,
      calls: 1,
      overcharged: Number(overcharged),
    });
    if (isClosed(dayOf(at))) await this.#days.delete([id]);
  }

  /** Of one tenant, or of all. */
  async report(tenant: string | undefined, { from = "", to = LAST }: Period): Promise<SpendReport> {
    const entries: (Entry & { readonly tenant: string; readonly day: string })[] = [];
    const prefix = tenant === undefined ? "" : `${tenant}/`;
    for (let after: string | undefined; ; ) {
      const [next] = await this.#calls.list({ prefix, after, limit: 1 });
      if (!next) break;
      const [owner = "", day = ""] = next.id.split("/");
      if (day >= from && day <= to)
        entries.push(...(await this.#day(owner, day)).map((entry) => ({ ...entry, tenant: owner, day })));
      after = `${owner}/${day}/${LAST}`;
    }
    const by = (field: "tenant" | "user" | "agent" | "model" | "day"): UsageLine[] =>
      [...addUp(entries, (entry) => entry[field])]
        .map(([name, entry]) => lineOf(name, entry))
        .sort((a, b) => b.costUsd - a.costUsd);
    const { name: _none, ...total } = lineOf("", addUp(entries, () => "").get(""));
    const days = by("day").sort((a, b) => (a.name < b.name ? -1 : 1));
    return { ...total, days, tenants: by("tenant"), users: by("user"), agents: by("agent"), models: by("model") };
  }

  async #day(tenant: string, day: string): Promise<Entry[]> {
    const id = `${tenant}/${day}`;
    const known = await this.#days.get(id);
    if (known) return known.value;
    let entries: Entry[] = [];
    for (let after: string | undefined, isLast = false; !isLast; ) {
      const page = await this.#calls.list({ prefix: `${id}/`, after, limit: PAGE });
      const all = [...entries, ...page.map(({ value }) => value)];
      entries = [...addUp(all, ({ user, agent, model }) => JSON.stringify([user, agent, model])).values()];
      [after, isLast] = [page.at(-1)?.id, page.length < PAGE];
    }
    if (isClosed(day)) await this.#days.put(id, entries);
    return entries;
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
