import { type Scalar, SQL_DIALECTS, type SqlDialect, tableReference } from "@weir/connectors";
import type { CatalogTable } from "@weir/core";
import { type Condition, type Field, headingOf, type Select, type Term } from "./query-tree.ts";

/** How names and values are written. */
interface Style {
  readonly dialect: SqlDialect;
  name(name: string): string;
  table(table: CatalogTable): string;
  value(value: Scalar): string;
  /** Whether aggregates get a heading. */
  readonly headings: boolean;
}

export function printSql(select: Select, dialect: SqlDialect): { text: string; params: Scalar[] } {
  const params: Scalar[] = [];
  const text = statement(select, {
    dialect,
    name: SQL_DIALECTS[dialect].quote,
    table: (table) => tableReference(dialect, table),
    value: (value) => placeholderFor(dialect, params.push(value), value),
    headings: true,
  });
  return { text, params };
}

/** The query as a person would write it, with its values in place. It is for reading, never for running. */
export function sketchSql(select: Select, dialect: SqlDialect): string {
  return statement(select, {
    dialect,
    name: (name) => sketchName(dialect, name),
    table: (table) => sketchTable(dialect, table),
    value: sketchValue,
    headings: false,
  });
}

export const sketchName = (dialect: SqlDialect, name: string): string =>
  /^[a-z_]\w*$/i.test(name) ? name : SQL_DIALECTS[dialect].quote(name);

export const sketchTable = (dialect: SqlDialect, table: CatalogTable): string =>
  (table.path ?? [table.name]).map((part) => sketchName(dialect, part)).join(".");

export const sketchValue = (value: Scalar): string =>
  typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);

/** PostgreSQL types a parameter by its neighbour, and would refuse 2.5 or 3000000000 beside an integer column. */
export function placeholderFor(dialect: SqlDialect, position: number, value: Scalar): string {
  const placeholder = SQL_DIALECTS[dialect].placeholder(position);
  if (dialect !== "postgres" || typeof value !== "number") return placeholder;
  return `${placeholder}::${value === (value | 0) ? "integer" : "numeric"}`;
}

function statement(select: Select, style: Style): string {
  const { joins = [], where = [], groupBy = [], having = [], orderBy = [] } = select;
  const field = ({ table, column }: Field): string =>
    joins.length > 0 ? `${style.table(table)}.${style.name(column.name)}` : style.name(column.name);
  const term = (of: Term): string =>
    of.kind === "field"
      ? field(of.field)
      : `${of.fn}(${of.distinct ? "DISTINCT " : ""}${of.field ? field(of.field) : "*"})`;
  const output = (of: Term): string =>
    of.kind === "aggregate" && style.headings ? `${term(of)} AS ${style.name(headingOf(of))}` : term(of);
  const tests = (conditions: readonly Condition[]): string =>
    conditions.map((condition) => test(condition, { ...style, field, term })).join(" AND ");

  // In the order of the text, as that is the order of the parameters.
  return [
    `SELECT ${select.distinct ? "DISTINCT " : ""}${select.terms.map(output).join(", ")}`,
    `FROM ${style.table(select.from)}`,
    ...joins.map(
      ({ table, on }) => `JOIN ${style.table(table)} ON ${on.map((pair) => pair.map(field).join(" = ")).join(" AND ")}`,
    ),
    where.length > 0 && `WHERE ${tests(where)}`,
    groupBy.length > 0 && `GROUP BY ${groupBy.map(field).join(", ")}`,
    having.length > 0 && `HAVING ${tests(having)}`,
    orderBy.length > 0 &&
      `ORDER BY ${orderBy.map((key) => term(key.term) + (key.descending ? " DESC" : "")).join(", ")}`,
    select.limit !== undefined && `LIMIT ${Math.trunc(select.limit)}`,
  ]
    .filter(Boolean)
    .join(" ");
}

interface Scope extends Style {
  field(field: Field): string;
  term(term: Term): string;
}

function test(condition: Condition, scope: Scope): string {
  const { field, value } = scope;
  switch (condition.kind) {
    case "compare":
      return `${scope.term(condition.term)} ${condition.op} ${value(condition.value)}`;
    case "compare-query":
      return `${field(condition.field)} ${condition.op} (${statement(condition.query, { ...scope, headings: false })})`;
    case "in": {
      const name = field(condition.field);
      const values = condition.values.map(value);
      if (condition.field.column.type === "array") return `(${values.map((v) => `${v} = ANY(${name})`).join(" OR ")})`;
      return values.length === 1 ? `${name} = ${values[0]}` : `${name} IN (${values.join(", ")})`;
    }
    case "spelled": {
      // SQLite lowers only the letters of ASCII.
      const lowered = condition.texts.flatMap((text) => [
        text.toLowerCase(),
        text.replace(/[A-Z]/g, (letter) => letter.toLowerCase()),
      ]);
      return `lower(${asText(condition.field, scope)}) IN (${[...new Set(lowered)].map(value).join(", ")})`;
    }
    case "like": {
      const escaped = condition.text.replace(/[!%_]/g, "!$&");
      const pattern = `${condition.at === "start" ? "" : "%"}${escaped}${condition.at === "end" ? "" : "%"}`;
      // MySQL's LIKE follows the column's collation, which may tell case apart.
      const folded = scope.dialect === "mysql";
      const subject = folded ? `lower(${field(condition.field)})` : asText(condition.field, scope);
      const like = scope.dialect === "postgres" || scope.dialect === "duckdb" ? "ILIKE" : "LIKE";
      const escapes = escaped === condition.text ? "" : " ESCAPE '!'";
      return `${subject} ${like} ${value(folded ? pattern.toLowerCase() : pattern)}${escapes}`;
    }
    case "present":
      return `${field(condition.field)} IS NOT NULL`;
    case "defined":
      return `(${condition.sql})`;
    case "all":
    case "any":
      return `(${condition.of.map((part) => test(part, scope)).join(condition.kind === "all" ? " AND " : " OR ")})`;
    case "not":
      return `NOT ${test(condition.of, scope)}`;
  }
}

/** Enums and UUIDs are text to the catalog, but not to PostgreSQL's text functions. */
function asText(field: Field, scope: Scope): string {
  return scope.dialect === "postgres" ? `${scope.field(field)}::text` : scope.field(field);
}
