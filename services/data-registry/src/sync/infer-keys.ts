import { namedEnds } from "@weir/connectors";
import { groupBy } from "@weir/core";
import type { CatalogColumn, CatalogTable, ForeignKey } from "@weir/messages";
import { splitWords, stem } from "@weir/search";

const MAX_TARGETS_TRIED = 8;
const MAX_KEY_LENGTH = 60;
const MIN_CONTAINED = 0.9;
/** A stemmer leaves "status" and "statuses" apart, and tables are named in the plural. */
const root = (word: string): string => stem(word).replace(/(?<=..)[es]+$/, "");
const KEY_WORDS = new Set(["id", "code", "key", "no", "number", "uuid", "sku"].map(root));
const GENERIC_WORDS = new Set([...KEY_WORDS, ...["name", "title", "label"].map(root)]);

export interface ColumnAt {
  readonly table: CatalogTable;
  readonly column: CatalogColumn;
}

/** The share of one column's values that the other holds, or undefined where either has none to look at. */
export type Containment = (from: ColumnAt, to: ColumnAt) => Promise<number | undefined>;

const wordsOf = (name: string): string[] => splitWords(name).map(root);
const tableWords = ({ name }: CatalogTable): string[] => wordsOf(name.slice(name.lastIndexOf(".") + 1));

/** Adds undeclared foreign keys. Column names suggest them, and sampled values must confirm them. */
export async function inferKeys(tables: readonly CatalogTable[], containment?: Containment): Promise<CatalogTable[]> {
  const keys = tables.flatMap((table) =>
    table.columns.filter((column) => isKey(table, column)).map((column) => ({ table, column })),
  );
  const byName = groupBy(
    keys.flatMap((key) => namesFor(key).map((name) => ({ name, key }))),
    ({ name }) => name,
  );
  const inferred: CatalogTable[] = [];
  for (const table of tables) {
    const foreignKeys = table.foreignKeys.filter((key) => !key.inferred);
    const ends: readonly string[] = (containment && namedEnds(table.columns)) ?? [];
    for (const column of table.columns) {
      if (!mayJoin(column) || foreignKeys.some(({ columns }) => columns.includes(column.name))) continue;
      const words = wordsOf(column.name);
      const named = words.flatMap((_, start) => byName.get(words.slice(start).join(" ")) ?? []).map(({ key }) => key);
      const from = { table, column };
      const key =
        (await bestKey(from, named, containment, true)) ??
        (ends.includes(column.name) ? await bestKey(from, nodeKeys(keys, from), containment, false) : undefined);
      if (key) foreignKeys.push(key);
    }
    inferred.push({ ...table, foreignKeys });
  }
  return inferred;
}

function mayJoin({ type, profile }: CatalogColumn): boolean {
  return ["text", "integer", "number"].includes(type) && (profile?.meanLength ?? 0) <= MAX_KEY_LENGTH;
}

const isOnly = (columns: readonly string[], { name }: CatalogColumn): boolean =>
  columns.length === 1 && columns[0] === name;

function isKey(table: CatalogTable, column: CatalogColumn): boolean {
  if (table.kind === "view" || !mayJoin(column)) return false;
  if (
    isOnly(table.primaryKey, column) ||
    table.indices.some(({ unique, columns }) => unique && isOnly(columns, column))
  )
    return true;
  const last = wordsOf(column.name).at(-1) ?? "";
  const { profile } = column;
  if (profile?.sampled) return profile.distinct === profile.sampled && GENERIC_WORDS.has(last);
  return table.primaryKey.length === 0 && column === table.columns[0] && KEY_WORDS.has(last);
}

/** What a column that refers to this key would be called, or end with. */
function namesFor({ table, column }: ColumnAt): string[] {
  const [entity, own] = [tableWords(table), wordsOf(column.name)];
  const isGeneric = own.every((word) => GENERIC_WORDS.has(word));
  const names = isGeneric ? [[...entity, ...own], entity, [...entity.slice(-1), ...own]] : [own];
  return [...new Set(names.map((words) => words.join(" ")))];
}

/** Small integers fit any table's ids, so those of an edge must at least share a word with the table of nodes. */
function nodeKeys(keys: readonly ColumnAt[], from: ColumnAt): ColumnAt[] {
  const words = [...tableWords(from.table), ...["node", "vertex", "vertices"].map(root)];
  return keys.filter(
    ({ table }) => from.column.type === "text" || tableWords(table).some((word) => words.includes(word)),
  );
}

async function bestKey(
  from: ColumnAt,
  targets: readonly ColumnAt[],
  containment: Containment | undefined,
  namesSuffice: boolean,
): Promise<ForeignKey | undefined> {
  const owns = ({ table, column }: ColumnAt): boolean =>
    tableWords(table).every((word) => wordsOf(column.name).includes(word));
  // Of two keys with one name, the one that is named after its table is the one referred to.
  const isTwin = (to: ColumnAt): boolean =>
    wordsOf(to.column.name).join() === wordsOf(from.column.name).join() && isKey(from.table, from.column);
  const plausible = targets
    .filter((to) => to.table !== from.table && (to.column.type === "text") === (from.column.type === "text"))
    .filter((to) => !isTwin(to) || (owns(to) && !owns(from)))
    .sort((a, b) => Number(owns(b)) - Number(owns(a)));
  for (const to of plausible.slice(0, MAX_TARGETS_TRIED)) {
    const share = await containment?.(from, to);
    const isNamedAsKey = namesSuffice && KEY_WORDS.has(wordsOf(from.column.name).at(-1) ?? "");
    if (share === undefined ? isNamedAsKey : share >= MIN_CONTAINED) {
      return { columns: [from.column.name], table: to.table.name, references: [to.column.name], inferred: true };
    }
  }
  return undefined;
}
