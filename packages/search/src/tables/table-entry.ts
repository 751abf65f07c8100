import { type Sketched, sketch } from "@weir/store";
import type { VectorOf } from "../lazy-index.ts";
import { vocabularyOf } from "../vocabulary.ts";
import type { WeightedTerms } from "../word-index.ts";
import { splitWords, stem, terms } from "../words.ts";

/** The strength of a term by the field that it is in. In the name of the table or a column it is 1. */
const STRENGTHS = { value: 0.9, description: 0.9, query: 0.6, group: 0.5 };
/** A longer description would push the table's name past the embedding model's input limit. */
const MAX_SUMMARY_DESCRIPTION = 400;
const MAX_SUMMARY_COLUMNS = 40;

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
  /** The ids of the tables that its keys refer to. Those that its columns' names suggest count too. */
  readonly references?: readonly string[];
  /** Past questions that it helped to answer. */
  readonly queries?: readonly string[];
}

interface TableTexts {
  readonly name: string;
  readonly summary: string;
  /** The descriptions of its columns, or the summary if they have none. */
  readonly details: string;
  /** The words of its names. `words` adds those of its descriptions. */
  readonly names: readonly string[];
  readonly words: readonly string[];
}

interface TableVectors {
  readonly name: Sketched;
  readonly summary: Sketched;
  readonly details: Float32Array;
  readonly queries: readonly Float32Array[];
}

/** What ranking reads of a table. */
export interface TableEntry {
  readonly table: TableDocument;
  readonly nameTerms: readonly string[];
  /** The terms of each column's name. */
  readonly columnTerms: readonly (readonly string[])[];
  readonly terms: WeightedTerms;
  readonly valueTerms: readonly string[];
  readonly texts: TableTexts;
  vectors?: TableVectors;
  /** Its position in the snapshot. */
  at: number;
}

const spell = (name: string): string => splitWords(name).join(" ");

export function tableEntry(table: TableDocument): TableEntry {
  const name = spell(table.name);
  const columns = table.columns.map((column) => spell(column.name));
  const names = [table.group, name, ...columns].join(" ");
  const descriptions = [table.description, ...table.columns.map((it) => it.description)];
  const values = table.columns.flatMap((column) => column.values ?? []);
  // Weakest first, so that a term ends up with the strength of its strongest field.
  const fields: [texts: readonly (string | undefined)[], strength: number][] = [
    [[table.group, table.groupDescription], STRENGTHS.group],
    [table.queries ?? [], STRENGTHS.query],
    [descriptions, STRENGTHS.description],
    [values, STRENGTHS.value],
    [[name, ...columns], 1],
  ];
  const described = table.description ? `${table.description.slice(0, MAX_SUMMARY_DESCRIPTION)} ` : "";
  const summary = `${described}What are the ${columns.slice(0, MAX_SUMMARY_COLUMNS).join(", ")} of the ${name}?`;
  const details = table.columns.flatMap(({ description }) => description ?? []).join("; ");
  return {
    table,
    nameTerms: vocabularyOf(name).map(stem),
    columnTerms: columns.map((column) => splitWords(column).map(stem)),
    terms: new Map(fields.flatMap(([texts, strength]) => terms(texts.join(" ")).map((term) => [term, strength]))),
    valueTerms: terms(values.join(" ")),
    // Phrased as questions, because the model embeds a question nearer to another question than to a list of names.
    texts: {
      name: `How many ${name} are there?`,
      summary,
      details: details ? `${spell(table.group)} ${name}: ${details}` : summary,
      names: vocabularyOf(names),
      words: vocabularyOf([names, ...descriptions].join(" ")),
    },
    at: 0,
  };
}

export function textsOf({ table, texts }: TableEntry): string[] {
  return [texts.name, texts.summary, texts.details, ...texts.words, ...(table.queries ?? [])];
}

export function vectorsOf({ table, texts }: TableEntry, vectorOf: VectorOf): TableVectors {
  const queries = (table.queries ?? []).map(vectorOf);
  return {
    name: sketch(vectorOf(texts.name)),
    summary: sketch(vectorOf(texts.summary)),
    details: vectorOf(texts.details),
    queries,
  };
}
