import type { VectorOf } from "./lazy-index.ts";
import type { WeightedTerms } from "./word-index.ts";
import { contentWords, splitWords, stem, terms } from "./words.ts";

/** How surely a term tells of a table, by where it stands. A term in the name of anything counts 1. */
const STRENGTHS = { value: 0.9, description: 0.7, query: 0.6 };
/** A longer description would push the columns out of what the model reads. */
const MAX_OUTLINED_DESCRIPTION = 400;
const KEY_NAME = /. (?:id|code|key|no|number)$/;

export interface ColumnDocument {
  readonly name: string;
  readonly description?: string;
  /** Values that it holds. They are matched by words, and never embedded. */
  readonly values?: readonly string[];
}

export interface TableDocument {
  readonly id: string;
  /** The name of the source or database. Tables of one group tend to be asked about together. */
  readonly group: string;
  readonly groupDescription?: string;
  readonly name: string;
  readonly description?: string;
  readonly columns: readonly ColumnDocument[];
  /** The ids of the tables that a key joins it to. Tables whose names suggest a join count too. */
  readonly neighbours?: readonly string[];
  /** Past questions that it helped to answer. */
  readonly queries?: readonly string[];
}

/** What ranking reads of a table. */
export interface TableEntry {
  readonly table: TableDocument;
  readonly nameTerms: readonly string[];
  readonly columnTerms: ReadonlySet<string>;
  /** The columns that are named like keys. */
  readonly keys: ReadonlySet<string>;
  readonly terms: WeightedTerms;
  readonly texts: { readonly name: string; readonly outline: string; readonly words: readonly string[] };
  vectors?: { readonly name: Float32Array; readonly outline: Float32Array; readonly queries: Float32Array[] };
  /** Its position in the snapshot. */
  at: number;
}

const spell = (name: string): string => splitWords(name).join(" ");

/** Words that can name a thing: those of a text, less stop words and numbers. */
function namingWords(text: string): string[] {
  return contentWords(text).filter((word) => !/^\d/.test(word));
}

export function tableEntry(table: TableDocument): TableEntry {
  const name = spell(table.name);
  const columns = table.columns.map((column) => spell(column.name));
  const names = [table.group, name, ...columns].join(" ");
  const descriptions = [table.groupDescription, table.description, ...table.columns.map((it) => it.description)];
  // Weakest first, so that a term keeps the strength of the best place where it stands.
  const fields: [texts: readonly (string | undefined)[], strength: number][] = [
    [table.queries ?? [], STRENGTHS.query],
    [descriptions, STRENGTHS.description],
    [table.columns.flatMap((column) => column.values ?? []), STRENGTHS.value],
    [[names], 1],
  ];
  const described = table.description ? ` (${table.description.slice(0, MAX_OUTLINED_DESCRIPTION)})` : "";
  return {
    table,
    nameTerms: namingWords(name).map(stem),
    columnTerms: new Set(columns.flatMap(terms)),
    keys: new Set(columns.filter((column) => KEY_NAME.test(column))),
    terms: new Map(fields.flatMap(([texts, strength]) => terms(texts.join(" ")).map((term) => [term, strength]))),
    texts: {
      name,
      outline: `${spell(table.group)} ${name}${described}: ${columns.join(", ")}`,
      words: [...new Set(namingWords(names))],
    },
    at: 0,
  };
}

export function textsOf({ table, texts }: TableEntry): string[] {
  return [texts.name, texts.outline, ...texts.words, ...(table.queries ?? [])];
}

export function vectorsOf({ table, texts }: TableEntry, vectorOf: VectorOf): TableEntry["vectors"] {
  return { name: vectorOf(texts.name), outline: vectorOf(texts.outline), queries: (table.queries ?? []).map(vectorOf) };
}

/** Whether a key joins two tables, or within a group, their names suggest one. */
export function areNeighbours(a: TableEntry, b: TableEntry): boolean {
  if (a.table.neighbours?.includes(b.table.id) || b.table.neighbours?.includes(a.table.id)) return true;
  if (a === b || a.table.group !== b.table.group) return false;
  return namesIn(a, b) || namesIn(b, a) || [...a.keys].some((key) => b.keys.has(key));
}

function namesIn(named: TableEntry, holder: TableEntry): boolean {
  return named.nameTerms.some((term) => holder.columnTerms.has(term));
}
