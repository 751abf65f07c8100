import { parse, WeirError } from "@weir/core";
import type { ChatModel } from "./chat-model.ts";
import { checkedModel } from "./checked-model.ts";
import { ggufProvider } from "./gguf-provider.ts";
import { listedModel } from "./listed-models.ts";
import { type ModelSettings, ModelSettingsSchema, type Price } from "./model-settings.ts";
import { openAiProvider } from "./openai-provider.ts";
import { pacedProvider } from "./paced-provider.ts";
import { withPromptedTools } from "./prompted-tools.ts";

const FREE: Price = { inputPerMillionUsd: 0, outputPerMillionUsd: 0 };
const DEFAULTS = {
  maxTokens: 4096,
  ggufMaxTokens: 1024,
  timeoutMs: 120_000,
  retries: 2,
  azureApiVersion: "2024-10-21",
};
const OPENAI_URL = "https://api.openai.com/v1";
const LOCAL_URLS: Readonly<Record<string, string>> = {
  ollama: "http://127.0.0.1:11434/v1",
  vllm: "http://127.0.0.1:8000/v1",
  "llama.cpp": "http://127.0.0.1:8080/v1",
};

export interface ModelEnvironment {
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly secrets: {
    resolve(reference: string): Promise<string>;
    /** Takes every secret that this process has resolved out of a text. */
    redact?(text: string): string;
  };
}

/** One entry of the settings as a model, without its fallbacks and cache. Nothing is loaded or called yet. */
export function configuredModel(name: string, settings: ModelSettings, environment: ModelEnvironment): ChatModel {
  const { model = name, contextSize } = settings;
  const provider = settings.provider ?? (/\.gguf$/i.test(model) ? "gguf" : "openai");
  if (provider !== "gguf") return serverModel(name, { ...settings, provider, model }, environment);
  const threads = settings.threads ?? (Number.parseInt(environment.env.WEIR_MODEL_THREADS ?? "", 10) || undefined);
  return checkedModel(withPromptedTools(ggufProvider({ name, path: model, contextSize, threads })), {
    name,
    provider,
    price: settings.price ?? FREE,
    contextSize,
    maxTokens: settings.maxTokens ?? DEFAULTS.ggufMaxTokens,
  });
}

function serverModel(
  name: string,
  settings: ModelSettings & { readonly provider: string; readonly model: string },
  { env, secrets }: ModelEnvironment,
): ChatModel {
  const { provider, model } = settings;
  const usualUrl = LOCAL_URLS[provider] ?? environmentUrl(env);
  const baseUrl = settings.baseUrl ?? usualUrl;
  const { hostname } = new URL(baseUrl);
  const hosted = provider === "azure" || hostname === new URL(OPENAI_URL).hostname;
  const local = provider in LOCAL_URLS || ["localhost", "127.0.0.1", "[::1]"].includes(hostname);
  const listed = listedModel(model);
  // The key in the environment goes only to the server that it was set for.
  const openAiKey = provider === "openai" && baseUrl === usualUrl ? env.OPENAI_API_KEY : undefined;
  const usualKey = provider === "azure" ? env.AZURE_OPENAI_API_KEY : openAiKey;

  const server = openAiProvider({
    name,
    model,
    baseUrl,
    azureApiVersion: provider === "azure" ? (settings.apiVersion ?? DEFAULTS.azureApiVersion) : undefined,
    limitParameter: hosted ? "max_completion_tokens" : "max_tokens",
    timeoutMs: settings.timeoutMs ?? DEFAULTS.timeoutMs,
    redact: (text) => secrets.redact?.(text) ?? text,
    async apiKey(): Promise<string | undefined> {
      const key = (settings.apiKey ? await secrets.resolve(settings.apiKey) : usualKey)?.trim();
      if (key || !hosted) return key || undefined;
      const mend = "Set OPENAI_API_KEY or the model's apiKey, or point OPENAI_BASE_URL at a server of your own.";
      throw new WeirError("no_model", `The model "${name}" at ${baseUrl} needs a key. ${mend}`);
    },
  });
  const retries = settings.retries ?? DEFAULTS.retries;
  return checkedModel(
    pacedProvider(server, { name, retries, requestsPerMinute: settings.rateLimit?.requestsPerMinute }),
    {
      name,
      provider,
      price: settings.price ?? listed?.price ?? (local && !hosted ? FREE : undefined),
      contextSize: settings.contextSize ?? listed?.contextSize,
      maxTokens: settings.maxTokens ?? DEFAULTS.maxTokens,
    },
  );
}

function environmentUrl({ OPENAI_BASE_URL: baseUrl }: ModelEnvironment["env"]): string {
  if (baseUrl) parse(ModelSettingsSchema, { baseUrl }, { what: "OPENAI_BASE_URL", code: "invalid_settings" });
  return baseUrl || OPENAI_URL;
}
