import { capabilitiesOf, type NativeQuery, type SqlDialect } from "@weir/connectors";
import type { CatalogSource } from "@weir/core";
import { printCypher } from "./print-cypher.ts";
import { printPipeline } from "./print-pipeline.ts";
import { printSql } from "./print-sql.ts";
import type { Condition, Select } from "./query-tree.ts";

export function hasQueryLanguage(source: CatalogSource): boolean {
  return ["sql", "mongodb", "cypher"].includes(capabilitiesOf(source).language);
}

/** Undefined where the source does not speak SQL. */
export function dialectOf(source: CatalogSource): SqlDialect | undefined {
  return capabilitiesOf(source).dialect;
}

/** Joins, subqueries and business terms are for SQL alone, and a term's bare names need their table to themselves. */
export function canPrint(source: CatalogSource, { joins = [], where = [] }: Select): boolean {
  if (dialectOf(source) !== undefined) return joins.length === 0 || !where.some((test) => holds(test, "defined"));
  return joins.length === 0 && !where.some((test) => holds(test, "defined") || holds(test, "compare-query"));
}

/** The query in the source's own language, where `canPrint`. */
export function printQuery(source: CatalogSource, select: Select): NativeQuery {
  const dialect = dialectOf(source);
  if (dialect !== undefined) return { language: "sql", ...printSql(select, dialect) };
  if (source.connection.kind === "neo4j") return { language: "cypher", ...printCypher(select) };
  return { language: "mongodb", table: select.from.name, pipeline: printPipeline(select) };
}

function holds(condition: Condition, kind: Condition["kind"]): boolean {
  if (condition.kind === "not") return holds(condition.of, kind);
  return "of" in condition ? condition.of.some((part) => holds(part, kind)) : condition.kind === kind;
}
