import { backtick } from "@weir/connectors";
import { type CatalogTable, didYouMean, type Json } from "@weir/core";
import type { Field } from "../query/query-tree.ts";
import { type CheckQuery, fault, findFields, findTable, unknownColumn } from "./checked-query.ts";
import { isSymbol, isWord, type Lexeme, lexQuery, rewrite } from "./lex-query.ts";

const WRITES = ["create", "merge", "delete", "set", "remove", "drop", "load", "call", "foreach"];

/** Writes a Cypher query anew, with the catalog's own labels, types and properties, and with parameters for its values. */
export const checkCypher: CheckQuery = (text, source, respell) => {
  const lexemes = lexQuery(text, "cypher");
  const writes = lexemes.find(
    (lexeme, at) =>
      isWord(lexeme, ...WRITES) && !isSymbol(lexemes[at - 1], ".", ":") && !isSymbol(lexemes[at + 1], ":"),
  );
  if (writes) throw fault(`Leave out ${writes.text}: the query may only match and return.`);

  const written = new Map<number, string>();
  const relations = source.graph?.relations.map(({ name }) => name) ?? [];
  const variables = new Map<string, CatalogTable>();
  const labels = new Map<number, CatalogTable>();
  const enclosing = enclosingOf(lexemes);
  for (const [at, { text: name }] of lexemes.entries()) {
    const opener = lexemes[enclosing[at] ?? -1];
    const labelled = isSymbol(lexemes[at - 1], ":") && !isSymbol(opener, "{");
    const alternative = isSymbol(lexemes[at - 1], "|") && written.has(at - 2);
    if (!labelled && !alternative) continue;
    const relation = relations.find((each) => each.toLowerCase() === name.toLowerCase());
    const typed = isSymbol(opener, "[");
    if (typed && !relation) throw fault(`There is no relationship "${name}".${didYouMean(name, relations)}`);
    const table = typed ? source.tables.find((each) => each.name === relation) : findTable(source, name);
    written.set(at, backtick(typed ? (relation ?? name) : (table?.path?.at(-1) ?? table?.name ?? name)));
    if (table) labels.set(at, table);
    if (table && labelled) variables.set(lexemes[at - 2]?.text ?? "", table);
  }
  if (written.size === 0) throw fault("Name the labels or relationships that the query reads.");

  const fields = new Map<number, Field>();
  for (const [at, { kind, text: name }] of lexemes.entries()) {
    if (written.has(at) || (kind !== "word" && kind !== "name")) continue;
    const dotted =
      isSymbol(lexemes[at - 1], ".") && !isSymbol(lexemes[at - 2], ".") && !isSymbol(lexemes[at + 1], "(", ".");
    const patternOwner = isSymbol(lexemes[at + 1], ":") ? labels.get((enclosing[at] ?? 0) - 1) : undefined;
    const owner = dotted ? variables.get(lexemes[at - 2]?.text ?? "") : patternOwner;
    const tables = owner ? [owner] : source.tables;
    const [field] = owner || dotted ? findFields(tables, name) : [];
    // `n.born.year` reads a part of a date, not a property.
    if (!field && (owner || (dotted && !fields.has(at - 2)))) throw unknownColumn(source, tables, name);
    if (field && owner) fields.set(at, field);
    if (field || kind === "name") written.set(at, backtick(field?.column.name ?? name));
  }

  const params: Record<string, Json> = {};
  for (const [at, { kind, text: value }] of lexemes.entries()) {
    const tested = isSymbol(lexemes[at - 1], "=", "<>", "<", "<=", ">", ">=", ":");
    if (kind !== "string" && kind !== "double" && !(kind === "number" && tested)) continue;
    const list = enclosing[at] ?? 0;
    const listed = isSymbol(lexemes[list], "[") && isWord(lexemes[list - 1], "in");
    const field = isSymbol(lexemes[at - 1], "=", "<>", ":")
      ? fields.get(at - 2)
      : listed
        ? fields.get(list - 2)
        : undefined;
    const name = `p${Object.keys(params).length + 1}`;
    params[name] = kind === "number" ? Number(value) : field ? respell(field, value) : value;
    written.set(at, `$${name}`);
  }
  return {
    query: { language: "cypher", text: rewrite(lexemes, written), params },
    tables: [...labels.values()],
    fields: [...fields.values()],
  };
};

/** For each lexeme, the position of the innermost bracket that is open there. */
function enclosingOf(lexemes: readonly Lexeme[]): (number | undefined)[] {
  const open: number[] = [];
  return lexemes.map((lexeme, at) => {
    const innermost = open.at(-1);
    if (isSymbol(lexeme, "(", "[", "{")) open.push(at);
    if (isSymbol(lexeme, ")", "]", "}")) open.pop();
    return innermost;
  });
}
