import { type Scalar, SQL_DIALECTS, type SqlDialect, tableReference } from "@weir/connectors";
import { type CatalogSource, invariant } from "@weir/core";
import { dialectOf } from "../query/print-query.ts";
import { placeholderFor } from "../query/print-sql.ts";
import type { Field } from "../query/query-tree.ts";
import { type CheckQuery, fault, findFields, type Respell, unknownColumn } from "./checked-query.ts";
import { isSymbol, isWord, type Lexeme, lexQuery, rewrite } from "./lex-query.ts";
import {
  dottedName,
  isName,
  type SqlNames,
  selectsOf,
  sqlNames,
  type TableReference,
  UNRESERVED,
} from "./sql-names.ts";

interface Statement extends SqlNames {
  readonly source: CatalogSource;
  readonly dialect: SqlDialect;
  readonly lexemes: Lexeme[];
  readonly selects: readonly number[];
  /** What to write in place of a lexeme. */
  readonly written: Map<number, string>;
  /** The field that each column reference means, by its last lexeme. */
  readonly fields: Map<number, Field>;
}

/**
 * Writes a SELECT anew, with the catalog's own names and with parameters for its values. A slip that has one possible
 * mend, such as a column under the wrong alias, is mended.
 */
export const checkSql: CheckQuery = (text, source, respell) => {
  const dialect = dialectOf(source);
  invariant(dialect !== undefined, "the source speaks SQL");
  const lexemes = lexQuery(text, "sql");
  if (
    !isWord(
      lexemes.find((lexeme) => !isSymbol(lexeme, "(")),
      "select",
      "with",
    )
  )
    throw fault("Write a SELECT: the query may only read.");
  const statement: Statement = {
    ...sqlNames(lexemes, source),
    source,
    dialect,
    lexemes,
    selects: selectsOf(lexemes),
    written: new Map(),
    fields: new Map(),
  };
  const { references, written, fields } = statement;
  if (references.length === 0) throw fault("The query reads no table.");

  for (const { table, start, end } of references) replace(statement, start, end, tableReference(dialect, table));
  for (let at = 0; at < lexemes.length; at++) if (!written.has(at)) at = writeName(statement, at) - 1;
  const params = bindValues(statement, respell);
  return {
    query: { language: "sql", text: rewrite(lexemes, written), params },
    tables: references.map(({ table }) => table),
    fields: [...fields.values()],
  };
};

function replace({ written }: Statement, start: number, end: number, text: string): void {
  for (let at = start; at < end; at++) written.set(at, at === start ? text : "");
}

/** The statement's tables as a name here sees them: those of its own SELECT, then the nearest. */
function inReach({ references, selects }: Statement, at: number): TableReference[] {
  const distance = ({ start }: TableReference): number => (selects[start] === selects[at] ? 0 : Math.abs(start - at));
  return references.toSorted((a, b) => distance(a) - distance(b));
}

/** Writes the name that starts here, if one does, and gives the position after it. */
function writeName(statement: Statement, start: number): number {
  const { lexemes, definitions, defined, dialect, source } = statement;
  const lexeme = lexemes[start] as Lexeme;
  const { quote } = SQL_DIALECTS[dialect];
  const asTyped = lexeme.kind === "word" ? lexeme.text : quote(lexeme.text);
  if (definitions.has(start)) statement.written.set(start, asTyped);
  if (definitions.has(start) || !isName(lexeme) || isSymbol(lexemes[start - 1], "::")) return start + 1;
  const { parts, end } = dottedName(lexemes, start);
  if (lexeme.kind === "word" && isSymbol(lexemes[end], "(")) return end;
  if (parts.length > 1) return writeQualified(statement, start);

  const tables = [...new Set(inReach(statement, start).map(({ table }) => table))];
  const lower = lexeme.text.toLowerCase();
  const keyword = lexeme.kind === "word" && UNRESERVED.has(lower);
  const [field] = findFields(tables, lexeme.text).filter(
    ({ column }) => !(keyword || defined.has(lower)) || column.name.toLowerCase() === lower,
  );
  const part = keyword && (isWord(lexemes[start - 2], "extract", "interval") || lexemes[end]?.kind === "string");
  if (field && !part) {
    statement.fields.set(start, field);
    statement.written.set(start, quote(field.column.name));
  } else if (keyword || defined.has(lower)) statement.written.set(start, asTyped);
  else if (lexeme.kind === "double" && isOperand(lexemes, start)) lexemes[start] = { ...lexeme, kind: "string" };
  else throw unknownColumn(source, tables, lexeme.text);
  return end;
}

function writeQualified(statement: Statement, start: number): number {
  const { lexemes, references, defined, dialect, source } = statement;
  const { quote } = SQL_DIALECTS[dialect];
  const { parts, end } = dottedName(lexemes, start);
  const qualifierOf = ({ table, alias }: TableReference): string => alias ?? quote(table.path?.at(-1) ?? table.name);
  const nearestFirst = inReach(statement, start);
  const holder = (among: readonly TableReference[], name: string): [TableReference, Field][] =>
    among.flatMap((reference) =>
      findFields([reference.table], name).map((field): [TableReference, Field] => [reference, field]),
    );
  const called = (name: string): TableReference[] => {
    const aliased = nearestFirst.filter(({ alias }) => alias === name);
    return aliased.length > 0
      ? aliased
      : nearestFirst.filter(({ table }) =>
          [table.name, table.path?.at(-1)].some((each) => each?.toLowerCase() === name),
        );
  };

  const [qualifier = "", name = ""] = parts.slice(-2);
  const owners = called(qualifier.toLowerCase());
  if (owners.length === 0 && defined.has(qualifier.toLowerCase())) {
    // A subquery's column: one that it made up, or one that it passes on.
    return writeName(statement, end - 1);
  }
  if (name === "*" && owners[0]) {
    replace(statement, start, end, `${qualifierOf(owners[0])}.*`);
    return end;
  }
  const elsewhere = holder(
    references.filter((each) => statement.selects[each.start] === statement.selects[start]),
    name,
  );
  const [found] = [
    ...holder(owners, name),
    // A nested field is one column, with dots in its name.
    ...holder(references, parts.join(".")),
    ...holder(called(parts[0]?.toLowerCase() ?? ""), parts.slice(1).join(".")),
    ...(elsewhere.length === 1 && !isJoinTest(lexemes, start, end) ? elsewhere : []),
  ];
  if (!found && owners.length === 0)
    throw fault(`"${qualifier}" is not a table of the query. Join it, or use one that is.`);
  if (!found)
    throw unknownColumn(
      source,
      owners.map(({ table }) => table),
      name,
    );
  statement.fields.set(end - 1, found[1]);
  replace(statement, start, end, `${qualifierOf(found[0])}.${quote(found[1].column.name)}`);
  return end;
}

/** Moving a column of `a.x = b.x` to the other table would make a test that always holds. */
function isJoinTest(lexemes: readonly Lexeme[], start: number, end: number): boolean {
  return (
    (isSymbol(lexemes[end], "=") && isSymbol(lexemes[end + 2], ".")) ||
    (isSymbol(lexemes[start - 1], "=") && isSymbol(lexemes[start - 3], "."))
  );
}

/** The position of the operator that tests something against the value here, through `IN (…)` and `BETWEEN`. */
function operatorOf(lexemes: readonly Lexeme[], at: number): number | undefined {
  const previous = lexemes[at - 1];
  if (isSymbol(previous, "=", "==", "!=", "<>", "<", "<=", ">", ">=") || isWord(previous, "like", "ilike", "between"))
    return at - 1;
  if (isWord(previous, "and") && isWord(lexemes[at - 3], "between")) return at - 3;
  if (isSymbol(previous, "(")) return isWord(lexemes[at - 2], "in") ? at - 2 : undefined;
  const listed = isSymbol(previous, ",") && ["string", "number"].includes(lexemes[at - 2]?.kind ?? "");
  const operator = listed ? operatorOf(lexemes, at - 2) : undefined;
  return operator !== undefined && isWord(lexemes[operator], "in") ? operator : undefined;
}

const isOperand = (lexemes: readonly Lexeme[], at: number): boolean => operatorOf(lexemes, at) !== undefined;

/** Binds every text, and every number that is tested against. Other numerals shape the query: `LIMIT 5`, `* 1.0`. */
function bindValues({ lexemes, written, fields, dialect }: Statement, respell: Respell): Scalar[] {
  const params: Scalar[] = [];
  // An expression in SELECT and again in GROUP BY is the same one only with the same parameter.
  const shared = new Map<string, string>();
  const bind = (value: Scalar): string => placeholderFor(dialect, params.push(value), value);
  for (const [at, { kind, text }] of lexemes.entries()) {
    if (written.has(at) || (kind !== "string" && kind !== "number")) continue;
    const operator = operatorOf(lexemes, at);
    const previous = lexemes[at - 1];
    if (kind === "number") {
      const whole =
        operator !== undefined &&
        !isSymbol(lexemes[at + 1], "*", "/") &&
        Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER;
      if (whole) written.set(at, bind(Number(text)));
    } else if (isWord(previous, "date", "timestamp", "interval") && !fields.has(at - 1) && dialect !== "mysql") {
      written.set(at - 1, dialect === "sqlite" ? bind(text) : `CAST(${bind(text)} AS ${previous?.text})`).set(at, "");
    } else if (operator === undefined) {
      const placeholder = shared.get(text) ?? bind(text);
      if (placeholder !== "?") shared.set(text, placeholder);
      written.set(at, placeholder);
    } else {
      const equality = isSymbol(lexemes[operator], "=", "==", "!=", "<>") || isWord(lexemes[operator], "in");
      const field = fields.get(operator - (isWord(lexemes[operator - 1], "not") ? 2 : 1));
      written.set(at, bind(equality && field && !isSymbol(lexemes[at + 1], "||") ? respell(field, text) : text));
    }
  }
  return params;
}
