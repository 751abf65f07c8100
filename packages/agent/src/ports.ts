import { type Json, type JsonObject, type Ports, WeirError } from "@weir/core";
import { z } from "zod";

export type PortSchemas = Readonly<Record<string, z.ZodType>>;

const chunkSchemas = new WeakMap<z.ZodType, z.ZodType>();
const descriptions = new WeakMap<z.ZodType, JsonObject>();

/**
 * An input that reads another agent's chunks as they come. A value that was not streamed arrives as one chunk.
 *
 * @example inputs: { words: streaming(z.string()) } // for await (const word of words) ...
 */
export function streaming<Chunk extends z.ZodType>(chunk: Chunk): z.ZodType<AsyncIterable<z.output<Chunk>>> {
  const port = z.custom<AsyncIterable<z.output<Chunk>>>();
  chunkSchemas.set(port, chunk);
  return port;
}

/** The schema of one chunk, where the port is a streaming one. */
export function chunkSchemaOf(port: z.ZodType): z.ZodType | undefined {
  return chunkSchemas.get(port);
}

/** Gives a port the JSON Schema that the registry shows for it, in place of the one derived from zod. */
export function describedAs<Port extends z.ZodType>(port: Port, description: JsonObject): Port {
  const copy = port.clone();
  descriptions.set(copy, description);
  return copy;
}

export function isZodSchema(schema: unknown): schema is z.ZodType {
  return typeof (schema as Partial<z.ZodType> | undefined)?.safeParse === "function";
}

export function toJsonSchema(schema: z.ZodType, io: "input" | "output"): Record<string, Json> {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest as Record<string, Json>;
}

export function describePorts(ports: PortSchemas, io: "input" | "output", owner: string): Ports {
  const entries = Object.entries(ports).map(([name, port]) => {
    if (!isZodSchema(port)) {
      throw new WeirError("invalid_agent", `${owner} needs a zod schema, such as z.string(), for its ${io} "${name}".`);
    }
    if (!(port instanceof z.core.$ZodType)) {
      throw new WeirError(
        "invalid_agent",
        `${owner} has a zod 3 schema for its ${io} "${name}". Import z from "weir".`,
      );
    }
    return [name, describePort(port, io)];
  });
  return Object.fromEntries(entries);
}

function describePort(port: z.ZodType, io: "input" | "output"): JsonObject {
  const given = descriptions.get(port);
  if (given) return given;
  const chunk = chunkSchemas.get(port);
  if (chunk) return { ...toJsonSchema(chunk, io), "x-streaming": true };
  const schema = toJsonSchema(port, io);
  const optional = schema.default === undefined && toJsonSchema(z.object({ port }), "input").required === undefined;
  return optional ? { ...schema, "x-optional": true } : schema;
}
