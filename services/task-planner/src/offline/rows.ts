import type { Json } from "@weir/core";
import type { CatalogColumn, CatalogTable, QueryResult, TableEntry } from "@weir/messages";
import { stem, type Token, terms, tokenize, wordClass } from "@weir/search";
import type { Entry } from "../catalog.ts";
import { isIdTerm, rolesOf } from "../grounded/ports.ts";
import { identifier } from "../text/identifier.ts";
import type { Dialogue } from "./dialogue.ts";
import type { Rows } from "./memo.ts";

/** An agent is called for each of at most this many rows. */
export const MAX_ROWS = 50;
/** No more rows than this are remembered, or given to an input that takes a list. */
export const MAX_KEPT_ROWS = 500;

export function rowsOf(subject: QueryResult["subject"], isCut = false): Rows | undefined {
  if (!subject) return undefined;
  return {
    ...subject,
    keys: subject.keys.slice(0, MAX_KEPT_ROWS),
    count: isCut ? Number.MAX_SAFE_INTEGER : subject.keys.length,
  };
}

/** The stems of a table's own name, without its schema's. */
export const thingOf = (table: string): string[] => terms(table.slice(table.lastIndexOf(".") + 1));

/** The stems of the nouns for a table: the last word of its name, and of each synonym. */
export const nounsOf = ({ name, synonyms = [] }: CatalogTable): string[] =>
  [name, ...synonyms].flatMap((each) => thingOf(each).slice(-1));

/** The word of a text that names a table, by its own name or a synonym. */
export function nounFor(text: string, table: CatalogTable): string | undefined {
  const nouns = nounsOf(table);
  return tokenize(text).find(({ word }) => nouns.includes(stem(word)))?.word;
}

/** Whether a text has a word that refers to something said earlier. */
export const looksBack = (text: string): boolean =>
  tokenize(text).some(({ word }) => wordClass(word) === "pronoun" || /^(?:those|these|ones?)$/.test(word));

const PLURAL = /^(?:them|those|these|ones|all|each|every|both|their)$/;
const LOOKS_BACK = /^(?:it|its|that|this|one|them|those|these|ones|both|their)$/;
const POINTER = /^(?:it|its|that|this|one|the|of|last)$/;

/** Whether words such as "the second one", "it" and "all of those" only point at what was shown, here rows of `table`. */
export function pointsBack(phrase: string, table = ""): boolean {
  const thing = thingOf(table);
  const tokens = tokenize(phrase).filter(({ kind }) => kind !== "punctuation");
  const run = runLength(tokens);
  const isPointing = ({ kind, word }: Token): boolean =>
    kind === "ordinal" ||
    (kind === "number" && run !== undefined) ||
    PLURAL.test(word) ||
    POINTER.test(word) ||
    thing.includes(stem(word));
  // "All orders" and "the last order" are about the table, and "all of them" and "the last one" about what was shown.
  const hasPointer = run !== undefined || tokens.some(({ kind, word }) => kind === "ordinal" || LOOKS_BACK.test(word));
  return tokens.every(isPointing) && hasPointer && tokens.filter(({ kind }) => kind === "ordinal").length <= 1;
}

/**
 * The count in "the first three" or "the last 3 of them". With a noun, as in "the last 3 orders", the phrase is about
 * the table instead.
 */
function runLength(tokens: readonly Token[]): number | undefined {
  const at = tokens.findIndex(({ kind, word }) => kind === "number" && word !== "one");
  const isBare = tokens.slice(at + 1).every(({ word }) => word === "of" || LOOKS_BACK.test(word));
  return isBare && /^(?:first|last)$/.test(tokens[at - 1]?.word ?? "") ? Number(tokens[at]?.value) : undefined;
}

/** The rows that a phrase picks from those shown. The phrase must satisfy `pointsBack`. */
export function pickRows(phrase: string, shown: Rows): { rows: Rows; isPlural: boolean } {
  const tokens = tokenize(phrase);
  const says = (pattern: RegExp): boolean => tokens.some(({ word }) => pattern.test(word));
  const run = runLength(tokens);
  if (run !== undefined) {
    const keys = says(/^last$/) ? shown.keys.slice(Math.max(0, shown.count - run)) : shown.keys.slice(0, run);
    return { rows: { ...shown, keys, count: keys.length }, isPlural: true };
  }
  const ordinal = tokens.find(({ kind }) => kind === "ordinal");
  const place = ordinal ? Number(ordinal.value) : says(/^last$/) ? shown.count : undefined;
  if (place === undefined) return { rows: shown, isPlural: says(PLURAL) && !(says(/^both$/) && shown.count !== 2) };
  // "The second last" counts from the end.
  const at = ordinal && says(/^last$/) ? shown.count - place : place - 1;
  const keys = at < 0 ? [] : shown.keys.slice(at, at + 1);
  return { rows: { ...shown, keys, count: keys.length }, isPlural: false };
}

/** Whether a phrase asks for every row that fits it, and not for one. */
export function meansSeveral(phrase: string, { table }: Rows): boolean {
  const thing = thingOf(table).at(-1);
  return tokenize(phrase).some(({ word }) => PLURAL.test(word) || (stem(word) === thing && /[^s]s$/.test(word)));
}

const sameTerms = (a: readonly string[], b: readonly string[]): boolean => a.length > 0 && a.join() === b.join();
const withoutId = (roles: readonly string[]): string[] => roles.filter((role) => !isIdTerm(role));

/** The column of a table that an input takes: `tracking_number` itself, or for `order_id` the key of `orders`. */
function columnFor(entry: Entry, port: string, table: CatalogTable): CatalogColumn | undefined {
  const [roles, thing] = [rolesOf(port), thingOf(table.name)];
  const isBareId = withoutId(roles).length === 0;
  const named = table.columns.find(({ name }) => {
    const own = rolesOf(name);
    return (
      (!isBareId && sameTerms(own, roles)) || sameTerms([...thing, ...own], roles) || sameTerms(own, [...roles, "id"])
    );
  });
  const isItsId = isBareId ? thing.every((term) => entry.actionTerms.has(term)) : sameTerms(withoutId(roles), thing);
  const [key, ...more] = table.primaryKey.length > 0 ? table.primaryKey : ["id"];
  return named ?? (isItsId && more.length === 0 ? table.columns.find(({ name }) => name === key) : undefined);
}

/** A column to read for each of some rows: their own, or that of the row which one of their foreign keys points to. */
export interface Path {
  readonly column: CatalogColumn;
  readonly through?: CatalogTable["foreignKeys"][number];
}

export function pathTo(entry: Entry, port: string, { source, table }: TableEntry): Path | undefined {
  const column = columnFor(entry, port, table);
  if (column) return { column };
  const paths = table.foreignKeys.flatMap((through) => {
    const parent = source.tables.find(({ name }) => name === through.table);
    const found = parent && columnFor(entry, port, parent);
    return found ? { column: found, through } : [];
  });
  return paths.length === 1 ? paths[0] : undefined;
}

export async function tableOf(
  rows: Pick<Rows, "source" | "table">,
  { turn }: Dialogue,
): Promise<TableEntry | undefined> {
  const tables = turn.context.tables ?? (await turn.context.findTables(`${rows.source} ${rows.table}`, MAX_ROWS));
  return tables.find(({ source, table }) => source.name === rows.source && table.name === rows.table);
}

/** Reads the columns at these paths for each row, in order. A row that is gone, or that may not be read, has nulls. */
export async function readPaths(rows: Rows, paths: readonly Path[], dialogue: Dialogue): Promise<Json[][]> {
  const named = (table: string): string => `${identifier(rows.source)}.${identifier(table)}`;
  const joins = paths.flatMap(({ through }, at) => {
    const pairs = through?.columns.map(
      (own, i) => `t.${identifier(own)} = p${at}.${identifier(through.references[i] ?? "")}`,
    );
    return through ? `LEFT JOIN ${named(through.table)} p${at} ON ${pairs?.join(" AND ")}` : [];
  });
  const selected = [
    ...rows.key.map((column) => `t.${identifier(column)}`),
    ...paths.map(({ column, through }, at) => `${through ? `p${at}` : "t"}.${identifier(column.name)}`),
  ];
  const tests = rows.key.map(
    (column, i) => `t.${identifier(column)} IN (${rows.keys.map((_, row) => `$k${row}_${i}`).join(", ")})`,
  );
  const parameters = Object.fromEntries(
    rows.keys.flatMap((key, row) => key.map((part, i) => [`k${row}_${i}`, part as string])),
  );
  const columns = selected.map((column, at) => `${column} AS c${at}`).join(", ");
  const sql = `SELECT ${columns} FROM ${named(rows.table)} t ${joins.join(" ")} WHERE ${tests.join(" AND ")}`;
  const found = (await dialogue.lookUp({ sql, parameters }))?.rows ?? [];
  return rows.keys.map((key) => {
    const row = found.find((cells) => key.every((part, i) => String(cells[i]) === String(part)));
    return paths.map((_, at) => row?.[key.length + at] ?? null);
  });
}

/** The table whose rows an input identifies. */
export function tableIdentifiedBy(entry: Entry, port: string, tables: readonly TableEntry[]): TableEntry | undefined {
  const found = tables.filter(({ table }) => {
    const name = columnFor(entry, port, table)?.name;
    return name !== undefined && name === (table.primaryKey.length > 0 ? table.primaryKey.join() : "id");
  });
  return found.length === 1 ? found[0] : undefined;
}
