import { createHash } from "node:crypto";
import { HOUR_MS, isShortLived, type SessionState, sessionTitle } from "@weir/core";
import type { SessionSummary } from "@weir/messages";
import type { Store } from "@weir/store";

const MAX_REMEMBERED_HOURS = 50_000;

export interface IndexEntry extends SessionSummary {
  /** The text that a search of sessions matches. Set only in a tenant's list and a user's list. */
  readonly searchText?: string;
  /** The agents that have fired in the session. Set only in the audit's indexes. */
  readonly agents?: readonly string[];
  /** When a run of it last failed. Only under `failureIndexPrefix`. */
  readonly failedAt?: number;
  /** Only under `hourIndexPrefix`: the time of its last record in that hour, and of its last before that hour. */
  readonly activeAt?: number;
  readonly earlierAt?: number;
}

/** Users' sessions, by `TENANT/CREATED/ID`. The supervisor writes it from the log, about a second behind. */
export const sessionIndex = (store: Store) => store.collection<IndexEntry>("runtime.sessions");

/** The key prefix of the sessions that Weir creates to answer a tenant's requests. Only the audit reads them. */
export const requestIndexPrefix = (tenant: string): string => `~${tenant}/`;

/** The key prefix of the index of one user's sessions. */
export const userIndexPrefix = (tenant: string, user: string): string =>
  `@${tenant}/${Buffer.from(user).toString("base64url")}/`;

/** The key prefix of the index of sessions in which a run has failed. */
export const failureIndexPrefix = (tenant: string): string => `!${tenant}/`;

/**
 * The key prefixes of the audit's indexes of sessions: by person, and by active hour. They cannot
 * collide with a tenant's name, which never contains `=`.
 */
export const personIndexPrefix = (tenant: string, user: string): string => `!=person/${userIndexPrefix(tenant, user)}`;
export const hourIndexPrefix = (tenant: string): string => `!=hour/${tenant}/`;

const padded = (time: number): string => String(time).padStart(15, "0");

/** What follows `hourIndexPrefix` in the ids of the hour that holds this time. */
export const hourKeyOf = (at: number): string => `${padded(Math.floor(at / HOUR_MS))}/`;

/** What follows the prefix in each of a session's ids. */
export const indexKeyOf = ({ id, createdAt }: Pick<SessionSummary, "id" | "createdAt">): string =>
  `${padded(createdAt)}/${id}`;

export function indexEntriesOf(state: SessionState): [id: string, value: IndexEntry][] {
  const { id, settings, createdAt, failedAt, footprint, searchText } = state;
  if (!settings || isShortLived(id)) return [];
  const { tenant, user, application, purpose, parent } = settings;
  const summary = { id, createdAt, user, application };
  const listed = { ...summary, title: sessionTitle(state), parent, searchText };
  const entries: [prefix: string, value: IndexEntry][] = [
    purpose === undefined ? [`${tenant}/`, listed] : [requestIndexPrefix(tenant), summary],
  ];
  if (purpose === undefined && user !== undefined) entries.push([userIndexPrefix(tenant, user), listed]);
  if (purpose === undefined && failedAt !== undefined)
    entries.push([failureIndexPrefix(tenant), { ...summary, failedAt }]);
  const audited = { id, createdAt, agents: [...footprint.agents] };
  for (const person of new Set(footprint.people.concat(user ?? [])))
    entries.push([personIndexPrefix(tenant, person), audited]);
  const times = footprint.hours;
  for (const [at, activeAt] of times.entries())
    entries.push([hourIndexPrefix(tenant) + hourKeyOf(activeAt), { ...audited, activeAt, earlierAt: times[at - 1] }]);
  return entries.map(([prefix, value]) => [prefix + indexKeyOf(state), value]);
}

/**
 * The hours in which a session that used an agent was first active. An audit by agent uses them to pick which parts of
 * `hourIndexPrefix` to read. It costs one document for each hour; one for each session slowed every step.
 */
export const agentHours = (store: Store) => store.collection<number>("runtime.agent-hours");

export const agentHoursPrefix = (tenant: string, agent: string): string => `${tenant}/${encodeURIComponent(agent)}/`;

export function agentHoursOf({ id, settings, footprint }: SessionState): { id: string; value: number }[] {
  if (!settings || isShortLived(id)) return [];
  const [firstAt = 0] = footprint.hours;
  const [key, value] = [hourKeyOf(firstAt), firstAt - (firstAt % HOUR_MS)];
  return footprint.agents.map((agent) => ({ id: agentHoursPrefix(settings.tenant, agent) + key, value }));
}

/** Keeps the lists in step with sessions' states, and writes only the entries that have changed. */
export class SessionIndexer {
  readonly #store: Store;
  readonly #changed = new Set<SessionState>();
  readonly #unwritten = new Map<string, IndexEntry>();
  /** For each session, the changeable fields of each index entry as last queued, by the entry's id. */
  readonly #known = new WeakMap<SessionState, Map<string, string>>();
  readonly #unwrittenHours = new Map<string, number>();
  readonly #writtenHours = new Set<string>();

  constructor(store: Store) {
    this.#store = store;
  }

  note(state: SessionState): void {
    if (!isShortLived(state.id)) this.#changed.add(state);
  }

  /** Writes the queued entries. `durable` must resolve once every record applied so far is durable on the log. */
  async flush(durable: () => Promise<void>): Promise<void> {
    for (const state of this.#changed) this.#queue(state);
    this.#changed.clear();
    const documents = [...this.#unwritten].map(([id, value]) => ({ id, value }));
    if (documents.length === 0) return;
    await durable();
    await Promise.all([sessionIndex(this.#store).putMany(documents), this.#writeHours()]);
    for (const { id, value } of documents) if (this.#unwritten.get(id) === value) this.#unwritten.delete(id);
  }

  async #writeHours(): Promise<void> {
    const hours = [...this.#unwrittenHours].map(([id, value]) => ({ id, value }));
    if (hours.length > 0) await agentHours(this.#store).putMany(hours);
    if (this.#writtenHours.size > MAX_REMEMBERED_HOURS) this.#writtenHours.clear();
    for (const { id } of hours) {
      this.#unwrittenHours.delete(id);
      this.#writtenHours.add(id);
    }
  }

  #queue(state: SessionState): void {
    for (const { id, value } of agentHoursOf(state))
      if (!this.#writtenHours.has(id)) this.#unwrittenHours.set(id, value);
    const known = this.#known.get(state) ?? new Map<string, string>();
    this.#known.set(state, known);
    for (const [id, entry] of indexEntriesOf(state)) {
      const version = `${entry.failedAt} ${entry.agents?.length} ${entry.activeAt} ${entry.earlierAt} ${entry.searchText?.length} ${entry.title}`;
      if (known.get(id) !== version) this.#unwritten.set(id, entry);
      known.set(id, version);
    }
  }
}

/** A hash that identifies a user in a request to erase them, since that request is itself logged. */
export const userDigest = (user: string): string => createHash("sha256").update(user).digest("hex");
