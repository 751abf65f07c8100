import { didYouMean } from "@weir/core";
import type { CatalogSource, CatalogTable } from "@weir/messages";
import { findColumn, findTable, named } from "../../catalog/find-table.ts";
import { cypherName } from "../../native/to-cypher.ts";
import type { ColumnAddress } from "../../plan/plan.ts";
import { badQuery, enclosingOf, isSymbol, type Token } from "./tokens.ts";

/** What the tokens at some positions name in the catalog. */
export interface CheckedNames {
  /** Each name in the catalog's own spelling, quoted. */
  readonly written: Map<number, string>;
  readonly tables: ReadonlyMap<number, CatalogTable>;
  readonly columns: ReadonlyMap<number, ColumnAddress>;
}

/** Throws unless each label, relationship and property of a Cypher query is in the catalog. */
export function checkNames(tokens: readonly Token[], source: CatalogSource): CheckedNames {
  const enclosing = enclosingOf(tokens);
  const { written, tables, variables } = checkLabels(tokens, source);
  const columns = new Map<number, ColumnAddress>();
  for (const [at, { kind, text: name }] of tokens.entries()) {
    if (written.has(at) || (kind !== "word" && kind !== "name")) continue;
    const isDotted =
      isSymbol(tokens[at - 1], ".") && !isSymbol(tokens[at - 2], ".") && !isSymbol(tokens[at + 1], "(", ".");
    const inPattern = isSymbol(tokens[at + 1], ":") ? tables.get((enclosing[at] ?? 0) - 1) : undefined;
    const table = isDotted ? variables.get(tokens[at - 2]?.text ?? "") : inPattern;
    if (table) columns.set(at, findColumn({ source, table }, name));
    const all = source.tables.flatMap((one) => one.columns);
    const property = columns.get(at)?.column ?? (isDotted ? named(name, all, (one) => one.name)[0] : undefined);
    // `n.born.year` reads a part of a date, not a property.
    if (!property && isDotted && !columns.has(at - 2)) throw badQuery(`There is no property "${name}".`);
    if (property || kind === "name") written.set(at, cypherName(property?.name ?? name));
  }
  return { written, tables, columns };
}

function checkLabels(
  tokens: readonly Token[],
  source: CatalogSource,
): Omit<CheckedNames, "columns"> & { variables: Map<string, CatalogTable> } {
  const enclosing = enclosingOf(tokens);
  const relations = source.graph?.relations.map(({ name }) => name) ?? [];
  const written = new Map<number, string>();
  const tables = new Map<number, CatalogTable>();
  const variables = new Map<string, CatalogTable>();
  for (const [at, { text: name }] of tokens.entries()) {
    const opener = tokens[enclosing[at] ?? -1];
    const isLabel = isSymbol(tokens[at - 1], ":") && !isSymbol(opener, "{");
    if (!isLabel && !(isSymbol(tokens[at - 1], "|") && written.has(at - 2))) continue;
    const isRelation = isSymbol(opener, "[");
    const [relation] = named(name, relations, (one) => one);
    if (isRelation && !relation) throw badQuery(`There is no relationship "${name}".${didYouMean(name, relations)}`);
    const table = isRelation ? source.tables.find((one) => one.name === relation) : findTable([source], [name]).table;
    written.set(at, cypherName(isRelation ? (relation ?? name) : (table?.path?.at(-1) ?? table?.name ?? name)));
    if (table) tables.set(at, table);
    if (table && isLabel) variables.set(tokens[at - 2]?.text ?? "", table);
  }
  if (written.size === 0) throw badQuery("Name the labels or relationships that the query reads.");
  return { written, tables, variables };
}
