import { createHash } from "node:crypto";
import type { JsonObject } from "@weir/core";
import type { RegisteredAgent } from "@weir/messages";
import { schemaOfPorts } from "@weir/models";
import { z } from "zod";

const TOOL_NAME = /^[\w-]{1,64}$/;

export const OWN_TOOLS = {
  weir_ask: {
    description:
      "Says something to Weir's assistant, which answers and acts through its agents, data and documents. It remembers the earlier calls.",
    input: z.object({ request: z.string() }),
    readOnly: false,
  },
  weir_query: {
    description:
      "Answers a question, or one SELECT in DuckDB's dialect over source.table names, from the registered sources.",
    input: z.object({
      question: z.string().optional(),
      sql: z.string().optional(),
      sources: z.array(z.string()).optional(),
      maxRows: z.int().positive().default(200),
    }),
    readOnly: true,
  },
  weir_search_data: {
    description: "Finds the sources, tables or columns that hold something.",
    input: z.object({
      query: z.string(),
      level: z.enum(["source", "table", "column"]).default("table"),
      limit: z.int().positive().default(10),
    }),
    readOnly: true,
  },
  weir_resume: {
    description: "Goes on with a call that asked the user something, or that waited for approval.",
    input: z.object({
      bookmark: z.string().describe("From that call's result"),
      answer: z
        .string()
        .optional()
        .describe("What the user answered: text, or JSON where the form asks for it. It cannot confirm a write"),
    }),
    readOnly: false,
  },
} as const;

/** The tool name for an agent: its own name if every model's API accepts that, and otherwise a unique sanitized one. */
export function toolNameOf(agent: string): string {
  if (TOOL_NAME.test(agent) && !Object.hasOwn(OWN_TOOLS, agent)) return agent;
  return `${agent.replace(/[^\w-]/g, "_").slice(0, 55)}_${createHash("sha256").update(agent).digest("hex").slice(0, 8)}`;
}

function toolOf({ name, description, inputs, effect }: RegisteredAgent): JsonObject {
  const ports = Object.entries(inputs).map(([port, { $schema: _, ...schema }]) => [port, schema]);
  const { type, properties, required } = schemaOfPorts(Object.fromEntries(ports));
  return {
    name: toolNameOf(name),
    title: name,
    description,
    inputSchema: { type, properties, required },
    // No `idempotentHint`: each call is a new run, so even an idempotent agent acts again.
    annotations: { readOnlyHint: effect === "read" },
  };
}

export function toolsOf(agents: readonly RegisteredAgent[]): JsonObject[] {
  const own = Object.entries(OWN_TOOLS).map(([name, { description, input, readOnly }]) => ({
    name,
    description,
    inputSchema: z.toJSONSchema(input, { io: "input" }) as JsonObject,
    annotations: { readOnlyHint: readOnly },
  }));
  return [...own, ...agents.map(toolOf)];
}
