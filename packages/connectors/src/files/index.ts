import { messageOf, Slots, toFailure, WeirError } from "@weir/core";
import type { CatalogTable, FileOptions } from "@weir/messages";
import type { TableScan } from "../connector.ts";
import { describeEach, stopsSync } from "../describe-each.ts";
import type { Driver, DriverTarget, QueryIn } from "../driver.ts";
import { Engine, quote } from "../duckdb/engine.ts";
import { codeOf } from "../source-errors.ts";
import { attachTable, type FileTable, mayReadInPlace } from "./attach-table.ts";
import type { FileStore } from "./file-store.ts";
import { groupTables, type TableFiles, versionOf } from "./group-tables.ts";
import { type FoundFile, tableFormatOf } from "./list-files.ts";
import { openFileStore } from "./open-file-store.ts";
import { prunePartitions } from "./prune-partitions.ts";
import { holdsTable } from "./read-delimited.ts";
import { jsonSections } from "./read-json.ts";

const MAX_NAMES_SHOWN = 5;
/** Raise it when the same file may give other rows or types, so that what the catalog knows is not reused. */
const READER_VERSION = 2;

/** The source's files as they were at one moment, and the engine that reads them. */
interface Snapshot {
  readonly version: string;
  readonly tables: readonly FileTable[];
  readonly skipped: readonly string[];
  readonly engine: Engine;
  /** By table: the files that the engine has of it. Files are only ever added, since a running query may need them. */
  readonly attached: Map<string, { readonly described: CatalogTable; readonly files: ReadonlySet<FoundFile> }>;
}

/** Files, folders and buckets. A table is read when a query first names it, and again once its files change. */
export async function open(target: DriverTarget): Promise<Driver<QueryIn<"sql">>> {
  const source = new FileSource(target, await openFileStore(target.name, target.connection.url, target.password));
  return {
    async describe(options) {
      const snapshot = await source.current(options.signal);
      const describe = async (table: FileTable): Promise<CatalogTable> =>
        source.knownAs(table) ?? source.attach(snapshot, table, [], options.signal);
      return { ...(await describeEach(snapshot.tables, options, describe)), warnings: skippedWarning(snapshot) };
    },
    async sample({ table, columns }, limits) {
      const snapshot = await source.current(limits.signal);
      for (const one of snapshot.tables)
        if (one.name === table.name) await source.attach(snapshot, one, [], limits.signal);
      const percent = (100 * limits.maxRows) / (table.rows ?? 0);
      const spread = percent < 100 ? `USING SAMPLE ${percent.toFixed(8)}% (bernoulli, 1)` : "";
      const sql = `SELECT ${columns.map(quote)} FROM ${quote(table.name)} ${spread}`;
      const sample = await snapshot.engine.select(sql, [], limits);
      return { ...sample, truncated: sample.truncated || percent < 100 };
    },
    async query({ text, params = [], scans = [] }, limits) {
      const snapshot = await source.current(limits.signal);
      const isListed = ({ name }: FileTable): boolean => target.tables?.some((table) => table.name === name) ?? true;
      const missing = snapshot.tables.filter((table) => isListed(table) && !isWhollyAttached(snapshot, table));
      for (const table of await namedIn(text, missing, snapshot.engine)) {
        const own = scans.filter((scan) => scan.table === table.name);
        await source.attach(snapshot, table, own, limits.signal);
      }
      return snapshot.engine.select(text, params, limits);
    },
    close: () => source.close(),
  };
}

const isWhollyAttached = ({ attached }: Snapshot, { name, files }: FileTable): boolean =>
  attached.get(name)?.files.size === files.length;

/** The tables that a query reads. It is parsed only if its text holds the name of one. */
async function namedIn(sql: string, tables: readonly FileTable[], engine: Engine): Promise<FileTable[]> {
  const unquoted = (text: string): string => text.toLowerCase().replace(/["']/g, "");
  const text = unquoted(sql);
  const mentioned = tables.filter(({ name }) => text.includes(unquoted(name)));
  if (mentioned.length === 0) return [];
  const tree = JSON.stringify(await engine.parse(sql)).toLowerCase();
  return mentioned.filter(({ name }) => tree.includes(`"table_name":${JSON.stringify(name.toLowerCase())}`));
}

class FileSource {
  readonly #target: DriverTarget;
  readonly #store: FileStore;
  readonly #oneAtATime = new Slots(1);
  readonly #engines: Engine[] = [];
  #latest: Snapshot | undefined;

  constructor(target: DriverTarget, store: FileStore) {
    this.#target = target;
    this.#store = store;
  }

  current(signal: AbortSignal): Promise<Snapshot> {
    return this.#oneAtATime.run(async () => {
      const files = await this.#store.list(signal);
      if (this.#latest?.version === versionOf(files)) return this.#latest;
      this.#latest = await takeSnapshot(this.#target, files, this.#store, signal);
      // The one before stays open for the queries that still use it.
      if (this.#engines.push(this.#latest.engine) > 2) this.#engines.shift()?.close();
      return this.#latest;
    }, signal);
  }

  knownAs({ name, version }: FileTable): CatalogTable | undefined {
    return this.#target.tables?.find((table) => table.name === name && table.version === version);
  }

  /** Puts a table in the engine. Of a remote one whose types the catalog knows, only the partitions that `scans` read. */
  attach(
    snapshot: Snapshot,
    table: FileTable,
    scans: readonly TableScan[],
    signal: AbortSignal,
  ): Promise<CatalogTable> {
    return this.#oneAtATime.run(async () => {
      const known = this.knownAs(table);
      const pruned = known && this.#store.isRemote ? prunePartitions(table.files, known, scans) : table.files;
      const before = snapshot.attached.get(table.name);
      if (before && pruned.every((file) => before.files.has(file))) return before.described;
      const wanted = new Set([...(before?.files ?? []), ...(pruned.length > 0 ? pruned : table.files.slice(0, 1))]);
      const some = table.files.filter((file) => wanted.has(file));
      if (known && some.length < table.files.length) {
        // Some files alone may lack a column, have no rows, or suggest another type. Then all of them are read.
        const described = await this.#attachFiles(snapshot, table, some, signal).catch((error) =>
          codeOf(error) === "bad_file" ? undefined : Promise.reject(error),
        );
        if (described && shapeOf(described) === shapeOf(known)) return described;
      }
      return this.#attachFiles(snapshot, table, table.files, signal).catch((error) => {
        snapshot.attached.delete(table.name);
        throw error;
      });
    }, signal);
  }

  async close(): Promise<void> {
    for (const engine of this.#engines.splice(0)) engine.close();
    await this.#store.close();
  }

  async #attachFiles(
    { engine, attached }: Snapshot,
    table: FileTable,
    files: readonly FoundFile[],
    signal: AbortSignal,
  ): Promise<CatalogTable> {
    await this.#store.fetch(files, signal);
    const context = { engine, options: this.#target.connection.files ?? {}, known: this.knownAs(table), signal };
    const described = await attachTable({ ...table, files }, context).catch((error) => {
      const message = this.#store.withAddresses(messageOf(error));
      throw message === messageOf(error) ? error : WeirError.from({ ...toFailure(error), message });
    });
    attached.set(table.name, { described, files: new Set(files) });
    return described;
  }
}

const shapeOf = ({ columns }: CatalogTable): string =>
  columns
    .map(({ name, type }) => `${name} ${type}`)
    .sort()
    .join();

async function takeSnapshot(
  { name, connection }: DriverTarget,
  files: readonly FoundFile[],
  store: FileStore,
  signal: AbortSignal,
): Promise<Snapshot> {
  const options = connection.files ?? {};
  const isOneFile = files[0] !== undefined && store.isRoot(files[0]);
  // What these hold decides which tables there are. One that cannot be fetched says why when it is attached.
  const peek = (some: readonly FoundFile[]): Promise<unknown> =>
    store.fetch(some, signal).catch((error) => stopsSync(error) && Promise.reject(error));
  await peek(files.filter(({ path }) => /\.txt$/i.test(path)));
  const data = new Set<FoundFile>();
  for (const file of files) {
    const isData = /\.txt$/i.test(file.path) ? await holdsTable(file.path) : tableFormatOf(file.path) !== undefined;
    if (isOneFile || isData) data.add(file);
  }
  if (data.size === 0) throw new WeirError("bad_file", `${connection.url} holds no file with a table in it.`);

  const tables: FileTable[] = [];
  for (const table of groupTables([...data], name)) {
    const version = versionOf(table.files, [READER_VERSION, options]);
    if (table.files.length === 1 && (table.format === "xlsx" || table.format === "json")) await peek(table.files);
    const sections = await sectionsOf(table, options);
    if (sections.length <= 1) tables.push({ ...table, version, name: isOneFile ? name : table.name });
    const nameOf = (section: string): string =>
      (isOneFile ? section : `${table.name}_${section}`).trim().replaceAll(".", "_");
    if (sections.length > 1)
      tables.push(...sections.map((section) => ({ ...table, version, section, name: nameOf(section) })));
  }
  const opened = tables.filter(mayReadInPlace).flatMap((table) => table.files.map(({ path }) => path));
  const skipped = files.filter((file) => !data.has(file)).map(({ relative }) => relative);
  return {
    version: versionOf(files),
    tables,
    skipped,
    engine: await Engine.open({ files: opened }),
    attached: new Map(),
  };
}

/** A file that cannot be read has none here. Its table says why when it is attached. */
async function sectionsOf(
  { format, files: [file, ...others] }: TableFiles,
  options: FileOptions,
): Promise<readonly string[]> {
  if (file === undefined || others.length > 0) return [];
  try {
    if (format === "xlsx") return (await (await import("./read-xlsx.ts")).listSheets(file.path)).tables;
    return format === "json" ? await jsonSections(file, options.encoding) : [];
  } catch {
    return [];
  }
}

function skippedWarning({ skipped }: Snapshot): string[] {
  const more = skipped.length > MAX_NAMES_SHOWN ? ` and ${skipped.length - MAX_NAMES_SHOWN} more` : "";
  const names = skipped.slice(0, MAX_NAMES_SHOWN).join(", ");
  return skipped.length > 0 ? [`These files hold no table, and were left out: ${names}${more}.`] : [];
}
