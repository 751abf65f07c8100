import { toJsonSchema } from "@weir/agent";
import { FailureSchema, type Json, type JsonObject } from "@weir/core";
import { nestSchema } from "@weir/models";
import type { z } from "zod";
import type { Route } from "./route.ts";

/** The API as OpenAPI 3.1, from the same zod schemas that parse its input. */
export function openApiDocument(routes: readonly Route[], version: string): JsonObject {
  const schemas: Record<string, Json> = {};
  const content = (type: string, name: string, schema: z.ZodType, io: "input" | "output"): JsonObject => {
    const place = `#/components/schemas/${name}`;
    schemas[name] = nestSchema(toJsonSchema(schema, io), place);
    return { [type]: { schema: { $ref: place } } };
  };
  const failure = {
    description: "A failure",
    content: content("application/problem+json", "Failure", FailureSchema.loose(), "output"),
  };
  const paths: Record<string, Record<string, Json>> = {};
  for (const { method, path, summary, query, body, reply, streams = "text/event-stream" } of routes) {
    const operationId = method + path.replace(/\/:?(\w)/g, (_, first: string) => first.toUpperCase());
    const parameters = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
      name,
      in: "path",
      required: true,
      schema: { type: "string" },
    }));
    const success = reply ? content("application/json", `${operationId}Reply`, reply, "output") : { [streams]: {} };
    const templated = `/v1${path.replace(/:(\w+)/g, "{$1}")}`;
    paths[templated] = {
      ...paths[templated],
      [method]: {
        operationId,
        summary,
        parameters: [...parameters, ...queryParameters(query)],
        requestBody:
          method === "get"
            ? undefined
            : {
                required: true,
                content: body ? content("application/json", `${operationId}Request`, body, "input") : { "*/*": {} },
              },
        responses: { 200: { description: "Success", content: success }, default: failure },
      },
    };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Weir", version },
    paths,
    security: [{ bearer: [] }],
    components: { schemas, securitySchemes: { bearer: { type: "http", scheme: "bearer" } } },
  };
}

/** A list or an object in the query string is JSON. */
function queryParameters(query: z.ZodObject | undefined): JsonObject[] {
  return Object.entries(query?.shape ?? {}).map(([name, field]) => {
    const schema = toJsonSchema(field as z.ZodType, "input");
    const isJson = schema.type === "array" || schema.type === "object";
    return { name, in: "query", ...(isJson ? { content: { "application/json": { schema } } } : { schema }) };
  });
}
