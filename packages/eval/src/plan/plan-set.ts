import { join } from "node:path";
import {
  type AgentSpecInput,
  type Binding,
  didYouMean,
  type Json,
  JsonObjectSchema,
  type Ports,
  parse,
  type Step,
  WeirError,
} from "@weir/core";
import type { PlanExample } from "@weir/messages";
import { z } from "zod";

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
export async function readPlanSet(dir: string, readLines: (path: string) => Promise<unknown[]>): Promise<PlanSet> {
  const read = async <Row extends z.ZodType>(file: string, schema: Row): Promise<[z.output<Row>, string][]> => {
    const path = join(dir, file);
    const rows = await readLines(path);
    if (rows.length === 0) throw new WeirError("bad_file", `${path} is empty.`);
    return rows.map((row, at) => {
      const what = `${path}: row ${at + 1}`;
      return [parse(schema, row, { what, code: "bad_file" }), what];
    });
  };
  const agents = (await read("catalog.jsonl", ToolSchema)).map(([tool]) => toAgent(tool));
  const names = new Set(agents.map(({ name }) => name));
  return { agents, cases: (await read("dev.jsonl", CaseSchema)).map(([row, where]) => toExample(row, names, where)) };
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

function toExample(
  { request, nodes, edges }: z.output<typeof CaseSchema>,
  tools: Set<string>,
  where: string,
): PlanExample {
  const check = (name: string, known: ReadonlySet<string>, what: string): void => {
    if (!known.has(name))
      throw new WeirError("bad_file", `${where} names "${name}", which is ${what}.${didYouMean(name, known)}`);
  };
  const ids = new Set(nodes.map(({ id }) => id));
  for (const { from, to } of edges) for (const id of [from, to]) check(id, ids, "not among its nodes");
  const steps = nodes.map(({ id, tool, args }): [string, Step] => {
    check(tool, tools, "not in the catalog");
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
