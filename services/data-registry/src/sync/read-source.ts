import {
  type Connector,
  type ConnectorDependencies,
  type Description,
  openConnector,
  stopsSync,
} from "@weir/connectors";
import { didYouMean, toFailure, WeirError } from "@weir/core";
import type { AccessRule, CatalogColumn, CatalogTable, SourceEdits } from "@weir/messages";
import { LRUCache } from "lru-cache";
import { faultsOf } from "../access/rule-targets.ts";
import { checkEdits, maySample } from "../catalog/edits.ts";
import type { Settings, SyncedSchema } from "../catalog/entry.ts";
import { fitsPattern } from "../catalog/names.ts";
import { withReferredMeanings } from "./code-meanings.ts";
import { type ColumnAt, type Containment, inferKeys } from "./infer-keys.ts";
import { profileColumns, scalarsAt } from "./profile-columns.ts";

const DEFAULT_SAMPLE_ROWS = 50_000;
const MAX_SAMPLE_CELLS = 1_000_000;
const MAX_KEY_SAMPLES_KEPT = 32;

export interface ReadOptions extends ConnectorDependencies {
  /** The tables of the last sync. One whose version has not changed is not sampled again. */
  readonly before: readonly CatalogTable[];
  readonly full?: boolean;
  /** Edits and rules that are new, to check against the source before any value is read. */
  readonly unchecked?: SourceEdits & { readonly access?: readonly AccessRule[] };
  readonly signal: AbortSignal;
  onProgress?(done: number, total: number, table: string): void;
}

export interface SourceScan {
  readonly found: SyncedSchema;
  readonly unreadable: Description["unreadable"];
  readonly warnings: string[];
}

/** Reads a source's structure and profiles what changed. It writes nothing, and throws if no table can be read. */
export async function readSource(settings: Settings, options: ReadOptions): Promise<SourceScan> {
  const { before, full, signal } = options;
  const connector = await openConnector({ ...settings, tables: full ? undefined : before }, options);
  try {
    const {
      tables: described,
      graph,
      excluded,
      unreadable,
      warnings = [],
    } = await describeWanted(connector, settings, options);
    const old = new Map(before.map((table) => [table.name, table]));
    const tables: CatalogTable[] = [];
    const fresh = new Set<string>();
    for (const [done, table] of described.entries()) {
      options.onProgress?.(done, described.length, table.name);
      const was = old.get(table.name);
      try {
        const columns = profilable(table, settings);
        const isCurrent = !full && was !== undefined && isUnchanged(table, was, columns);
        const profiled = isCurrent ? was.columns : await profile(connector, table, columns, settings, signal);
        if (!isCurrent) fresh.add(table.name);
        tables.push(withLearned(table, profiled, was));
      } catch (error) {
        if (stopsSync(error)) throw error;
        unreadable.push({ table: table.name, error: toFailure(error) });
      }
    }
    if (tables.length === 0 && unreadable[0]) throw WeirError.from(unreadable[0].error);
    tables.push(...unreadable.flatMap(({ table }) => old.get(table) ?? []));

    const joinable =
      connector.language === "cypher"
        ? undefined
        : await inferKeys(tables, sampledContainment(connector, settings, { old, fresh, signal }));
    const notes = tables.flatMap(({ name, warnings = [] }) =>
      fresh.has(name) ? warnings.map((text) => `${name}: ${text}`) : [],
    );
    return {
      found: { tables: withReferredMeanings(withinSource(joinable ?? tables)), graph, excluded },
      unreadable,
      warnings: [...warnings, ...notes],
    };
  } finally {
    await connector.close();
  }
}

async function describeWanted(
  connector: Connector,
  settings: Settings,
  { signal, unchecked }: ReadOptions,
): Promise<Description & Pick<SyncedSchema, "excluded">> {
  const { name, include, exclude = [] } = settings;
  const offered: string[] = [];
  const wants = (table: string): boolean => {
    offered.push(table);
    const fits = (pattern: string): boolean => fitsPattern(table, pattern);
    return (!include?.length || include.some(fits)) && !exclude.some(fits);
  };
  const description = await connector.describe({ wants, signal });
  const warnings = [...(description.warnings ?? [])];
  for (const pattern of [...(include ?? []), ...exclude]) {
    if (offered.some((table) => fitsPattern(table, pattern))) continue;
    const text = `No table of "${name}" fits "${pattern}".${didYouMean(pattern, offered)}`;
    // When a source is added, a misspelt name would leave a table out, or worse, let one in.
    if (unchecked && !pattern.includes("*")) throw new WeirError("not_found", text);
    warnings.push(text);
  }
  if (description.tables.length === 0 && description.unreadable[0])
    throw WeirError.from(description.unreadable[0].error);
  if (description.tables.length === 0 && connector.language !== "prompt")
    warnings.push(`The source "${name}" has no tables.`);
  if (unchecked) await checkEdits(name, unchecked, description.tables);
  const faults = faultsOf(settings.access ?? [], description.tables);
  if (unchecked?.access && faults[0]) throw new WeirError("invalid_input", faults[0]);
  const excluded = settings.exclude?.filter((pattern) => offered.some((table) => fitsPattern(table, pattern)));
  return { ...description, excluded, warnings: [...warnings, ...faults] };
}

function profilable(table: CatalogTable, settings: Settings): CatalogColumn[] {
  if (settings.connection.load?.sampleRows === 0) return [];
  return table.columns.filter((column) => column.type !== "binary" && maySample(settings, table, column));
}

function isUnchanged(table: CatalogTable, was: CatalogTable, wanted: readonly CatalogColumn[]): boolean {
  const names = (columns: readonly CatalogColumn[]): string =>
    JSON.stringify(columns.map(({ name, nativeType }) => [name, nativeType]));
  const profiled = was.columns.filter(({ profile }) => profile);
  return table.version !== undefined && table.version === was.version && names(profiled) === names(wanted);
}

const sampleRows = ({ connection }: Settings): number => connection.load?.sampleRows ?? DEFAULT_SAMPLE_ROWS;

async function profile(
  connector: Connector,
  table: CatalogTable,
  columns: readonly CatalogColumn[],
  settings: Settings,
  signal: AbortSignal,
): Promise<CatalogColumn[]> {
  if (columns.length === 0) return [];
  const rows = Math.min(sampleRows(settings), Math.ceil(MAX_SAMPLE_CELLS / columns.length));
  return profileColumns(
    columns,
    await connector.sample({ table, columns: columns.map(({ name }) => name), rows, signal }),
  );
}

/** The table as the source describes it now, with its profiles, and the descriptions that a model drafted before. */
function withLearned(
  table: CatalogTable,
  profiled: readonly CatalogColumn[],
  was: CatalogTable | undefined,
): CatalogTable {
  const keepDraft = <Item extends CatalogTable | CatalogColumn>(item: Item, old: Item | undefined): Item =>
    item.description === undefined && old?.describedBy === "model"
      ? { ...item, description: old.description, describedBy: "model" }
      : item;
  const columns = table.columns.map((column) => {
    const { type: sampled = column.type, profile } = profiled.find(({ name }) => name === column.name) ?? {};
    const type = column.nativeType === "" ? sampled : column.type;
    return keepDraft<CatalogColumn>(
      { ...column, type, profile },
      was?.columns.find(({ name }) => name === column.name),
    );
  });
  return keepDraft({ ...table, columns }, was);
}

/** Without the keys that lead to a table which was left out. */
function withinSource(tables: readonly CatalogTable[]): CatalogTable[] {
  const names = new Set(tables.map(({ name }) => name));
  return tables.map((table) => ({ ...table, foreignKeys: table.foreignKeys.filter((key) => names.has(key.table)) }));
}

interface SyncState {
  readonly old: ReadonlyMap<string, CatalogTable>;
  /** The tables that were profiled in this sync. */
  readonly fresh: ReadonlySet<string>;
  readonly signal: AbortSignal;
}

function sampledContainment(connector: Connector, settings: Settings, { old, fresh, signal }: SyncState): Containment {
  const samples = new LRUCache<CatalogColumn, ReadonlySet<string>>({ max: MAX_KEY_SAMPLES_KEPT });
  const valuesOf = async ({ table, column }: ColumnAt): Promise<ReadonlySet<string>> => {
    const { profile } = column;
    if (profile?.complete) return new Set(profile.values.map(({ value }) => String(value)));
    const request = { table, columns: [column.name], rows: sampleRows(settings), signal };
    const values = samples.get(column) ?? new Set(scalarsAt(await connector.sample(request), 0).map(String));
    samples.set(column, values);
    return values;
  };
  return async (from, to) => {
    if (!from.column.profile?.distinct || !to.column.profile?.distinct) return undefined;
    const isKnown = old
      .get(from.table.name)
      ?.foreignKeys.some(
        ({ columns, table, references }) =>
          columns[0] === from.column.name && table === to.table.name && references[0] === to.column.name,
      );
    if (!fresh.has(from.table.name) && !fresh.has(to.table.name)) return Number(isKnown);
    try {
      const [values, keys] = [await valuesOf(from), await valuesOf(to)];
      // A sample of a tenth of the keys holds about a tenth of the values that refer to them.
      const sampled = Math.min(1, keys.size / (to.table.rows || keys.size));
      const expected = sampled < 0.9 ? sampled * 0.7 : sampled;
      return [...values].filter((value) => keys.has(value)).length / values.size / expected;
    } catch (error) {
      if (stopsSync(error)) throw error;
      return Number(isKnown); // The table is already reported as unreadable.
    }
  };
}
