import { join } from "node:path";
import { type AgentSpecInput, type Binding, type Json, JsonObjectSchema, type Ports, type Step } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import { z } from "zod";
import { badRow, namesUnknown, readRows } from "../read-rows.ts";

const JSON_TYPES = ["string", "number", "integer", "boolean", "array", "object"];
/** An argument such as "$var1.id$" repeats what an edge says. */
const REFERENCE = /\$\w+[^$]*\$/;

const PortSchema = z.object({
  name: z.string().min(1),
  type: z.string().nullish(),
  description: z.string().nullish(),
  required: z.boolean().nullish(),
});
const ToolSchema = z.object({
  id: z.string().min(1),
  description: z.string().default(""),
  inputs: z.array(PortSchema).default([]),
  outputs: z.array(PortSchema).default([]),
});
const CaseSchema = z.object({
  request: z.string().regex(/\S/),
  nodes: z.array(z.object({ id: z.string(), tool: z.string(), args: JsonObjectSchema.default({}) })).min(1),
  edges: z
    .array(z.object({ from: z.string(), to: z.string(), output: z.string().nullish(), input: z.string().nullish() }))
    .default([]),
});

export interface PlanSet {
  readonly agents: readonly AgentSpecInput[];
  readonly cases: readonly PlanExample[];
}

/** Reads `catalog.jsonl`, a tool a line, and `dev.jsonl`, a request with its nodes and edges a line. */
export async function readPlanSet(dir: string): Promise<PlanSet> {
  const agents = (await readRows(join(dir, "catalog.jsonl"), ToolSchema)).map(toAgent);
  const tools = new Set(agents.map(({ name }) => name));
  const file = join(dir, "dev.jsonl");
  const cases = (await readRows(file, CaseSchema)).map((row, at) => {
    const ids = new Set(row.nodes.map(({ id }) => id));
    const tool = row.nodes.find((node) => !tools.has(node.tool))?.tool;
    const id = row.edges.flatMap(({ from, to }) => [from, to]).find((end) => !ids.has(end));
    if (tool !== undefined) throw badRow(file, at, namesUnknown(tool, "the catalog", tools));
    if (id !== undefined) throw badRow(file, at, namesUnknown(id, "its nodes", ids));
    return toExample(row);
  });
  return { agents, cases };
}

function toAgent({ id: name, description, inputs, outputs }: z.output<typeof ToolSchema>): AgentSpecInput {
  if (inputs.length + outputs.length === 0) {
    return { name, description, inputs: { input: { type: "string" } }, outputs: { output: { type: "string" } } };
  }
  const toPorts = (ports: typeof inputs, mayBeOptional: boolean): Ports =>
    Object.fromEntries(
      ports.map((port) => {
        const type = port.type?.toLowerCase().replace("float", "number") ?? "";
        const schema = {
          ...(JSON_TYPES.includes(type) && { type }),
          ...(port.description && { description: port.description }),
          ...(mayBeOptional && !port.required && { "x-optional": true }),
        };
        return [port.name, schema];
      }),
    );
  return { name, description, inputs: toPorts(inputs, true), outputs: toPorts(outputs, false) };
}

function toExample({ request, nodes, edges }: z.output<typeof CaseSchema>): PlanExample {
  const steps = nodes.map(({ id, tool, args }): [string, Step] => {
    const constants = Object.entries(args).filter(([, value]) => !REFERENCE.test(JSON.stringify(value)));
    const inputs: Record<string, Binding> = Object.fromEntries(
      constants.map(([port, value]) => [port, { value: value as Json }]),
    );
    const incoming = edges.filter(({ to }) => to === id);
    for (const { from, output, input } of incoming)
      inputs[input ?? "input"] = { from: `${from}.${output ?? "output"}` };
    if (Object.keys(inputs).length === 0) inputs.input = { value: request };
    // An input can be wired to only one edge, so the other edges to it become `after` constraints.
    return [
      id,
      { agent: tool, inputs, ...(incoming.length > 1 && { after: [...new Set(incoming.map(({ from }) => from))] }) },
    ];
  });
  return { request, plan: { steps: Object.fromEntries(steps), outputs: {} } };
}
