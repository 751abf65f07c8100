import { type Agent, type AgentAddress, type Context, defineAgent, describedAs, toJsonSchema } from "@weir/agent";
import type { Scalar } from "@weir/connectors";
import {
  agentRegister,
  agentResolve,
  dataRecord,
  isOptionalPort,
  type Ports,
  type QueryRequest,
  type Requester,
  type SavedQuery,
  SavedQuerySchema,
  WeirError,
} from "@weir/core";
import { loadSchemaCompiler } from "@weir/models";
import { z } from "zod";
import { planCriteria } from "../criteria/plan-criteria.ts";
import { usesOf } from "../plan/uses.ts";
import { rewrite } from "../rules/rewrite.ts";
import { nodesOf } from "../sql/ast.ts";
import { planSql } from "../sql/plan-sql.ts";
import { SqlParser } from "../sql/sql-parser.ts";
import type { Workspace } from "../workspace.ts";
import { TableSchema, toTable } from "./table.ts";

const ADAPTER_KIND = "query";

const parameterIn = (wanted: unknown): string | undefined =>
  typeof wanted === "string" ? /^\$(\w+)$/.exec(wanted)?.[1] : undefined;

/** Checks a query against the catalog, and registers it. The registry's entry holds all that running it needs. */
export async function saveQuery(saved: SavedQuery, workspace: Workspace): Promise<{ name: string; version: number }> {
  const { name, description, sql, criteria } = saved;
  const used = await parametersOf(saved, workspace);
  const inputs: Ports =
    saved.parameters ?? Object.fromEntries(used.map((parameter) => [parameter, { type: "string" }]));
  const undeclared = used.find((parameter) => !Object.hasOwn(inputs, parameter));
  if (undeclared)
    throw new WeirError("invalid_input", `The query uses $${undeclared}, which "parameters" does not declare.`);

  const blank = bind(saved, Object.fromEntries(used.map((parameter) => [parameter, null])));
  const { plan } = await (criteria
    ? planCriteria({ ...criteria, where: blank.criteria?.where ?? {} }, workspace)
    : planSql({ sql: sql as string, parameters: blank.parameters }, workspace));
  const uses = usesOf(rewrite(plan).plan).flatMap(({ source, tables, columns }) =>
    tables.map((table) => ({
      source: source.name,
      table: table.name,
      columns: columns.filter((column) => table.columns.includes(column)).map((column) => column.name),
    })),
  );
  const outputs = { table: toJsonSchema(TableSchema, "output") };
  const adapter = { kind: ADAPTER_KIND, query: { ...saved, parameters: inputs } };
  const [change] = await workspace.ctx.request(agentRegister, {
    agents: [{ name, description, inputs, outputs, adapter }],
  });
  await workspace.ctx.request(dataRecord, { question: description, query: sql, uses, savedAs: name });
  return { name, version: change?.version ?? 1 };
}

async function parametersOf({ sql, criteria }: SavedQuery, workspace: Workspace): Promise<string[]> {
  if (sql === undefined) return Object.values(criteria?.where ?? {}).flatMap((wanted) => parameterIn(wanted) ?? []);
  const statement = await new SqlParser(await workspace.duckdb()).parse(sql);
  return [
    ...new Set(nodesOf(statement).flatMap((node) => (node.class === "PARAMETER" ? [node.identifier as string] : []))),
  ];
}

function bind({ sql, criteria }: SavedQuery, parameters: Readonly<Record<string, Scalar>>): QueryRequest {
  if (!criteria) return { sql, parameters };
  const where = Object.entries(criteria.where).map(([field, wanted]) => [
    field,
    parameterIn(wanted) ? parameters[parameterIn(wanted) as string] : wanted,
  ]);
  return { criteria: { ...criteria, where: Object.fromEntries(where) } };
}

/** The agent for a saved query, or undefined where the registry's entry is something else. */
export async function savedQueryAgent(
  { tenant, name, version }: AgentAddress,
  request: Requester,
): Promise<Agent | undefined> {
  const [entry] = (await request(agentResolve, { agents: [{ name, version }] }, { tenant })).agents;
  if (entry?.adapter?.kind !== ADAPTER_KIND) return undefined;
  const saved = SavedQuerySchema.parse(entry.adapter.query);
  const compile = await loadSchemaCompiler();
  const inputs = Object.entries(entry.inputs).map(([port, schema]) => {
    const checked = z.custom<Scalar>().superRefine((given, issues) => {
      for (const { message } of compile(schema)(given)) issues.addIssue(message);
    });
    return [
      port,
      describedAs(isOptionalPort(schema) ? checked.default((schema.default ?? null) as Scalar) : checked, schema),
    ] as const;
  });
  return defineAgent({
    name,
    description: entry.description,
    inputs: Object.fromEntries(inputs),
    outputs: { table: TableSchema },
    // Its query fixes what it reads, so it has nothing more to declare.
    relay: true,
    process: async (parameters, ctx: Context) => ({ table: toTable(await ctx.query(bind(saved, parameters))) }),
  });
}
