import { toJsonSchema } from "@weir/agent";
import { type Ports, WeirError } from "@weir/core";
import { agentRegister, dataRecord, type SavedQuery } from "@weir/messages";
import { planCriteria } from "../criteria/plan-criteria.ts";
import { usesOf } from "../plan/uses.ts";
import type { QueryContext } from "../query-context.ts";
import { rewrite } from "../rules/rewrite.ts";
import { nodesOf } from "../sql/ast.ts";
import { planSql } from "../sql/plan-sql.ts";
import { sqlParser } from "../sql/sql-parser.ts";
import { ADAPTER_KIND, bind, parameterIn } from "./saved-query-agent.ts";
import { SavedQueryOutputSchema } from "./table.ts";

/** Checks a query against the catalog, and registers it. The registry's entry holds all that running it needs. */
export async function saveQuery(
  saved: SavedQuery,
  queryContext: QueryContext,
): Promise<{ name: string; version: number }> {
  const { name, description, sql, criteria } = saved;
  const used = await parametersOf(saved);
  const inputs: Ports =
    saved.parameters ?? Object.fromEntries(used.map((parameter) => [parameter, { type: "string" }]));
  const undeclared = used.find((parameter) => !Object.hasOwn(inputs, parameter));
  if (undeclared)
    throw new WeirError("invalid_input", `The query uses $${undeclared}, which "parameters" does not declare.`);

  const blank = bind(saved, Object.fromEntries(used.map((parameter) => [parameter, null])));
  const { plan } = await (criteria
    ? planCriteria({ ...criteria, where: blank.criteria?.where ?? {} }, queryContext)
    : planSql({ sql: sql as string, parameters: blank.parameters }, queryContext));
  const uses = usesOf(rewrite(plan).plan).flatMap(({ source, tables, columns }) =>
    tables.map((table) => ({
      source: source.name,
      table: table.name,
      columns: columns.filter((column) => table.columns.includes(column)).map((column) => column.name),
    })),
  );
  const outputs = { table: toJsonSchema(SavedQueryOutputSchema, "output") };
  const adapter = { kind: ADAPTER_KIND, query: { ...saved, parameters: inputs } };
  const [change] = await queryContext.ctx.request(agentRegister, {
    agents: [{ name, description, inputs, outputs, adapter }],
  });
  await queryContext.ctx.request(dataRecord, { question: description, query: sql, uses, savedAs: name });
  return { name, version: change?.version ?? 1 };
}

async function parametersOf({ sql, criteria }: SavedQuery): Promise<string[]> {
  if (sql === undefined) return Object.values(criteria?.where ?? {}).flatMap((wanted) => parameterIn(wanted) ?? []);
  const statement = await (await sqlParser()).parse(sql);
  return [
    ...new Set(nodesOf(statement).flatMap((node) => (node.class === "PARAMETER" ? [node.identifier as string] : []))),
  ];
}
