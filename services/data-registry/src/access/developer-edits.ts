import { canonicalJson, WeirError } from "@weir/core";
import type { CatalogSource, CatalogTable, SourceEdits } from "@weir/messages";
import { audiencesOf, sensitiveMarksOf } from "../catalog/edits.ts";

function onlyAdmins(what: string): WeirError {
  return new WeirError("forbidden", `Only an admin may ${what}.`);
}

/** Throws where `after` protects less than `before` does, now or once the source has further columns. */
export function requireNoWeaker(before: SourceEdits, after: SourceEdits, tables: readonly CatalogTable[]): void {
  if (before.sensitive?.some((pattern) => !after.sensitive?.includes(pattern)))
    throw onlyAdmins('shorten the list "sensitive". To mark one more column, set "sensitive" on that column');
  for (const table of tables) {
    for (const column of table.columns) {
      const [was, is] = [before, after].map((edits) => sensitiveMarksOf(edits, table.name, column).length > 0);
      if (was && !is) throw onlyAdmins('take "sensitive" off a column');
      const kept = audiencesOf(after, table, column).map(canonicalJson);
      if (audiencesOf(before, table, column).some((audience) => !kept.includes(canonicalJson(audience))))
        throw onlyAdmins("change an audience");
    }
  }
}

/** `sensitive: false` also exempts a column from patterns that are added later, so it is refused on any column. */
export function requireNoExemption({ tables = {} }: SourceEdits): void {
  const columns = Object.values(tables).flatMap((table) => Object.values(table.columns ?? {}));
  if (columns.some(({ sensitive }) => sensitive === false)) throw onlyAdmins('take "sensitive" off a column');
}

/** An edited list replaces the stored one. This adds back the stored items that its author could not see. */
export function keepingHidden(edits: SourceEdits, stored: SourceEdits, view: CatalogSource): SourceEdits {
  const merged = <Item>(nameOf: (item: Item) => string, given?: Item[], all: Item[] = [], seen: Item[] = []) => {
    const known = new Set([...(given ?? []), ...seen].map(nameOf));
    return given && [...given, ...all.filter((item) => !known.has(nameOf(item)))];
  };
  return {
    ...edits,
    terms: merged(({ term }) => term, edits.terms, stored.terms, view.terms),
    metrics: merged(({ name }) => name, edits.metrics, stored.metrics, view.metrics),
    examples: merged(({ question }) => question, edits.examples, stored.examples, view.examples),
  };
}
