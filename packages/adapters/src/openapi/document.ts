import { isJsonObject, type Json, JsonObjectSchema, JsonSchema, parse, WeirError } from "@weir/core";
import { z } from "zod";

/** YAML reads an unquoted `2.0`, or a title such as `2024`, as a number. */
const TextSchema = z
  .union([z.string(), z.number()])
  .transform(String)
  .nullish()
  .transform((text) => text ?? undefined);

const ServersSchema = z.array(
  z.object({ url: z.string(), variables: z.record(z.string(), z.object({ default: TextSchema })).optional() }),
);
export type Servers = z.output<typeof ServersSchema>;

const SecuritySchema = z.array(z.record(z.string(), z.array(z.string()).nullable()));
export type Security = z.output<typeof SecuritySchema>;

export const ContentSchema = z.record(
  z.string(),
  z.object({ schema: JsonSchema.optional(), encoding: z.record(z.string(), JsonObjectSchema).optional() }).nullable(),
);

/** The fields of OpenAPI 2.0, 3.0 and 3.1 that an import reads. Each operation is parsed alone, so it fails alone. */
const DocumentSchema = z.object({
  info: z.object({ title: TextSchema }).optional(),
  paths: z.record(z.string(), JsonSchema).nullish(),
  servers: ServersSchema.optional(),
  security: SecuritySchema.optional(),
  components: z.object({ securitySchemes: JsonObjectSchema.optional() }).nullish(),
  host: z.string().optional(),
  basePath: z.string().optional(),
  schemes: z.array(z.string()).optional(),
  consumes: z.array(z.string()).optional(),
  securityDefinitions: JsonObjectSchema.optional(),
});

export const OperationSchema = z.object({
  operationId: TextSchema,
  summary: TextSchema,
  description: TextSchema,
  parameters: z.array(JsonSchema).nullish(),
  requestBody: JsonSchema.optional(),
  responses: JsonObjectSchema.nullish(),
  servers: ServersSchema.optional(),
  security: SecuritySchema.optional(),
  consumes: z.array(z.string()).optional(),
  "x-weir-effect": z.enum(["read", "idempotent", "once"]).optional(),
});
export type Operation = z.output<typeof OperationSchema>;

export const PathItemSchema = OperationSchema.pick({ parameters: true, servers: true });

export const ParameterSchema = z.looseObject({
  name: z.string().min(1),
  in: z.enum(["path", "query", "header", "cookie", "body", "formData"]),
  required: z.boolean().optional(),
  description: TextSchema,
  schema: JsonSchema.optional(),
  content: ContentSchema.optional(),
  style: z.enum(["simple", "label", "matrix", "form", "spaceDelimited", "pipeDelimited", "deepObject"]).optional(),
  explode: z.boolean().optional(),
  collectionFormat: z.enum(["csv", "ssv", "tsv", "pipes", "multi"]).optional(),
});
export type Parameter = z.output<typeof ParameterSchema>;

export type Document = z.output<typeof DocumentSchema> & {
  /** The whole of it, which references point into. */
  readonly root: Readonly<Record<string, Json | undefined>>;
  readonly isVersion2: boolean;
};

export function isOpenApi(value: unknown): boolean {
  return isJsonObject(value) && (value.openapi !== undefined || value.swagger !== undefined);
}

export function parseDocument(value: unknown, source: string): Document {
  const version = isJsonObject(value) ? String(value.openapi ?? value.swagger) : "";
  if (!isJsonObject(value) || !/^(?:2(?:\.0)?$|3(?:\.|$))/.test(version)) {
    const message = `${source} is not an OpenAPI 2.0, 3.0 or 3.1 document: its "openapi" or "swagger" field must give one of those versions.`;
    throw new WeirError("invalid_document", message);
  }
  const fields = parse(DocumentSchema, value, { what: source, code: "invalid_document" });
  return { ...fields, root: value, isVersion2: version.startsWith("2") };
}
