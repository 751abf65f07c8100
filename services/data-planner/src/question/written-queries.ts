import type { NativeQuery, Rows } from "@weir/connectors";
import { type CatalogSource, invariant } from "@weir/core";
import { dialectOf, hasQueryLanguage } from "../nl2q/index.ts";
import { limit, type Query } from "../plan/plan.ts";
import { rewrite } from "../rules/rewrite.ts";
import { planSql } from "../sql/plan-sql.ts";
import type { Workspace } from "../workspace.ts";

/**
 * A source as a translation is to see it. A guarded one seems to speak DuckDB's SQL: what is written for it is then
 * planned like anyone's SQL, over the entry's own tables and columns, and its text never reaches the source.
 */
export function asTranslated(source: CatalogSource): CatalogSource {
  if (!source.guarded || !hasQueryLanguage(source)) return source;
  return {
    ...source,
    connection: { kind: "files", url: "" },
    tables: source.tables.map((table) => ({ ...table, kind: "table", path: undefined })),
    graph: undefined,
    examples: dialectOf(source) ? source.examples : [],
  };
}

/** The plan of SQL that a translation wrote, over these sources or else over those that it names. */
export function planWritten(
  query: NativeQuery,
  workspace: Workspace,
  sources?: readonly CatalogSource[],
): Promise<Query> {
  invariant(query.language === "sql", "what is planned was written in SQL");
  const parameters = Object.fromEntries((query.params ?? []).map((value, index) => [index + 1, value]));
  return planSql({ sql: query.text, parameters, sources }, workspace);
}

export async function firstRows({ plan, headings = [] }: Query, maxRows: number, workspace: Workspace): Promise<Rows> {
  const rows = await workspace.probe(rewrite(limit(plan, maxRows + 1)).plan);
  return {
    columns: [...headings],
    rows: rows.slice(0, maxRows).map((row) => [...row]),
    truncated: rows.length > maxRows,
  };
}
