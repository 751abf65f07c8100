import type { Scalar } from "@weir/connectors";
import { WeirError } from "@weir/core";
import type { CatalogSource, CatalogTable } from "@weir/messages";
import { findTable, withoutSensitive } from "../catalog/find-table.ts";
import type { Query } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";
import { type AstQuery, nodesOf, tablePathOf, UnsupportedSql } from "./ast.ts";
import { withClock } from "./clock-functions.ts";
import { lowerQuery } from "./lower-query.ts";
import { lowerSubquery } from "./lower-subquery.ts";
import { freshNames, type Lowering, toRelation } from "./lowering.ts";
import { isModelFunction } from "./model-functions.ts";
import { planWhole } from "./plan-whole.ts";
import { refuseFalseOrder } from "./refuse-false-order.ts";
import { resolveValues } from "./resolve-values.ts";
import { sqlParser, withAdvice } from "./sql-parser.ts";

export interface SqlRequest {
  readonly sql: string;
  readonly parameters?: Readonly<Record<string, Scalar>>;
  /** Rows that the SQL may read by name, besides the registered tables. */
  readonly named?: ReadonlyMap<string, Query>;
  /** The sources that hold the tables. By default they are found from the table names. */
  readonly sources?: readonly CatalogSource[];
  /**
   * True if a model wrote the SQL. Its string literals are then resolved to stored values, rankings keep ties, a date
   * covers the whole day, `NOT IN` ignores null keys, and sensitive columns are hidden.
   */
  readonly fromModel?: boolean;
}

/** The plan of a SELECT over registered tables. */
export async function planSql(request: SqlRequest, queryContext: QueryContext): Promise<Query> {
  const { sql, parameters = {}, fromModel = false } = request;
  const parser = await sqlParser();
  const statement = await withClock(await parser.parse(sql), queryContext.clock, parser);
  const named = new Map([...(request.named ?? [])].map(([name, query]) => [name.toLowerCase(), toRelation(query)]));
  const sources = request.sources ?? (await queryContext.catalog.holding(storedTablesOf(statement, [...named.keys()])));
  const read: CatalogTable[] = [];
  const lowering: Lowering = {
    parser,
    parameters,
    named,
    timeZone: queryContext.clock.timeZone,
    fromModel,
    query: lowerQuery,
    subquery: lowerSubquery,
    table(path) {
      const found = fromModel ? withoutSensitive(findTable(sources, path)) : findTable(sources, path);
      read.push(found.table);
      return found;
    },
    fresh: freshNames(),
  };
  const query = await planStatement(statement, lowering, queryContext).catch(async (error) => {
    // A model writes from the catalog, so an unknown name is its mistake. For other SQL, check whether the source's
    // schema has changed.
    throw withAdvice(fromModel ? error : await queryContext.blameSchema(error, sources, sql));
  });
  refuseFalseOrder(statement, read, fromModel);
  return fromModel ? resolveValues(query, queryContext) : query;
}

function storedTablesOf(statement: AstQuery, given: readonly string[]): string[] {
  const nodes = nodesOf(statement);
  const read = nodes.flatMap((node) => tablePathOf(node)?.join(".") ?? []);
  // A common table expression may read the stored table whose name it takes.
  const defined = nodes
    .flatMap(({ cte_map }) => cte_map?.map ?? [])
    .filter(({ key, value }) =>
      nodesOf(value).every((node) => tablePathOf(node)?.join(".").toLowerCase() !== key.toLowerCase()),
    );
  const own = [...given, ...defined.map(({ key }) => key.toLowerCase())];
  return [...new Set(read)].filter((name) => !own.includes(name.toLowerCase()));
}

async function planStatement(statement: AstQuery, lowering: Lowering, queryContext: QueryContext): Promise<Query> {
  try {
    const { plan, fields } = await lowerQuery(statement, lowering);
    return { plan, headings: fields.map(({ heading }) => heading) };
  } catch (error) {
    if (!(error instanceof UnsupportedSql)) throw error;
    if (!nodesOf(statement).some(isModelFunction))
      return planWhole(statement, lowering, await queryContext.duckdb(), queryContext.ctx.signal);
    const cause = `A query that calls a model cannot have ${error.message}.`;
    throw new WeirError("bad_query", `${cause} Mend that, or split it into steps.`);
  }
}
