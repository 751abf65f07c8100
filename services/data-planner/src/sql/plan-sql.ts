import type { DuckDb, Scalar } from "@weir/connectors";
import { type CatalogSource, WeirError } from "@weir/core";
import { findTable } from "../catalog/find-table.ts";
import { columnsOf, namesOf } from "../plan/columns.ts";
import { type Plan, pick, type Query, scan, type TableAddress } from "../plan/plan.ts";
import type { Workspace } from "../workspace.ts";
import { type AstNode, type AstQuery, BeyondOperators, nodesOf, replaceNodes, sameName } from "./ast.ts";
import { lowerQuery } from "./lower-query.ts";
import { type Field, freshNames, type Lowering, parameterValue, type Relation } from "./lowering.ts";
import { isModelFunction } from "./model-functions.ts";
import { SqlParser } from "./sql-parser.ts";

export interface SqlRequest {
  readonly sql: string;
  readonly parameters?: Readonly<Record<string, Scalar>>;
  /** Rows that the SQL may read by name, besides the registered tables. */
  readonly named?: ReadonlyMap<string, Query>;
  /** Where its tables are. Otherwise, their names say. */
  readonly sources?: readonly CatalogSource[];
}

const tablePathOf = (node: AstNode): readonly string[] | undefined =>
  node.type === "BASE_TABLE" ? node.qualified_name?.path : undefined;

/** The plan of a SELECT over registered tables. */
export async function planSql(
  { sql, parameters = {}, named = new Map(), sources: given }: SqlRequest,
  workspace: Workspace,
): Promise<Query> {
  const db = await workspace.duckdb();
  const parser = new SqlParser(db);
  const statement = await parser.parse(sql);
  const sources =
    given ??
    (await workspace.catalog.holding(
      nodesOf(statement)
        .map(tablePathOf)
        .filter((path) => path !== undefined),
    ));
  const lowering: Lowering = {
    parser,
    parameters,
    named: new Map([...named].map(([name, query]) => [name.toLowerCase(), toRelation(query)])),
    table: (path) => findTable(sources, path),
    fresh: freshNames(),
  };
  try {
    const { plan, fields } = await lowerQuery(statement, lowering);
    return { plan, headings: fields.map(({ heading }) => heading) };
  } catch (error) {
    if (!(error instanceof BeyondOperators)) throw error;
    if (!nodesOf(statement).some(isModelFunction)) return planWhole(statement, lowering, db);
    throw new WeirError(
      "bad_query",
      `A query that calls a model cannot have ${error.message}. Mend that, or split it into steps.`,
    );
  }
}

function toRelation({ plan, headings }: Query): Relation {
  return { plan, fields: namesOf(plan).map((name, index) => ({ name, heading: headings?.[index] ?? name })) };
}

/** Fetches the columns that the statement mentions, and leaves all else to DuckDB. */
async function planWhole(statement: AstQuery, lowering: Lowering, db: DuckDb): Promise<Query> {
  const nodes = nodesOf(statement);
  const own = nodes.flatMap((node) => node.cte_map?.map.map(({ key }) => key) ?? []);
  const inputs = new Map<string, Relation>();
  const params: Scalar[] = [];
  const replace = (node: AstNode): object | undefined => {
    if (node.class === "PARAMETER")
      return { ...node, identifier: `${params.push(parameterValue(lowering, node.identifier as string))}` };
    const path = tablePathOf(node);
    if (!path || own.some((name) => sameName(name, path.join(".")))) return undefined;
    const key = path.join(".").toLowerCase();
    inputs.set(key, inputs.get(key) ?? lowering.named.get(key) ?? wholeTable(lowering.table(path)));
    const name = `input_${[...inputs.keys()].indexOf(key)}`;
    return {
      ...node,
      alias: node.alias || path.at(-1),
      catalog_name: "",
      schema_name: "",
      table_name: name,
      qualified_name: { path: [name] },
    };
  };
  const text = await lowering.parser.print(replaceNodes(statement, replace));
  const relations = [...inputs.values()];

  // Running it over no rows checks its names, and shows its columns.
  for (const [index, { plan, fields }] of relations.entries()) {
    const columns = columnsOf(plan).map(({ type = "text" }, at) => ({ name: fields[at]?.heading as string, type }));
    await db.load({ name: `input_${index}`, columns, rows: [] });
  }
  const { columns: headings } = await db.query(text, params, { maxRows: 1 });
  const read = relations.map(({ plan, fields }) => ({ plan, fields: mentioned(fields, nodes) }));
  const plan: Plan = {
    kind: "sql",
    query: { language: "sql", text, params },
    inputColumns: read.map(({ fields }) => fields.map(({ heading }) => heading)),
    columns: headings.map((heading) => lowering.fresh(heading)),
    inputs: read.map((input) =>
      pick(
        input.plan,
        input.fields.map(({ name }) => name),
      ),
    ),
  };
  return { plan, headings };
}

function wholeTable(address: TableAddress): Relation {
  return toRelation({
    plan: scan(address, address.table.name),
    headings: address.table.columns.map(({ name }) => name),
  });
}

/** The first field stays in any case, for its number of rows. All stay where the statement may reach them unnamed. */
function mentioned(fields: readonly Field[], nodes: readonly AstNode[]): readonly Field[] {
  const names = nodes.flatMap((node) => [node.column_names?.at(-1) ?? [], node.using_columns ?? []].flat());
  const reachesAll = (node: AstNode): boolean =>
    node.class === "STAR" ||
    node.class === "POSITIONAL_REFERENCE" ||
    node.ref_type === "NATURAL" ||
    node.type === "PIVOT" ||
    node.type === "SHOW_REF" ||
    Boolean(node.column_name_alias?.length) ||
    names.some((name) => tablePathOf(node) && sameName(name, node.alias || tablePathOf(node)?.at(-1)));
  const parts = [...names, ...nodes.flatMap((node) => node.column_names ?? [])];
  if (nodes.some(reachesAll)) return fields;
  return fields.filter(({ heading }, index) => index === 0 || parts.some((name) => sameName(name, heading)));
}
