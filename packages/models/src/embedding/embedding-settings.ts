import { z } from "zod";
import { FullSettingsSchema } from "../chat/model-settings.ts";
import { SERVER_PROVIDERS } from "../providers/provider-table.ts";

/**
 * Matches the names of hosted embedding models. The prefix is not enough, since `openai/` and `google/` are also owners
 * on Hugging Face.
 */
const AT_SERVER =
  /^(openai\/text-embedding-|(google|gemini)\/(gemini-embedding|text-embedding)-|(azure|bedrock|ollama|vllm|llama\.cpp)\/)/;

/** An embedding model behind an HTTP API. */
export const EmbeddingServerSchema = FullSettingsSchema.pick({
  baseUrl: true,
  apiKey: true,
  apiVersion: true,
  region: true,
  timeoutMs: true,
  retries: true,
  rateLimit: true,
}).extend({
  provider: z.enum(SERVER_PROVIDERS).exclude(["anthropic"]).optional(),
  model: z.string().min(1),
  price: z.strictObject({ inputPerMillionUsd: z.number().nonnegative() }).optional(),
  /** With ["*"], this server also embeds the content of sources. Otherwise the default local model does that. */
  audience: z.tuple([z.literal("*")]).optional(),
});
export type EmbeddingServer = z.infer<typeof EmbeddingServerSchema>;

/** The server that an `embedding` setting names, if it names one. */
export function embeddingServerOf(setting: string | EmbeddingServer): EmbeddingServer | undefined {
  if (typeof setting !== "string") return setting;
  // The prefix always names a provider here. In a chat model's name it may instead be part of a name at
  // OPENAI_BASE_URL.
  const [prefix, ...rest] = setting.split("/");
  const provider = (prefix === "gemini" ? "google" : prefix) as EmbeddingServer["provider"];
  return AT_SERVER.test(setting) ? { provider, model: rest.join("/") } : undefined;
}
