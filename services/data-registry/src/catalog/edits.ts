import { checkGraph, inferGraph } from "@weir/connectors";
import { didYouMean, exactNumber, isJsonObject, joinLabels, ownValue, TRUSTED, WeirError } from "@weir/core";
import type {
  CatalogColumn,
  CatalogSource,
  CatalogTable,
  ColumnEdit,
  ExampleQuery,
  ForeignKey,
  SourceEdits,
  TableEdit,
} from "@weir/messages";
import type { Entry, Settings, SyncedSchema } from "./entry.ts";
import { findNamed, fitsPattern, mentions, needNamed, valueNamed } from "./names.ts";
import { checkMetrics, checkValues } from "./vocabulary.ts";

/** Later edits win, field by field. A list replaces the list that was there. */
export function mergeEdits(before: SourceEdits, edits: SourceEdits): SourceEdits {
  const merge = (old: unknown, next: unknown): unknown => {
    if (!isJsonObject(old) || !isJsonObject(next)) return next ?? old;
    const keys = new Set([...Object.keys(old), ...Object.keys(next)]);
    return Object.fromEntries([...keys].map((key) => [key, merge(ownValue(old, key), ownValue(next, key))]));
  };
  return merge(before, edits) as SourceEdits;
}

/** Names match in any case, so an edit under another spelling would hide the stored one instead of merging with it. */
export function withStoredSpelling(edits: SourceEdits, stored: SourceEdits, all: readonly CatalogTable[]): SourceEdits {
  const keyIn = (known: object | undefined, name: string, items: readonly { name: string }[]): string =>
    Object.keys(known ?? {}).find((key) => findNamed(items, key) === findNamed(items, name)) ?? name;
  const tables = Object.entries(edits.tables ?? {}).map(([name, edit]) => {
    const key = keyIn(stored.tables, name, all);
    const [known, items] = [ownValue(stored.tables, key)?.columns, findNamed(all, name)?.columns ?? []];
    const columns = Object.entries(edit.columns ?? {}).map(([column, said]) => [keyIn(known, column, items), said]);
    return [key, { ...edit, columns: edit.columns && Object.fromEntries(columns) }];
  });
  return { ...edits, tables: edits.tables && Object.fromEntries(tables) };
}

/** Marking a field also marks the fields inside it, and a field that holds it whole. */
export function coversColumn(pattern: string, table: string, column: CatalogColumn): boolean {
  const holdsFields = column.type === "json" || column.type === "array";
  return [column.name, `${table}.${column.name}`].some(
    (name) =>
      fitsPattern(name, pattern) ||
      ((name === column.name || pattern.includes(".")) && fitsPattern(name, `${pattern}.*`)) ||
      (holdsFields && pattern.toLowerCase().startsWith(`${name.toLowerCase()}.`)),
  );
}

/** The patterns that make a column sensitive, or `true` where it is marked itself. None, if it is not sensitive. */
export function sensitiveMarksOf(edits: SourceEdits, table: string, column: CatalogColumn): (string | true)[] {
  const own = valueNamed(valueNamed(edits.tables, table)?.columns, column.name)?.sensitive;
  if (own !== undefined) return own ? [own] : [];
  return edits.sensitive?.filter((pattern) => coversColumn(pattern, table, column)) ?? [];
}

/** The audiences of a table or of one of its columns, and those of the levels above it. */
export function audiencesOf(edits: SourceEdits, table: CatalogTable, column?: CatalogColumn): string[][] {
  const edit = valueNamed(edits.tables, table.name);
  const own = column && valueNamed(edit?.columns, column.name);
  const levels = [edits, valueNamed(edits.databases, table.database ?? ""), edit, own];
  return levels.map((notes) => notes?.labels?.audience).filter((audience) => audience !== undefined);
}

/** An admin who takes `sensitive` off a withheld column has released it. */
function isWithheld({ edits, quarantine }: Settings, table: string, column: string): boolean {
  const isListed = quarantine?.withheld.some((one) => one.table === table && one.column === column) ?? false;
  return isListed && valueNamed(valueNamed(edits.tables, table)?.columns, column)?.sensitive !== false;
}

/**
 * Whether a column may be profiled. Profiles reach replies and prompts without labels, so one with an audience may not.
 */
export function maySample(settings: Settings, table: CatalogTable, column: CatalogColumn): boolean {
  const { edits } = settings;
  const marks = [...sensitiveMarksOf(edits, table.name, column), ...audiencesOf(edits, table, column)];
  return marks.length === 0 && !isWithheld(settings, table.name, column.name);
}

/** Drops what was learned from a column's values before it was marked sensitive or given an audience. */
export function withoutSensitiveValues(found: SyncedSchema, settings: Settings): SyncedSchema {
  const leaks = (table: CatalogTable, column: CatalogColumn): boolean =>
    column.profile !== undefined && !maySample(settings, table, column);
  if (!found.tables.some((table) => table.columns.some((column) => leaks(table, column)))) return found;
  // Its values may also be the meanings of other columns' codes, or be in drafts.
  // Without a version, each table is profiled again at the next sync, which restores the other meanings.
  const purge = (table: CatalogTable): CatalogTable => {
    const columns = table.columns.map((column) => {
      const profile = leaks(table, column) ? undefined : column.profile;
      const values = profile?.values.map(({ value, count }) => ({ value, count })) ?? [];
      return { ...withoutDraft(column), profile: profile && { ...profile, values } };
    });
    return { ...withoutDraft(table), columns, version: undefined };
  };
  return { ...found, tables: found.tables.map(purge) };
}

type Notes = Pick<CatalogColumn, "description" | "describedBy" | "owner" | "labels">;

export function withoutDraft<Item extends Notes>(item: Item): Item {
  return item.describedBy === "model" ? { ...item, description: undefined, describedBy: undefined } : item;
}

/** Throws where an edit names something that the source lacks, since a misspelt `sensitive` would protect nothing. */
export async function checkEdits(source: string, edits: SourceEdits, tables: readonly CatalogTable[]): Promise<void> {
  const needTable = (name: string): CatalogTable => needNamed(tables, name, `The source "${source}" has no table`);
  const paths = (): string[] => tables.flatMap((table) => table.columns.map(({ name }) => `${table.name}.${name}`));
  const refuse = (name: string): WeirError =>
    new WeirError("not_found", `The source "${source}" has no column "${name}".${didYouMean(name, paths())}`);
  for (const [name, edit] of Object.entries(edits.tables ?? {})) {
    const table = needTable(name);
    for (const [column, { references, values = {} }] of Object.entries(edit.columns ?? {})) {
      checkValues(needNamed(table.columns, column, `The table "${table.name}" has no column`), Object.keys(values));
      if (references !== undefined && keyTo(references, column, tables) === undefined) throw refuse(references);
    }
  }
  for (const pattern of edits.sensitive ?? []) {
    const covers = tables.some(({ name, columns }) => columns.some((column) => coversColumn(pattern, name, column)));
    if (!covers && !pattern.includes("*")) throw refuse(pattern);
  }
  for (const { table } of edits.terms ?? []) if (table !== undefined) needTable(table);
  if (edits.graph) checkGraph(edits.graph, tables);
  await checkMetrics(source, edits.metrics ?? [], tables);
}

export function keyTo(reference: string, column: string, tables: readonly CatalogTable[]): ForeignKey | undefined {
  const wanted = reference.toLowerCase();
  for (const table of tables.filter(({ name }) => wanted.startsWith(`${name.toLowerCase()}.`))) {
    const target = table.columns.find(({ name }) => `${table.name}.${name}`.toLowerCase() === wanted);
    if (target) return { columns: [column], table: table.name, references: [target.name] };
  }
  return undefined;
}

/** A source as other services see it: the result of its last sync, with people's edits applied. */
export function catalogSource(entry: Entry, revision: string): CatalogSource {
  const { name, connection, edits, found, accepted, access } = entry;
  const tables = found.tables.map((table) => editedTable(table, entry, found.tables));
  const withTables = (example: ExampleQuery): ExampleQuery =>
    example.tables.length > 0
      ? example
      : { ...example, tables: tables.map((table) => table.name).filter((table) => mentions(example.query, table)) };
  return {
    ...withNotes({ name }, edits),
    revision,
    connection,
    lakehouse: edits.lakehouse,
    lake: edits.lake,
    tables,
    graph: edits.graph ?? found.graph ?? inferGraph(tables),
    terms: edits.terms ?? [],
    ...(edits.metrics && { metrics: edits.metrics }),
    examples: [...(edits.examples ?? []), ...accepted].map(withTables),
    ...(access?.length && { access: [...access] }),
    // A connector that the user added may have no way to keep a query from writing.
    ...((forbidsTables(entry) || connection.dialect) && { guarded: true }),
  };
}

/**
 * Whether some tables must never be read. For a graph, `include` alone does not count, since that would rule out the
 * Cypher that paths need.
 */
function forbidsTables({ connection, include = [], exclude = [] }: Entry): boolean {
  return exclude.length > 0 || (include.length > 0 && !include.includes("*") && connection.kind !== "neo4j");
}

function withNotes<Item extends object>(
  item: Item,
  { description, owner, labels }: TableEdit | ColumnEdit = {},
): Item & Notes {
  return {
    ...item,
    ...(description !== undefined && { description, describedBy: "person" as const }),
    ...(owner !== undefined && { owner }),
    ...(labels !== undefined && { labels }),
  };
}

function editedTable(table: CatalogTable, settings: Settings, all: readonly CatalogTable[]): CatalogTable {
  const { edits } = settings;
  const edit = valueNamed(edits.tables, table.name);
  const database = valueNamed(edits.databases, table.database ?? "");
  const said = table.columns.flatMap(({ name }) => {
    const references = valueNamed(edit?.columns, name)?.references;
    return references === undefined ? [] : (keyTo(references, name, all) ?? []);
  });
  const isOverruled = ({ columns }: ForeignKey): boolean => said.some((key) => key.columns.join() === columns.join());
  const labels = database?.labels ? joinLabels(joinLabels(TRUSTED, database.labels), edit?.labels) : edit?.labels;
  return {
    ...withNotes(table, { description: edit?.description, owner: edit?.owner ?? database?.owner, labels }),
    ...(edit?.synonyms && { synonyms: edit.synonyms }),
    foreignKeys: [...table.foreignKeys.filter((key) => !isOverruled(key)), ...said],
    columns: table.columns.map((column) => {
      const columnEdit = valueNamed(edit?.columns, column.name);
      const edited = withWords(withNotes(column, columnEdit), columnEdit);
      const concealed = { ...edited, sensitive: true, profile: undefined };
      if (isWithheld(settings, table.name, column.name)) return { ...concealed, withheld: true };
      return sensitiveMarksOf(edits, table.name, column).length > 0 ? concealed : edited;
    }),
  };
}

/** A value that people explained is listed even if no sampled row holds it. */
function withWords(found: CatalogColumn, { synonyms, unit, meanings, values: said }: ColumnEdit = {}): CatalogColumn {
  const column = { ...found, ...(synonyms && { synonyms }), ...(unit && { unit }) };
  if (meanings === undefined && said === undefined) return column;
  const profile = column.profile ?? { sampled: 0, nulls: 0, distinct: 0, values: [], complete: false };
  const unseen = Object.keys({ ...meanings, ...said })
    .filter((code) => !profile.complete && !profile.values.some(({ value }) => String(value) === code))
    .map((code) => ({ value: column.type === "integer" ? exactNumber(code) : code, count: 0, meaning: undefined }));
  const values = [...profile.values, ...unseen].map((coded) => ({
    ...coded,
    meaning: ownValue(meanings ?? {}, String(coded.value)) ?? coded.meaning,
    ...ownValue(said ?? {}, String(coded.value)),
  }));
  return { ...column, profile: { ...profile, values } };
}
