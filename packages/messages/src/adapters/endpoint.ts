import { JsonSchema } from "@weir/core";
import { z } from "zod";
import { NamedValuesSchema, PlainUrlSchema, SecretReferenceSchema } from "./secret-reference.ts";

const secret = SecretReferenceSchema;

export const CredentialSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("apiKey"),
    in: z.enum(["header", "query", "cookie"]).default("header"),
    name: z.string().min(1),
    secret,
  }),
  z.strictObject({ kind: z.literal("bearer"), secret }),
  /** Without a username, the secret is `USER:PASSWORD`. */
  z.strictObject({ kind: z.literal("basic"), username: z.string().optional(), secret }),
  /** The client credentials grant. Without a client id, the secret is `ID:SECRET`. */
  z.strictObject({
    kind: z.literal("oauth2"),
    tokenUrl: PlainUrlSchema,
    clientId: z.string().optional(),
    scopes: z.array(z.string()).default([]),
    secret,
  }),
  /** A person's OAuth sign-in. The secret is the file that keeps its tokens, which is rewritten when they are renewed. */
  z.strictObject({
    kind: z.literal("signIn"),
    secret: secret.refine((reference) => reference.startsWith("file:"), "give it as file:PATH"),
  }),
]);
export type Credential = z.output<typeof CredentialSchema>;

/** A server's address and credentials. */
export const EndpointSchema = z.strictObject({
  url: PlainUrlSchema.refine((url) => !/^[^/]*\/\/[^/?]*\{/.test(url), "an input cannot choose the host"),
  auth: z.array(CredentialSchema).default([]),
  headers: NamedValuesSchema.default({}),
  /** The certificate of a private CA, in PEM. */
  ca: SecretReferenceSchema.optional(),
  /** Other origins that a redirect may lead to. They get no credentials. */
  redirects: z.array(PlainUrlSchema).default([]),
});
export type Endpoint = z.output<typeof EndpointSchema>;

/** @see https://spec.openapis.org/oas/v3.1.0#style-values */
const HttpParameterSchema = z.strictObject({
  in: z.enum(["path", "query", "header", "cookie"]),
  /** The parameter's name in the request. The default is the input's name. */
  name: z.string().min(1).optional(),
  style: z
    .enum([
      "simple",
      "label",
      "matrix",
      "form",
      "spaceDelimited",
      "pipeDelimited",
      "tabDelimited",
      "deepObject",
      "json",
    ])
    .optional(),
  explode: z.boolean().optional(),
});
export type HttpParameter = z.output<typeof HttpParameterSchema>;

const HttpBodySchema = z.strictObject({
  mediaType: z.string().default("application/json"),
  /** The input that is the whole body. Without it, the body is an object of the inputs that are not parameters. */
  input: z.string().optional(),
  /** Sent where no input gives a body. */
  otherwise: JsonSchema.optional(),
  /** The fields of a multipart body that are files. */
  files: z.array(z.string()).default([]),
  /** The fields of a form whose lists are joined into one value, and by what. */
  separators: z.record(z.string(), z.string()).default({}),
});
export type HttpBody = z.output<typeof HttpBodySchema>;

export const HttpAdapterSchema = EndpointSchema.extend({
  kind: z.literal("http"),
  method: z
    .string()
    .toUpperCase()
    .pipe(z.enum(["GET", "HEAD", "OPTIONS", "PUT", "DELETE", "POST", "PATCH"]))
    .default("GET"),
  /** By input. Others go to their `{name}` in the URL, else to the body, or to the query where there is none. */
  parameters: z.record(z.string(), HttpParameterSchema).default({}),
  body: HttpBodySchema.optional(),
  /** The output that takes the whole response. The others take its fields of their names. */
  output: z.string().optional(),
  /** False passes on a response that departs from the outputs' schemas. */
  checkOutputs: z.boolean().default(true),
  idempotencyHeader: z.string().min(1).default("Idempotency-Key"),
});
export type HttpAdapter = z.output<typeof HttpAdapterSchema>;
