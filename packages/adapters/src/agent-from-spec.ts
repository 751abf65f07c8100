import { type Agent, describedAs, type PortSchemas } from "@weir/agent";
import {
  type AgentSpec,
  AgentSpecSchema,
  isOptionalPort,
  type JsonObject,
  messageOf,
  type Ports,
  WeirError,
} from "@weir/core";
import { type CheckValue, loadSchemaCompiler } from "@weir/models";
import { z } from "zod";
import type { Handler } from "./adapter.ts";

/** Ports that validate against their JSON Schemas, giving the path of a wrong field, and fill in their defaults. */
export async function portsFromJsonSchema(ports: Ports): Promise<PortSchemas> {
  const compile = await loadSchemaCompiler();
  const entries = Object.entries(ports).map(([name, schema]) => {
    try {
      return [name, describedAs(checkedPort(schema, compile(schema)), schema)];
    } catch (cause) {
      throw new WeirError("invalid_agent", `The port "${name}" cannot be used. ${messageOf(cause)}`, { cause });
    }
  });
  return Object.fromEntries(entries);
}

function checkedPort(schema: JsonObject, check: CheckValue): z.ZodType {
  const port = z.unknown().superRefine((value, ctx) => {
    const issues = value === undefined ? [{ path: [], message: "is required" }] : check(value);
    for (const { path, message } of issues) ctx.addIssue({ code: "custom", path: [...path], message });
  });
  if (schema.default !== undefined) return port.default(schema.default);
  return isOptionalPort(schema) ? port.optional() : port;
}

export interface FromSpecOptions {
  /** Its outputs come from outside, so they are untrusted unless its spec has `labels: { trusted: true }`. */
  readonly outside?: boolean;
  readonly checkOutputs?: boolean;
}

/** A runnable agent from one that is described as data. */
export async function agentFromSpec(
  described: AgentSpec,
  handle: Handler,
  { outside = false, checkOutputs = true }: FromSpecOptions = {},
): Promise<Agent> {
  const spec = AgentSpecSchema.parse(described);
  const unchecked = Object.fromEntries(Object.keys(spec.outputs).map((name) => [name, {}]));
  return {
    name: spec.name,
    spec,
    hosting: { outside },
    inputs: await portsFromJsonSchema(spec.inputs),
    outputs: await portsFromJsonSchema(checkOutputs ? spec.outputs : unchecked),
    process(inputs, ctx) {
      if (outside && spec.labels?.trusted !== true) ctx.label({ trusted: false });
      const fed = Object.entries(inputs).filter(([, value]) => value !== undefined);
      return handle(Object.fromEntries(fed) as JsonObject, ctx);
    },
  };
}
