import { SecretReferenceSchema } from "@weir/messages";
import { z } from "zod";
import { SERVER_PROVIDERS } from "../providers/provider-table.ts";
import { REASONING_EFFORTS } from "./chat-model.ts";

const PriceSchema = z.strictObject({
  inputPerMillionUsd: z.number().nonnegative(),
  outputPerMillionUsd: z.number().nonnegative(),
  /** Of input that is read from the provider's cache, and of input that is written to it. As other input by default. */
  cachedInputPerMillionUsd: z.number().nonnegative().optional(),
  cacheWritePerMillionUsd: z.number().nonnegative().optional(),
});
export type Price = z.infer<typeof PriceSchema>;

export const BaseUrlSchema = z
  .url({ protocol: /^https?$/, error: "a base URL starts with http:// or https://", abort: true })
  .refine((text) => {
    const { username, password, search } = new URL(text);
    return !username && !password && !search;
  }, "a base URL holds no password and no query: give the key as apiKey: env:NAME");

export const FullSettingsSchema = z.strictObject({
  /** "openai" is any server that speaks OpenAI's protocol. By default, the `model` tells: PROVIDER/NAME, or a .gguf file. */
  provider: z.enum([...SERVER_PROVIDERS, "gguf"]).optional(),
  /** The server's name for the model, Azure's deployment, or a file's path. The entry's own name by default. */
  model: z.string().min(1).optional(),
  baseUrl: BaseUrlSchema.optional(),
  apiKey: SecretReferenceSchema.optional(),
  /** Azure's `api-version`. */
  apiVersion: z.string().min(1).optional(),
  /** Bedrock's. */
  region: z
    .string()
    .regex(/^[a-z0-9-]+$/, "a region is a name such as eu-west-1")
    .optional(),
  price: PriceSchema.optional(),
  /** The groups whose restricted data it may be sent. "*" stands for all. */
  audience: z.array(z.string().min(1)).optional(),
  /** Tokens of prompt and answer together. */
  contextSize: z.int().min(16).optional(),
  /** The longest answer, where a call does not say. */
  maxTokens: z.int().positive().optional(),
  /** How much it thinks, where a call does not say and is not a small job. */
  reasoning: z.enum(REASONING_EFFORTS).optional(),
  /** How long a server may stay silent. */
  timeoutMs: z
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  retries: z.int().min(0).max(10).optional(),
  /** Other models to try, in order, when this one fails. */
  fallbacks: z.array(z.string().min(1)).max(8).optional(),
  rateLimit: z.strictObject({ requestsPerMinute: z.number().positive() }).optional(),
  /** Answers a repeated request from memory, for nothing. */
  cache: z.union([z.boolean(), z.strictObject({ ttlMs: z.int().positive() })]).optional(),
  /** CPU threads of a GGUF model. */
  threads: z.int().positive().optional(),
});

/** One entry of `models:` in weir.yaml. A bare string is PROVIDER/NAME, a name at OPENAI_BASE_URL, or a .gguf file. */
export const ModelSettingsSchema = z.preprocess(
  (entry: string | z.input<typeof FullSettingsSchema>) => (typeof entry === "string" ? { model: entry } : entry),
  FullSettingsSchema,
);
export type ModelSettings = z.output<typeof ModelSettingsSchema>;
export type ModelSettingsInput = z.input<typeof ModelSettingsSchema>;
