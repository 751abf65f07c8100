import { z } from "zod";
import { FullSettingsSchema } from "../chat/model-settings.ts";
import { SERVER_PROVIDERS } from "../providers/provider-table.ts";

/** `openai/` and `google/` are also owners on Hugging Face, so only the names of their hosted models count. */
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
  /** With ["*"], it also embeds what sources hold. Otherwise the default model does that, in process. */
  audience: z.tuple([z.literal("*")]).optional(),
});
export type EmbeddingServer = z.infer<typeof EmbeddingServerSchema>;

/** The server that an `embedding` setting names, if it names one. */
export function embeddingServerOf(setting: string | EmbeddingServer): EmbeddingServer | undefined {
  if (typeof setting !== "string") return setting;
  // Unlike a chat model's, this prefix was never part of a name at OPENAI_BASE_URL.
  const [prefix, ...rest] = setting.split("/");
  const provider = (prefix === "gemini" ? "google" : prefix) as EmbeddingServer["provider"];
  return AT_SERVER.test(setting) ? { provider, model: rest.join("/") } : undefined;
}
