import type { DuckDb, Scalar } from "@weir/connectors";
import { canonicalJson } from "@weir/core";
import { type Column, columnsOf, namesOf } from "../plan/columns.ts";
import { column } from "../plan/expression.ts";
import { type ColumnAddress, type Plan, pick, project, type Query, type SortKey, scan } from "../plan/plan.ts";
import { type AstNode, type AstQuery, modifierOf, nodesOf, replaceNodes, sameName, tablePathOf } from "./ast.ts";
import { constantOf } from "./constants.ts";
import { sortedAndLimited } from "./lower-limit.ts";
import { type Field, type Lowering, parameterValue, type Relation, toRelation } from "./lowering.ts";
import { refuseMisleading } from "./refuse-misleading.ts";
import { asLocalTime, holdsInstants } from "./times.ts";

const EQUALITIES = ["COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN"];

/**
 * Plans a statement that the operators cannot express: fetches the columns that it mentions, and runs the statement
 * itself in DuckDB.
 */
export async function planWhole(
  written: AstQuery,
  lowering: Lowering,
  db: DuckDb,
  signal: AbortSignal,
): Promise<Query> {
  const ranking = lowering.fromModel ? rankingOf(written, lowering) : undefined;
  const statement = ranking
    ? { ...written, modifiers: written.modifiers.filter(({ type }) => !/^(?:LIMIT|ORDER)/.test(type)) }
    : written;
  const nodes = nodesOf(statement);
  const inputs = inputsOf(nodes, lowering);
  const relations = [...inputs.values()];
  const stored = relations.flatMap(({ plan }) => columnsOf(plan).flatMap(({ origin }) => origin ?? []));
  const texts = lowering.fromModel ? testedTexts(nodes, stored) : new Map<AstNode, ColumnAddress>();
  const params: Scalar[] = [];
  const tested: (ColumnAddress | undefined)[] = [];
  const replace = (node: AstNode): object | undefined => {
    if (node.class === "PARAMETER" || texts.has(node)) {
      params.push(node.literal?.text ?? parameterValue(lowering, node.identifier as string));
      return {
        class: "PARAMETER",
        type: "VALUE_PARAMETER",
        alias: node.alias,
        identifier: `${tested.push(texts.get(node))}`,
      };
    }
    const at = [...inputs.keys()].indexOf(keyOf(node) ?? "");
    if (at === -1) return undefined;
    const name = `input_${at}`;
    const alias = node.alias || tablePathOf(node)?.at(-1);
    return { ...node, alias, catalog_name: "", schema_name: "", table_name: name, qualified_name: { path: [name] } };
  };
  const text = await lowering.parser.print(replaceNodes(statement, replace));

  // Run the statement on empty tables, to check its names and learn its result columns.
  for (const [index, { plan, fields }] of relations.entries()) {
    const columns = columnsOf(plan).map(({ type = "text" }, at) => ({ name: fields[at]?.heading as string, type }));
    // A list column's element type is inferred from its values, so those rows are loaded.
    const rows = plan.kind === "rows" && columns.some(({ type }) => type === "array") ? plan.rows : [];
    await db.load({ name: `input_${index}`, columns, rows });
  }
  const { columns: headings, types } = await db.query(text, params, { maxRows: 1, signal });
  if (lowering.fromModel) refuseMisleading(statement, stored);
  const read = relations.map(({ plan, fields }) => ({ plan, fields: mentioned(fields, nodes) }));
  const plan: Plan = {
    kind: "sql",
    query: { language: "sql", text, params },
    inputColumns: read.map(({ fields }) => fields.map(({ heading }) => heading)),
    columns: headings.map((heading, at) => ({ name: lowering.fresh(heading), type: types[at] ?? "text" })),
    tested,
    inputs: read.map((input) =>
      inLocalTime(
        pick(
          input.plan,
          input.fields.map(({ name }) => name),
        ),
        lowering,
      ),
    ),
  };
  const keys = ranking?.map(
    ({ at, ...order }): SortKey => ({ ...order, expression: column(namesOf(plan)[at] as string) }),
  );
  return { plan: keys ? sortedAndLimited(plan, keys, written, lowering) : plan, headings };
}

const keyOf = (node: AstNode): string | undefined => tablePathOf(node)?.join(".").toLowerCase();

/** The tables that a statement reads and does not itself define, by `keyOf`. */
function inputsOf(nodes: readonly AstNode[], lowering: Lowering): Map<string, Relation> {
  const own = nodes.flatMap((node) => node.cte_map?.map.map(({ key }) => key.toLowerCase()) ?? []);
  const inputs = new Map<string, Relation>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (key === undefined || own.includes(key) || inputs.has(key)) continue;
    const named = lowering.named.get(key);
    const address = named ? undefined : lowering.table(tablePathOf(node) ?? []);
    const headings = address?.table.columns.map(({ name }) => name);
    inputs.set(key, address ? toRelation({ plan: scan(address, address.table.name), headings }) : (named as Relation));
  }
  return inputs;
}

function inLocalTime(rows: Plan, { timeZone, fromModel }: Lowering): Plan {
  const columns = columnsOf(rows);
  const isShifted = ({ origin, type }: Column): boolean =>
    type === "timestamp" && origin !== undefined && holdsInstants(origin);
  if (timeZone === "UTC" || !columns.some(isShifted)) return rows;
  const local = ({ name }: Column) => asLocalTime(column(name), { columns, timeZone, fromModel }, false);
  return project(
    rows,
    columns.map((one) => ({ name: one.name, expression: isShifted(one) ? local(one) : column(one.name) })),
  );
}

/** The texts that the statement tests a column for, where only one of its tables has a column of that name. */
function testedTexts(nodes: readonly AstNode[], stored: readonly ColumnAddress[]): Map<AstNode, ColumnAddress> {
  const tests = nodes.filter(({ type = "" }) => EQUALITIES.includes(type));
  return new Map(
    tests.flatMap(({ left, right, children }) => {
      const [subject, ...others] = children ?? [left, right];
      const [only, ...rivals] = stored.filter((address) =>
        sameName(address.column.name, subject?.column_names?.at(-1)),
      );
      if (!only || rivals.length > 0) return [];
      return others.flatMap((other) => (other?.literal?.kind === "STRING" ? [[other, only] as const] : []));
    }),
  );
}

/** The order of a statement that ends in a LIMIT, by positions in its select list. Undefined where a key is not selected. */
function rankingOf(
  statement: AstQuery,
  lowering: Lowering,
): (Omit<SortKey, "expression"> & { at: number })[] | undefined {
  const items = statement.select_list ?? [];
  const cut = modifierOf(statement, "LIMIT");
  const isPlain =
    cut?.limit_type === "ROW_COUNT" && !cut.offset && Number.isSafeInteger(constantOf(cut.limit, lowering));
  if (!isPlain || modifierOf(statement, "DISTINCT") || items.some((item) => item.class === "STAR")) return undefined;
  const keys = modifierOf(statement, "ORDER")?.orders?.map(({ type, null_order, expression: key }) => {
    const isKey = (item: AstNode, at: number): boolean =>
      key.literal?.text === `${at + 1}` ||
      (key.column_names?.length === 1 && sameName(item.alias || item.column_names?.at(-1), key.column_names[0])) ||
      canonicalJson({ ...item, alias: "" }) === canonicalJson(key);
    return { at: items.findIndex(isKey), descending: type === "DESCENDING", nullsFirst: null_order === "NULLS FIRST" };
  });
  return keys?.every(({ at }) => at !== -1) ? keys : undefined;
}

/**
 * The fields that the statement mentions. The first is always kept, to preserve the row count. All are kept if the
 * statement may read them without naming them.
 */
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
