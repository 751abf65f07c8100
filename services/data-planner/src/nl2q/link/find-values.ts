import type { Scalar } from "@weir/connectors";
import { type CatalogSource, type CatalogTable, WeirError } from "@weir/core";
import { printQuery } from "../query/print-query.ts";
import { type Field, fieldsOf, plain } from "../query/query-tree.ts";
import type { RunQuery } from "../translation.ts";
import type { Mention } from "./find-names.ts";
import type { Token } from "./tokenize.ts";
import { FUNCTION_WORDS, isMisspelling, singular } from "./word-forms.ts";

/** What a column really holds for a phrase: several values where they differ only in case. */
export interface Held {
  readonly field: Field;
  readonly values: readonly Scalar[];
  /** The phrase was quoted or capitalized. */
  readonly name?: boolean;
  /** Says so, where the phrase was taken for a misspelling. */
  readonly note?: string;
}

const MAX_VALUE_TOKENS = 10;
const MAX_PHRASES = 400;
const MAX_COLUMNS_LOOKED_UP = 60;
/** A column with longer values holds prose, which nobody quotes whole. */
const MAX_MEAN_LENGTH = 120;

/** The one coding that is common enough to need no entry in the catalog. */
const SEXES = new Map([
  ["f", ["female", "woman"]],
  ["m", ["male", "man"]],
]);

export interface FindValuesOptions {
  readonly question: string;
  readonly tokens: readonly Token[];
  readonly source: CatalogSource;
  /** The likeliest first. */
  readonly tables: readonly CatalogTable[];
  /** Whether a token means something already. A phrase of such tokens alone is not worth a query. */
  isExplained(index: number): boolean;
  readonly run: RunQuery;
}

/** The stretches of the question that some row holds: by the catalog where it has all values, else by the source. */
export async function findValues(options: FindValuesOptions): Promise<Mention<Held>[]> {
  const { source, tables, run } = options;
  const phrases = phrasesOf(options);
  const unexplained = phrases.filter(({ worthAsking }) => worthAsking).map(({ value }) => value);
  const texts = [...new Set(unexplained)].slice(0, MAX_PHRASES);
  const fields = tables.flatMap(fieldsOf).filter(({ column }) => column.type === "text" || column.type === "array");
  const open = new Set(texts.length > 0 ? fields.filter(needsLookUp).slice(0, MAX_COLUMNS_LOOKED_UP) : []);

  const found = await Promise.all(
    fields.map(async (field) => {
      const spellings = spellingsIn(
        field,
        open.has(field) ? await lookUp(source, field, texts, run).catch(ifOutOfReach) : [],
      );
      return phrases.flatMap(({ start, end, cost, value, name }) => {
        const values = spellings.get(value.toLowerCase());
        return values ? [{ start, end, cost, value: { field, values: [...values], name } }] : [];
      });
    }),
  );
  const exact = found.flat();
  const unheld = phrases.filter(({ name, start, end }) => name && !exact.some((m) => m.start <= start && m.end >= end));
  return [...exact, ...unheld.flatMap((phrase) => fields.flatMap((field) => misspellings(phrase, field)))];
}

/** Values of the catalog that a name misses by one slip of the hand. */
function misspellings({ start, end, value: text }: Phrase, field: Field): Mention<Held>[] {
  return (field.column.profile?.values ?? []).flatMap(({ value }) => {
    if (typeof value !== "string" || !isMisspelling(text, value)) return [];
    const note = `No row holds "${text}", so it was read as "${value}".`;
    return [{ start, end, cost: 0.4, value: { field, values: [value], name: true, note } }];
  });
}

/** One column that is forbidden or slow must not stop a question about others. */
function ifOutOfReach(error: unknown): string[] {
  if (error instanceof WeirError && ["permission_denied", "bad_query", "timeout"].includes(error.code)) return [];
  throw error;
}

function needsLookUp({ column: { type, profile } }: Field): boolean {
  return type === "text" && !profile?.complete && (profile?.meanLength ?? 0) <= MAX_MEAN_LENGTH;
}

/** The values of a column that are one of these texts, whatever their case. */
export async function lookUp(
  source: CatalogSource,
  field: Field,
  texts: readonly string[],
  run: RunQuery,
): Promise<string[]> {
  const where = [{ kind: "spelled", field, texts } as const];
  const query = printQuery(source, { from: field.table, terms: [plain(field)], distinct: true, where });
  const { rows } = await run(source, query, { maxRows: MAX_PHRASES });
  return rows.flatMap(([value]) => (typeof value === "string" ? [value] : []));
}

function spellingsIn({ column }: Field, lookedUp: readonly string[]): Map<string, Set<Scalar>> {
  const spellings = new Map<string, Set<Scalar>>();
  const add = (text: string, value: Scalar): void => {
    spellings.set(text.toLowerCase(), (spellings.get(text.toLowerCase()) ?? new Set<Scalar>()).add(value));
  };
  const codesSex = /sex|gender/i.test(column.name);
  for (const value of lookedUp) add(value, value);
  for (const { value, meaning } of column.profile?.values ?? []) {
    add(String(value), value);
    for (const text of [meaning ?? [], (codesSex && SEXES.get(String(value).toLowerCase())) || []].flat())
      add(text, value);
  }
  return spellings;
}

type Phrase = Mention<string> & {
  readonly worthAsking: boolean;
  /** It is quoted or capitalized. */
  readonly name: boolean;
};

function phrasesOf({ question, tokens, isExplained }: FindValuesOptions): Phrase[] {
  return tokens.flatMap((first, start): Phrase[] => {
    if (first.kind === "quoted")
      return [{ start, end: start + 1, value: first.text, cost: 0, worthAsking: true, name: true }];
    if (first.kind === "mark") return [];
    return tokens.slice(start, start + MAX_VALUE_TOKENS).flatMap((last, offset, rest) => {
      const span = rest.slice(0, offset + 1);
      const value = question.slice(first.from, last.to);
      const capitalized = start > 0 && /^\p{Lu}/u.test(value) && value !== "I";
      if (span.some(({ kind }) => kind === "quoted")) return [];
      if (!capitalized && span.every(({ kind, text }) => kind === "mark" || FUNCTION_WORDS.has(text))) return [];
      const worthAsking = capitalized || span.some((_, index) => !isExplained(start + index));
      const phrase = {
        start,
        end: start + offset + 1,
        value,
        cost: worthAsking ? 0 : 0.5,
        worthAsking,
        name: capitalized,
      };
      const one = question.slice(first.from, last.from) + singular(last.text);
      return singular(last.text) === last.text
        ? [phrase]
        : [phrase, { ...phrase, value: one, name: false, cost: phrase.cost + 0.2 }];
    });
  });
}
