import { createHash } from "node:crypto";
import { canonicalJson, JsonObjectSchema, type Ports, parse } from "@weir/core";
import type { AgentRegistration, McpServer } from "@weir/messages";
import { z } from "zod";
import { describe } from "../agent-names.ts";
import { objectPorts } from "../object-ports.ts";
import { dereference } from "../port-schema.ts";
import type { ListedTool } from "./mcp-session.ts";

const SCHEMA_BYTES = 65_536;

const ToolSchema = z.object({
  name: z.string().min(1),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: JsonObjectSchema,
  outputSchema: JsonObjectSchema.nullish(),
  annotations: z.object({ readOnlyHint: z.boolean().nullish(), idempotentHint: z.boolean().nullish() }).nullish(),
});

const CONTENT_PORTS: Ports = {
  text: { type: "string", description: "The text that the tool returned" },
  attachments: { type: "array", description: "Its images, audio and resources", "x-optional": true },
};

export type ToolAgent = Pick<AgentRegistration, "description" | "inputs" | "outputs" | "effect" | "adapter">;

const parseTool = (listed: ListedTool): z.output<typeof ToolSchema> =>
  parse(ToolSchema, listed, { what: "The tool", code: "mcp_error" });

/** A digest of all that a planner reads about a tool, which detects a tool that has changed. */
export const digestOfTool = (listed: ListedTool): string =>
  createHash("sha256")
    .update(canonicalJson(parseTool(listed)))
    .digest("hex");

export function describeTool(listed: ListedTool, server: McpServer): ToolAgent {
  const { name, title, description, inputSchema, outputSchema, annotations } = parseTool(listed);
  const ports = (schema: typeof inputSchema): Ports => objectPorts(dereference(schema, schema), schema, SCHEMA_BYTES);
  return {
    description: describe(title ?? undefined, description ?? undefined) || name,
    inputs: ports(inputSchema),
    outputs: { ...CONTENT_PORTS, ...(outputSchema && ports(outputSchema)) },
    effect: annotations?.readOnlyHint ? "read" : annotations?.idempotentHint ? "idempotent" : "once",
    adapter: { kind: "mcp", server, tool: name, pin: digestOfTool(listed) },
  };
}
