import type { Context, ServiceDependencies } from "@weir/agent";
import { type Located, locateSources } from "@weir/connectors";
import { groupBy, inParallel, toFailure, WeirError } from "@weir/core";
import type {
  dataRecord,
  dataSync,
  SourceDescription,
  SourceSpec,
  SourceSummary,
  SourceSync,
  SyncReport,
} from "@weir/messages";
import { createTextVectors } from "@weir/search";
import type { z } from "zod";
import { CatalogViews } from "./access/catalog-views.ts";
import type { requireNoWeaker } from "./access/developer-edits.ts";
import { quarantineAfter, quarantineWarning } from "./access/quarantine.ts";
import { CatalogStore, type Loaded } from "./catalog/catalog-store.ts";
import { describedEntry } from "./catalog/described-entry.ts";
import { mergeEdits } from "./catalog/edits.ts";
import type { Entry, Settings } from "./catalog/entry.ts";
import { findNamed } from "./catalog/names.ts";
import { reapplyEdits } from "./catalog/reapply-edits.ts";
import { breaksOf, changesBetween } from "./sync/changes.ts";
import { draftDescriptions, withDrafts } from "./sync/draft-descriptions.ts";
import { dropPassageIndex, indexPassages } from "./sync/index-passages.ts";
import { type ReadOptions, readSource, type SourceScan } from "./sync/read-source.ts";
import type { Schedule } from "./sync/schedule.ts";

const SOURCES_AT_ONCE = 4;
const PROGRESS_EVERY_MS = 250;
const MAX_QUERIES_PER_SOURCE = 500;
const MAX_ACCEPTED_PER_SOURCE = 1000;

export type Work = Pick<Context, "signal" | "progress" | "model">;
type OnTable = ReadOptions["onProgress"];

interface Job {
  readonly name: string;
  run(onTable: OnTable): Promise<SourceSync>;
}

/** One tenant's registry: all that changes its catalog. Each change resolves once search can find it. */
export class Registry {
  readonly catalog: CatalogStore;
  readonly views: CatalogViews;
  readonly #tenant: string;
  readonly #dependencies: ServiceDependencies;
  readonly #schedule: Schedule;

  constructor(tenant: string, dependencies: ServiceDependencies, schedule: Schedule) {
    const { store, embedder, vectors } = dependencies;
    this.#tenant = tenant;
    this.#dependencies = dependencies;
    this.#schedule = schedule;
    this.catalog = new CatalogStore(store, tenant);
    this.views = new CatalogViews(
      this.catalog,
      createTextVectors({ embedder, vectors, name: "data-registry.texts", tenant }),
    );
  }

  /** With `onlyNew`, a name that is in use refuses them all. */
  async apply(specs: readonly SourceSpec[], work: Work, onlyNew = false): Promise<SyncReport> {
    const jobs: Job[] = [];
    for (const spec of specs) {
      try {
        for (const place of await this.#locate(spec, work)) {
          const name = place.inFolder && spec.name ? `${spec.name}_${place.name}` : (spec.name ?? place.name);
          jobs.push({ name, run: (onTable) => this.#add(name, place, spec, work, onTable) });
        }
      } catch (error) {
        jobs.push({ name: spec.name ?? spec.url, run: () => Promise.reject(error) });
      }
    }
    for (const { name } of onlyNew ? jobs : []) {
      if (await this.catalog.find(name)) throw new WeirError("conflict", `There is a source named "${name}" already.`);
    }
    return this.#runAll(jobs, work);
  }

  /** @param check Throws where an earlier description may not be replaced by the new one. */
  async describe(
    descriptions: readonly SourceDescription[],
    work: Work,
    check?: typeof requireNoWeaker,
  ): Promise<SyncReport> {
    const entries = await Promise.all(descriptions.map(describedEntry));
    for (const { name, edits, found } of entries) {
      const before = (await this.catalog.find(name))?.entry;
      if (before && before.connection.kind !== "described")
        throw new WeirError(
          "conflict",
          `The source "${name}" is connected. Edit its descriptions, or remove it first.`,
        );
      if (before) check?.(before.edits, edits, found.tables);
    }
    const jobs = entries.map(({ found, ...settings }) => ({
      name: settings.name,
      run: () => this.#commit(settings.name, { found, unreadable: [], warnings: [] }, () => settings),
    }));
    return this.#runAll(jobs, work);
  }

  async sync({ sources, full, draft }: z.output<typeof dataSync.request>, work: Work): Promise<SyncReport> {
    if (draft) this.#dependencies.models.get(); // With no chat model, this throws and says how to add one.
    const names = sources ? [...new Set(sources)] : [...(await this.catalog.sources()).keys()];
    const all = await Promise.all(names.map((name) => this.catalog.get(name)));
    const syncOne = async ({ entry }: Loaded, onProgress: OnTable): Promise<SourceSync> => {
      const { secrets, connectors } = this.#dependencies;
      const reading =
        entry.connection.kind === "described"
          ? { found: entry.found, unreadable: [], warnings: [] }
          : await readSource(entry, {
              secrets,
              connectors,
              before: entry.found.tables,
              full,
              signal: work.signal,
              onProgress,
            });
      const synced = await this.#commit(entry.name, reading, (now) => stillThere(now, entry.name));
      return draft ? this.#draft(synced, work) : synced;
    };
    return this.#runAll(
      all.map((loaded) => ({ name: loaded.entry.name, run: (onTable) => syncOne(loaded, onTable) })),
      work,
    );
  }

  async change(name: string, change: (entry: Entry) => Entry): Promise<SourceSummary> {
    await this.catalog.get(name);
    await this.#index(); // Only an index that is loaded can drop the vectors that this makes stale.
    const { summary, entry } = await this.catalog.update(name, (now) => change(stillThere(now, name)));
    await this.#schedule.set(this.#tenant, name, entry.edits.syncEvery);
    await this.#index();
    return summary;
  }

  async remove(name: string): Promise<void> {
    const { summary } = await this.catalog.get(name);
    await this.#schedule.set(this.#tenant, name, undefined);
    await this.#index();
    await dropPassageIndex(summary, this.#dependencies, this.#tenant);
    await this.catalog.remove(name);
    await this.#index();
  }

  async record({ question, query, uses, accepted, savedAs }: z.output<typeof dataRecord.request>): Promise<void> {
    const bySource = groupBy(uses, ({ source }) => source);
    const sources = await Promise.all([...bySource.keys()].map(async (name) => (await this.catalog.get(name)).source));
    // An example that uses a source with access rules must not be stored with another source, where those rules do not
    // apply.
    const isPrivate = sources.length > 1 && sources.some(({ access }) => access);
    for (const source of sources) {
      const { name } = source;
      const used = bySource.get(name) ?? [];
      const tables = [...new Set(used.flatMap(({ table }) => findNamed(source.tables, table)?.name ?? []))];
      const withLatest = <Item extends { question: string }>(all: readonly Item[], item: Item, most: number): Item[] =>
        [...all.filter((one) => one.question !== question), item].slice(-most);
      await this.catalog.updateHistory(name, ({ queries, saved }) => ({
        queries: isPrivate ? queries : withLatest(queries, { question, tables }, MAX_QUERIES_PER_SOURCE),
        saved:
          savedAs === undefined
            ? saved
            : [...saved.filter((one) => one.name !== savedAs), { name: savedAs, uses: used }],
      }));
      if (!accepted || !query || isPrivate) continue;
      await this.catalog.update(name, (now) => {
        const before = stillThere(now, name);
        return {
          ...before,
          accepted: withLatest(before.accepted, { question, query, tables }, MAX_ACCEPTED_PER_SOURCE),
        };
      });
    }
  }

  #locate({ url, kind, passwordFrom }: SourceSpec, { signal }: Work): Promise<Located[]> {
    const { secrets, connectors } = this.#dependencies;
    const password = async (): Promise<string | undefined> => {
      const known = [...(await this.catalog.sources()).values()].find(({ entry }) => entry.connection.url === url);
      const reference = passwordFrom ?? known?.entry.connection.passwordFrom;
      return reference && secrets.resolve(reference);
    };
    return locateSources(url, kind, { connectors, password, signal });
  }

  #index(onProgress?: (done: number, total: number) => void): Promise<number> {
    return this.views.whole.index.prepare(this.catalog, onProgress);
  }

  async #add(
    name: string,
    place: Located,
    spec: SourceSpec,
    { signal }: Work,
    onProgress: OnTable,
  ): Promise<SourceSync> {
    const {
      name: given,
      url: _url,
      kind: _kind,
      password,
      passwordFrom,
      include,
      exclude,
      access,
      files,
      load,
      ...edits
    } = spec;
    if (password !== undefined)
      throw new WeirError("invalid_input", "Inside a session, give a password as passwordFrom.");
    const before = (await this.catalog.find(name))?.entry;
    const isSamePlace = before?.connection.url === place.url;
    if (before && !isSamePlace && given === undefined) {
      throw new WeirError("conflict", `Another source is already named "${name}". Give this one a name with --name.`);
    }
    // A stored password is never sent to another address.
    const kept = isSamePlace ? before.connection : undefined;
    const connection = {
      kind: place.kind,
      dialect: place.dialect,
      url: place.url,
      passwordFrom: passwordFrom ?? kept?.passwordFrom,
      files: files ?? kept?.files,
      load: load ?? kept?.load,
    };
    const settingsOver = (old: Entry | undefined): Settings => ({
      name,
      connection,
      include: include ?? old?.include,
      exclude: exclude ?? old?.exclude,
      access: access ?? old?.access,
      edits: reapplyEdits(old?.edits ?? {}, old?.declared ?? old?.edits ?? {}, edits),
      declared: mergeEdits(old?.declared ?? old?.edits ?? {}, edits),
      quarantine: old?.quarantine,
    });
    const reading = await readSource(settingsOver(before), {
      secrets: this.#dependencies.secrets,
      connectors: this.#dependencies.connectors,
      before: before?.found.tables ?? [],
      full: !kept || kept.load?.sampleRows !== connection.load?.sampleRows,
      // Edits given for a whole folder are not checked, since they need not fit every database in it.
      unchecked: place.inFolder ? undefined : { ...edits, access },
      signal,
      onProgress,
    });
    const added = await this.#commit(name, reading, settingsOver);
    await this.#schedule.set(this.#tenant, name, settingsOver(before).edits.syncEvery);
    return added;
  }

  /** Stores what was read, under the settings as they are now: someone may have edited them during the reading. */
  async #commit(
    name: string,
    { found, unreadable, warnings }: SourceScan,
    settingsOver: (now: Entry | undefined) => Settings,
  ): Promise<SourceSync> {
    const before = await this.catalog.find(name);
    const syncedAt = new Date().toISOString();
    const after = await this.catalog.update(name, (now) => {
      const settings = settingsOver(now);
      const quarantine = now && quarantineAfter(now, found, settings);
      return { ...settings, quarantine, found, accepted: now?.accepted ?? [], syncedAt };
    });
    const changes = changesBetween(before?.source.tables ?? [], after.source.tables);
    const saved = (await this.catalog.histories()).get(name)?.saved ?? [];
    return {
      ...after.summary,
      changes,
      breaks: before ? breaksOf(changes, before.source, saved) : [],
      unreadable,
      warnings: [...warnings, ...quarantineWarning(name, after.entry.quarantine)],
    };
  }

  async #draft(synced: SourceSync, { model }: Work): Promise<SourceSync> {
    const { drafts, warnings } = await draftDescriptions((await this.catalog.get(synced.name)).source, model);
    const { summary } = await this.catalog.update(synced.name, (now) => {
      const before = stillThere(now, synced.name);
      return { ...before, found: withDrafts(before.found, drafts) };
    });
    return { ...synced, ...summary, warnings: [...synced.warnings, ...warnings] };
  }

  async #runAll(jobs: readonly Job[], work: Work): Promise<SyncReport> {
    const [twice] = [...groupBy(jobs, ({ name }) => name)].filter(([, same]) => same.length > 1);
    if (twice)
      throw new WeirError("invalid_input", `Two sources would both be named "${twice[0]}". Give each its own name.`);
    let reportedMs = 0;
    const progress = (done: number, total: number, label: string): void => {
      if (Date.now() - reportedMs < PROGRESS_EVERY_MS) return;
      reportedMs = Date.now();
      work.progress({ done, total, label });
    };
    const sources: SourceSync[] = [];
    const failed: SyncReport["failed"] = [];
    await inParallel(jobs, SOURCES_AT_ONCE, async ({ name, run }) => {
      work.signal.throwIfAborted();
      progress(sources.length + failed.length, jobs.length, name);
      await run(jobs.length === 1 ? progress : undefined).then(
        (synced) => sources.push(synced),
        (error) => failed.push({ name, error: toFailure(error) }),
      );
    });
    const names = await this.#index((done, total) => progress(done, total, "indexing"));
    const passages = await indexPassages(sources, this.#dependencies, {
      tenant: this.#tenant,
      signal: work.signal,
      progress,
    });
    const embedded = names + passages;
    const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);
    return { sources: sources.sort(byName), failed: failed.sort(byName), embedded };
  }
}

function stillThere(entry: Entry | undefined, name: string): Entry {
  if (entry === undefined) throw new WeirError("not_found", `The source "${name}" was removed meanwhile.`);
  return entry;
}
