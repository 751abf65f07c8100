import type { Logger } from "@weir/agent";
import { messageOf } from "@weir/core";
import type { StatsObservation } from "@weir/messages";
import { type Collection, type Store, updateDocument } from "@weir/store";
import { addObservation, type Measurements, mergeMeasurements, noMeasurements } from "./measurements.ts";
import { fitProfile, type Profile } from "./profile.ts";

/** A crash loses the observations of at most this long, and other replicas see them after twice that. */
const SYNC_MS = 1000;
/** A busy agent's profile is refitted at most this often. Observations given to `record` count at once. */
const REFIT_MS = { rough: 250, exact: 20 };
const FEW_SAMPLES = 20;
/** With this many calls behind it, a rough profile is fitted only as often as the store is read. */
const MANY_SAMPLES = 200;
const IDLE_MS = 10 * 60_000;

/** The agent, or the variant of an agent, that was measured. */
export interface Subject {
  readonly agent: string;
  readonly variant?: string | undefined;
}

/** No name holds a tab, so no subject's id starts with another's and a slash. */
export function subjectId(tenant: string, { agent, variant }: Subject): string {
  return `${tenant}/${agent}\t${variant === undefined ? "" : JSON.stringify(variant)}`;
}

interface Entry {
  readonly id: string;
  /** What the store held, with whatever is being written to it now. */
  saved: Measurements;
  unsaved: Measurements | undefined;
  revision: number;
  syncedAtMs: number;
  /** The tenant's revision when it was last read. */
  tenantRevision: number;
  /** Serializes the reads and writes of this entry. */
  queue: Promise<void>;
  profile: Profile | undefined;
  fittedAtMs: number;
  isChanged: boolean;
}

/**
 * Measurements by tenant and subject. They gather in memory, and each replica merges its own into the store by
 * compare-and-set, so none overwrites another's.
 */
export class Statistics {
  readonly #entries = new Map<string, Entry>();
  readonly #stored: Collection<Measurements>;
  /**
   * A revision for each tenant. Each `record` changes it, which tells other replicas to read again before they choose.
   */
  readonly #tenantRevisions: Collection<null>;
  readonly #logger: Logger;
  #timer: NodeJS.Timeout | undefined;

  constructor(store: Store, logger: Logger) {
    this.#stored = store.collection("optimizer.measurements");
    this.#tenantRevisions = store.collection("optimizer.marks");
    this.#logger = logger;
  }

  /** Counts at once on this replica, and reaches the store a moment later. */
  observe(tenant: string, observations: readonly StatsObservation[]): void {
    const nowMs = Date.now();
    for (const observation of observations) {
      const entry = this.#entry(subjectId(tenant, observation));
      entry.unsaved ??= noMeasurements();
      entry.isChanged = true;
      addObservation(entry.unsaved, observation, nowMs);
    }
    this.#timer ??= setTimeout(() => void this.flush(), SYNC_MS).unref();
  }

  /** Resolves once the observations are stored, and count in the next choice of every replica. */
  async record(tenant: string, observations: readonly StatsObservation[]): Promise<void> {
    this.observe(tenant, observations);
    const ids = new Set(observations.map((observation) => subjectId(tenant, observation)));
    await Promise.all([...ids].map((id) => this.#sync(this.#entry(id))));
    await this.#tenantRevisions.put(tenant, null);
  }

  /** Returns a lookup of these subjects' profiles. `rough` profiles are for projections, and may be slightly stale. */
  async read(
    tenant: string,
    subjects: readonly Subject[],
    precision: "rough" | "exact",
  ): Promise<(of: Subject) => Profile> {
    const tenantRevision = precision === "exact" ? ((await this.#tenantRevisions.get(tenant))?.revision ?? 0) : 0;
    const nowMs = Date.now();
    const entries = new Map(subjects.map((subject) => [subject, this.#entry(subjectId(tenant, subject))]));
    const old = [...entries.values()].filter(
      (entry) => entry.tenantRevision < tenantRevision || nowMs - entry.syncedAtMs > 2 * SYNC_MS,
    );
    if (old.length > 0) await Promise.all(old.map((entry) => this.#sync(entry, tenantRevision)));
    return (subject) => profileOf(entries.get(subject) ?? this.#entry(subjectId(tenant, subject)), precision, nowMs);
  }

  /** Stores what has gathered. What cannot be stored now is kept for the next time. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const writes = [...this.#entries.values()].map((entry) => {
      if (entry.unsaved) return this.#sync(entry);
      if (Date.now() - entry.syncedAtMs > IDLE_MS)
        void entry.queue.then(() => entry.unsaved ?? this.#entries.delete(entry.id));
      return entry.queue;
    });
    const failure = (await Promise.allSettled(writes)).find((result) => result.status === "rejected");
    if (failure)
      this.#logger.warn("The optimizer could not store its statistics", { cause: messageOf(failure.reason) });
  }

  #entry(id: string): Entry {
    let entry = this.#entries.get(id);
    if (!entry) {
      entry = newEntry(id);
      this.#entries.set(id, entry);
    }
    return entry;
  }

  /**
   * Merges an entry with the store. Readers that wait together share one merge. A reader passes the tenant's revision.
   */
  #sync(entry: Entry, readersRevision?: number): Promise<void> {
    const tenantRevision = readersRevision ?? 0;
    const askedAtMs = Date.now();
    const done = entry.queue.then(async () => {
      const isCurrent = entry.syncedAtMs >= askedAtMs && entry.tenantRevision >= tenantRevision;
      if (isCurrent && readersRevision !== undefined) return;
      if (entry.unsaved) await this.#save(entry, entry.unsaved);
      else if (!isCurrent) await this.#load(entry);
      entry.syncedAtMs = Date.now();
      entry.tenantRevision = Math.max(entry.tenantRevision, tenantRevision);
    });
    entry.queue = done.catch(() => {});
    return done;
  }

  async #load(entry: Entry): Promise<void> {
    const found = await this.#stored.get(entry.id);
    if (found && found.revision !== entry.revision) adopt(entry, found.value, found.revision);
  }

  async #save(entry: Entry, fresh: Measurements): Promise<void> {
    const before = entry.saved;
    entry.saved = mergeMeasurements(before, fresh);
    entry.unsaved = undefined;
    try {
      const stored = await updateDocument(this.#stored, entry.id, (value = noMeasurements()) =>
        mergeMeasurements(value, fresh),
      );
      if (stored) adopt(entry, stored.value, stored.revision);
    } catch (error) {
      entry.saved = before;
      entry.unsaved = mergeMeasurements(fresh, entry.unsaved ?? noMeasurements());
      throw error;
    }
  }
}

function newEntry(id: string): Entry {
  const unread = { revision: 0, syncedAtMs: 0, tenantRevision: 0, queue: Promise.resolve() };
  return {
    id,
    saved: noMeasurements(),
    unsaved: undefined,
    ...unread,
    profile: undefined,
    fittedAtMs: 0,
    isChanged: true,
  };
}

function adopt(entry: Entry, saved: Measurements, revision: number): void {
  entry.saved = saved;
  entry.revision = revision;
  entry.isChanged = true;
  entry.fittedAtMs = 0;
}

function profileOf(entry: Entry, precision: "rough" | "exact", nowMs: number): Profile {
  const { profile } = entry;
  const calls = profile?.calls ?? 0;
  const refitMs = precision === "rough" && calls >= MANY_SAMPLES ? SYNC_MS : REFIT_MS[precision];
  const mayWait = nowMs - entry.fittedAtMs < refitMs && calls >= FEW_SAMPLES;
  if (profile && (!entry.isChanged || mayWait)) return profile;
  entry.profile = fitProfile(entry.unsaved ? mergeMeasurements(entry.saved, entry.unsaved) : entry.saved);
  entry.fittedAtMs = nowMs;
  entry.isChanged = false;
  return entry.profile;
}
