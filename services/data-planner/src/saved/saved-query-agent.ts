import { type Agent, type Context, defineAgent, describedAs } from "@weir/agent";
import type { Scalar } from "@weir/connectors";
import { isOptionalPort } from "@weir/core";
import type { RegisteredAgent } from "@weir/messages";
import { type QueryRequest, type SavedQuery, SavedQuerySchema } from "@weir/messages";
import { loadSchemaCompiler } from "@weir/models";
import { z } from "zod";
import { SavedQueryOutputSchema, toTable } from "./table.ts";

export const ADAPTER_KIND = "query";

export const parameterIn = (wanted: unknown): string | undefined =>
  typeof wanted === "string" ? /^\$(\w+)$/.exec(wanted)?.[1] : undefined;

export function bind({ sql, criteria }: SavedQuery, parameters: Readonly<Record<string, Scalar>>): QueryRequest {
  if (!criteria) return { sql, parameters };
  const where = Object.entries(criteria.where).map(([field, wanted]) => [
    field,
    parameterIn(wanted) ? parameters[parameterIn(wanted) as string] : wanted,
  ]);
  return { criteria: { ...criteria, where: Object.fromEntries(where) } };
}

/** The agent for a saved query, or undefined where the registry's entry is something else. */
export async function savedQueryAgent(entry: RegisteredAgent): Promise<Agent | undefined> {
  const { name } = entry;
  if (entry.adapter?.kind !== ADAPTER_KIND) return undefined;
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
    outputs: { table: SavedQueryOutputSchema },
    // A relay only passes values on. The saved query fixes which sources it reads, so the agent need not declare them.
    relay: true,
    process: async (parameters, ctx: Context) => ({ table: toTable(await ctx.query(bind(saved, parameters))) }),
  });
}
