import type { BusinessTerm, CatalogSource, CatalogTable } from "@weir/core";
import { relevantTables } from "../../catalog/relevant-tables.ts";
import type { Field } from "../query/query-tree.ts";
import type { TranslateOptions } from "../translation.ts";
import { findNames, type Mention } from "./find-names.ts";
import { findValues, type Held } from "./find-values.ts";
import { type Token, tokenize } from "./tokenize.ts";
import { FUNCTION_WORDS, singular } from "./word-forms.ts";

/** A question, with all that its stretches may stand for in one source. Both strategies start from this. */
export interface Linked {
  readonly question: string;
  readonly source: CatalogSource;
  readonly tokens: readonly Token[];
  /** The tables that are worth considering, the likeliest first. */
  readonly scope: readonly CatalogTable[];
  readonly tables: readonly Mention<CatalogTable>[];
  readonly fields: readonly Mention<Field>[];
  readonly values: readonly Mention<Held>[];
  readonly terms: readonly Mention<BusinessTerm>[];
}

export async function linkQuestion(
  source: CatalogSource,
  { question, relevant = [], run }: TranslateOptions,
): Promise<Linked> {
  const tokens = tokenize(question);
  const found = relevant.filter((hit) => hit.source === source.name).map(({ table }) => table);
  const scope = relevantTables(source, question, found);
  const { tables, fields } = findNames(tokens, scope);
  const terms = findTerms(tokens, source.terms);
  const names = [...tables, ...fields, ...terms].filter(({ cost }) => cost < 0.5);
  const isExplained = (index: number): boolean =>
    tokens[index]?.kind === "mark" ||
    FUNCTION_WORDS.has(tokens[index]?.text ?? "") ||
    names.some(({ start, end }) => start <= index && index < end);
  const values = await findValues({ question, tokens, source, tables: scope, isExplained, run });
  return { question, source, tokens, scope, tables, fields, values, terms };
}

function findTerms(tokens: readonly Token[], terms: readonly BusinessTerm[]): Mention<BusinessTerm>[] {
  const said = tokens.map(({ text }) => singular(text));
  return terms.flatMap((value) =>
    [value.term, ...(value.synonyms ?? [])].flatMap((phrase) => {
      const words = tokenize(phrase).map(({ text }) => singular(text));
      return said.flatMap((_, start) =>
        words.length > 0 && words.every((word, index) => said[start + index] === word)
          ? [{ start, end: start + words.length, value, cost: 0 }]
          : [],
      );
    }),
  );
}
