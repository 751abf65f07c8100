import type { CatalogSource, CatalogTable } from "@weir/core";
import { wordSet } from "../link/word-forms.ts";
import { fault, findTable } from "./checked-query.ts";
import { isSymbol, isWord, type Lexeme } from "./lex-query.ts";

/** Words that are never a bare name. */
const RESERVED = wordSet(`
  all and as asc between by case collate cross desc distinct else end escape except exists false fetch from full glob
  group having ilike in inner intersect is join lateral left like limit natural not null offset on or order outer over
  qualify recursive regexp right select then true union using when where window with`);

/** Words that are SQL's own unless a table of the query has such a column. */
export const UNRESERVED = wordSet(`
  any array at bigint boolean both char current current_date current_time current_timestamp date day decimal div double
  dow doy epoch filter first float following for hour int integer interval last leading materialized minute mod month
  next nocase nulls numeric only partition preceding precision quarter range real rollup row rows second separator signed
  similar some text ties time timestamp to trailing unbounded unsigned values varchar week within year zone`);

const TABLE_FUNCTIONS = wordSet(
  "unnest json_each json_tree jsonb_each jsonb_array_elements jsonb_array_elements_text generate_series",
);

export interface TableReference {
  readonly table: CatalogTable;
  /** The lexemes of its name, the end exclusive. */
  readonly start: number;
  readonly end: number;
  readonly alias: string | undefined;
}

export interface SqlNames {
  readonly references: readonly TableReference[];
  /** What the query names itself, in lower case: aliases, common table expressions and their columns. */
  readonly defined: ReadonlySet<string>;
  /** Where it does so. */
  readonly definitions: ReadonlySet<number>;
}

export function isName(lexeme: Lexeme | undefined): boolean {
  if (lexeme?.kind === "word") return !RESERVED.has(lexeme.text.toLowerCase());
  return lexeme?.kind === "name" || lexeme?.kind === "double";
}

/** The parts of the dotted name that starts here. */
export function dottedName(lexemes: readonly Lexeme[], start: number): { parts: string[]; end: number } {
  let end = start + 1;
  while (isSymbol(lexemes[end], ".") && lexemes[end + 1] && !isSymbol(lexemes[end + 1], "(", ")", ",")) end += 2;
  return {
    parts: lexemes
      .slice(start, end)
      .filter((_, index) => index % 2 === 0)
      .map(({ text }) => text),
    end,
  };
}

/** The tables that a statement reads, and the names that it makes up. */
export function sqlNames(lexemes: readonly Lexeme[], source: CatalogSource): SqlNames {
  const definitions = definitionsIn(lexemes);
  const textAt = (index: number): string => lexemes[index]?.text.toLowerCase() ?? "";
  if (lexemes.some((lexeme, at) => at > 0 && isWord(lexeme, "with") && isSymbol(lexemes[at - 1], "("))) {
    throw fault("Put every WITH at the start of the statement.");
  }
  // A common table's name hides a real one only after its own definition, unless it is recursive.
  const common = [...definitions].filter((index) => opensCommonTable(lexemes, index));
  const isCommon = (name: string, at: number): boolean =>
    common.some(
      (index) =>
        textAt(index) === name.toLowerCase() &&
        at > (isWord(lexemes[1], "recursive") ? index : endOfDefinition(lexemes, index)),
    );
  const references = tablePositions(lexemes).flatMap((start): TableReference[] => {
    const { parts, end } = dottedName(lexemes, start);
    const name = parts.join(".");
    if (isSymbol(lexemes[end], "(")) {
      if (!TABLE_FUNCTIONS.has(name.toLowerCase())) throw fault(`Read from tables, not from the function ${name}.`);
      return [];
    }
    const aliasAt = isWord(lexemes[end], "as") ? end + 1 : end;
    if (isName(lexemes[aliasAt])) definitions.add(aliasAt);
    if (isCommon(name, start)) return [];
    return [
      { table: findTable(source, name), start, end, alias: definitions.has(aliasAt) ? textAt(aliasAt) : undefined },
    ];
  });
  return { references, definitions, defined: new Set([...definitions].map(textAt)) };
}

/** For each lexeme, the position of the SELECT that it belongs to. */
export function selectsOf(lexemes: readonly Lexeme[]): number[] {
  const open = [-1];
  return lexemes.map((lexeme, at) => {
    if (isSymbol(lexeme, "(")) open.push(open.at(-1) ?? -1);
    if (isSymbol(lexeme, ")")) open.pop();
    if (isWord(lexeme, "select")) open.splice(-1, 1, at);
    return open.at(-1) ?? -1;
  });
}

function endOfDefinition(lexemes: readonly Lexeme[], name: number): number {
  const body = lexemes.findIndex(
    (lexeme, at) => at > name && isSymbol(lexeme, "(") && isWord(lexemes[at - 1], "as", "materialized"),
  );
  return closingOf(lexemes, body);
}

/** `name AS (` or `name (a, b) AS (`. */
function opensCommonTable(lexemes: readonly Lexeme[], index: number): boolean {
  const previous = lexemes[index - 1];
  if (!isName(lexemes[index]) || !(isWord(previous, "with", "recursive", "window") || isSymbol(previous, ",")))
    return false;
  const as = isSymbol(lexemes[index + 1], "(") ? closingOf(lexemes, index + 1) + 1 : index + 1;
  return isWord(lexemes[as], "as") && (isSymbol(lexemes[as + 1], "(") || isWord(lexemes[as + 1], "materialized"));
}

function closingOf(lexemes: readonly Lexeme[], opening: number): number {
  let depth = 0;
  return lexemes.findIndex((lexeme, at) => {
    if (at >= opening) depth += Number(isSymbol(lexeme, "(")) - Number(isSymbol(lexeme, ")"));
    return at >= opening && depth === 0;
  });
}

function definitionsIn(lexemes: readonly Lexeme[]): Set<number> {
  const found = new Set<number>();
  for (const [index, lexeme] of lexemes.entries()) {
    const previous = lexemes[index - 1];
    const named = isWord(previous, "as") && (isName(lexeme) || lexeme.kind === "string");
    // A name straight after a value is its alias.
    const follows =
      isSymbol(previous, ")") ||
      isWord(previous, "end") ||
      (isName(previous) && !UNRESERVED.has(previous?.text.toLowerCase() ?? ""));
    const bare =
      follows && isName(lexeme) && !UNRESERVED.has(lexeme.text.toLowerCase()) && !isSymbol(lexemes[index + 1], ".");
    if (!named && !bare && !opensCommonTable(lexemes, index)) continue;
    found.add(index);
    if (!isSymbol(lexemes[index + 1], "(")) continue;
    for (let at = index + 2; at < closingOf(lexemes, index + 1); at++) if (isName(lexemes[at])) found.add(at);
  }
  return found;
}

const ENDS_FROM = ["where", "group", "having", "order", "limit", "union", "intersect", "except", "window", "qualify"];

/** Where tables are named. The FROM of `EXTRACT(… FROM …)` or of `IS DISTINCT FROM` names none. */
function tablePositions(lexemes: readonly Lexeme[]): number[] {
  const clauses: ("other" | "select" | "from")[] = ["other"];
  const positions: number[] = [];
  let expected = false;
  for (const [index, lexeme] of lexemes.entries()) {
    const clause = clauses.at(-1);
    if (expected && lexeme.kind === "string") throw fault("Read from tables, not from files.");
    if (expected && (isName(lexeme) || isWord(lexeme, "order", "group"))) positions.push(index);
    const opens: boolean = expected && (isSymbol(lexeme, "(") || isWord(lexeme, "lateral"));
    const from: boolean =
      isWord(lexeme, "from") && (clause === "select" || expected) && !isWord(lexemes[index - 1], "distinct");
    if (isSymbol(lexeme, "(")) clauses.push(opens ? "from" : "other");
    else if (isSymbol(lexeme, ")")) clauses.pop();
    else if (isWord(lexeme, "select")) clauses.splice(-1, 1, "select");
    else if (from) clauses.splice(-1, 1, "from");
    else if (isWord(lexeme, ...ENDS_FROM) && !expected) clauses.splice(-1, 1, "other");
    expected = opens || from || isWord(lexeme, "join") || (clause === "from" && isSymbol(lexeme, ","));
  }
  return positions;
}
