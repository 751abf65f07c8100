import type { CatalogSource, CatalogTable } from "@weir/messages";
import { terms, WordIndex } from "@weir/search";

/** If a source has no more tables than this, all of them are considered. */
const MAX_TABLES_IN_SCOPE = 30;
const MAX_TABLES_RETRIEVED = 18;
/** How much more a word counts in a table's name than in its columns. */
const NAME_WEIGHT = 3;

const indices = new WeakMap<CatalogSource, WordIndex>();

/**
 * The tables that a question may be about, the likeliest first: those that share its words, those that a search of the
 * catalog found, and their neighbours by key.
 */
export function relevantTables(source: CatalogSource, question: string, found: readonly string[]): CatalogTable[] {
  const byName = new Map(source.tables.map((table) => [table.name, table]));
  const byWords = [...indexOf(source).score(terms(question))].sort(([, a], [, b]) => b - a).map(([name]) => name);
  const merged = byWords.slice(0, MAX_TABLES_RETRIEVED).flatMap((name, rank) => [name, ...found.slice(rank, rank + 1)]);
  const best = [...new Set([...merged, ...found])].slice(0, MAX_TABLES_RETRIEVED);
  const parents = best.flatMap((name) => byName.get(name)?.foreignKeys.map(({ table }) => table) ?? []);
  const children = source.tables.filter(({ foreignKeys }) => foreignKeys.some(({ table }) => best.includes(table)));
  const rest = source.tables.length <= MAX_TABLES_IN_SCOPE ? byName.keys() : [];
  const names = new Set([...best, ...parents, ...children.map(({ name }) => name), ...rest]);
  return [...names].flatMap((name) => byName.get(name) ?? []).slice(0, MAX_TABLES_IN_SCOPE);
}

function indexOf(source: CatalogSource): WordIndex {
  const known = indices.get(source);
  if (known) return known;
  const index = new WordIndex();
  for (const { name, description, columns } of source.tables) {
    const details = columns.flatMap((column) => [
      column.name,
      column.description,
      ...(column.profile?.values ?? []).map(
        ({ value, meaning }) => meaning ?? (typeof value === "string" ? value : ""),
      ),
    ]);
    const defined = source.terms
      .filter(({ table }) => table === name)
      .flatMap(({ term, synonyms = [] }) => [term, ...synonyms]);
    const described = terms([description, ...defined].join(" "));
    const named = terms(name).flatMap((word) => Array<string>(NAME_WEIGHT).fill(word));
    index.put(name, [...named, ...described, ...new Set(terms(details.join(" ")))]);
  }
  indices.set(source, index);
  return index;
}
