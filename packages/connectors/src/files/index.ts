import { type CatalogTable, type FileOptions, WeirError } from "@weir/core";
import { describeEach } from "../describe-each.ts";
import type { Driver, DriverTarget, Limits, QueryIn } from "../driver.ts";
import { Engine, quote } from "../duckdb/engine.ts";
import { Slots } from "../slots.ts";
import { attachTable, type FileTable, mayReadInPlace } from "./attach-table.ts";
import { groupTables, type TableFiles, versionOf } from "./group-tables.ts";
import { type FoundFile, listFiles, tableFormatOf } from "./list-files.ts";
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
  readonly attached: Map<string, CatalogTable>;
}

/** Files and folders. A table is read when a query first names it, and again once its files change. */
export function open(target: DriverTarget): Driver<QueryIn<"sql">> {
  const options = target.connection.files ?? {};
  const oneAtATime = new Slots(1);
  const engines: Engine[] = [];
  let latest: Snapshot | undefined;

  const current = (): Promise<Snapshot> =>
    oneAtATime.run(async () => {
      const files = await listFiles(target.connection.url);
      if (latest?.version === versionOf(files)) return latest;
      latest = await takeSnapshot(target, files);
      // The one before stays open for the queries that still use it.
      if (engines.push(latest.engine) > 2) engines.shift()?.close();
      return latest;
    });
  const knownAs = ({ name, version }: FileTable): CatalogTable | undefined =>
    target.tables?.find((table) => table.name === name && table.version === version);
  const attach = ({ engine, attached }: Snapshot, table: FileTable, signal: AbortSignal): Promise<CatalogTable> =>
    oneAtATime.run(async () => {
      const known = knownAs(table);
      const described = attached.get(table.name) ?? (await attachTable(table, { engine, options, known, signal }));
      attached.set(table.name, described);
      return described;
    }, signal);
  const engineWith = async (
    snapshot: Snapshot,
    wanted: (name: string) => boolean,
    { signal }: Limits,
  ): Promise<Engine> => {
    for (const table of snapshot.tables) if (wanted(table.name)) await attach(snapshot, table, signal);
    return snapshot.engine;
  };

  return {
    async describe(describeOptions) {
      const snapshot = await current();
      const describe = async (table: FileTable): Promise<CatalogTable> =>
        knownAs(table) ?? attach(snapshot, table, describeOptions.signal);
      return {
        ...(await describeEach(snapshot.tables, describeOptions, describe)),
        warnings: skippedWarning(snapshot),
      };
    },
    async sample({ table, columns }, limits) {
      const engine = await engineWith(await current(), (name) => name === table.name, limits);
      const percent = (100 * limits.maxRows) / (table.rows ?? 0);
      const spread = percent < 100 ? `USING SAMPLE ${percent.toFixed(8)}% (bernoulli, 1)` : "";
      const sample = await engine.select(
        `SELECT ${columns.map(quote)} FROM ${quote(table.name)} ${spread}`,
        [],
        limits,
      );
      return { ...sample, truncated: sample.truncated || percent < 100 };
    },
    async query({ text, params = [] }, limits) {
      const snapshot = await current();
      const tree = JSON.stringify(await snapshot.engine.parse(text)).toLowerCase();
      const isNamed = (name: string): boolean => tree.includes(`"table_name":${JSON.stringify(name.toLowerCase())}`);
      const isListed = (name: string): boolean => target.tables?.some((table) => table.name === name) ?? true;
      return (await engineWith(snapshot, (name) => isNamed(name) && isListed(name), limits)).select(
        text,
        params,
        limits,
      );
    },
    async close() {
      for (const engine of engines.splice(0)) engine.close();
    },
  };
}

async function takeSnapshot({ name, connection }: DriverTarget, files: readonly FoundFile[]): Promise<Snapshot> {
  const options = connection.files ?? {};
  const isOneFile = files[0]?.path === connection.url;
  const data = new Set<FoundFile>();
  for (const file of files) {
    const isData = /\.txt$/i.test(file.path) ? await holdsTable(file.path) : tableFormatOf(file.path) !== undefined;
    if (isOneFile || isData) data.add(file);
  }
  if (data.size === 0) throw new WeirError("bad_file", `${connection.url} holds no file with a table in it.`);

  const tables: FileTable[] = [];
  for (const table of groupTables([...data], name)) {
    const version = versionOf(table.files, [READER_VERSION, options]);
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
