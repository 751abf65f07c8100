import { basename } from "node:path";
import { didYouMean, parse, WeirError } from "@weir/core";
import type { ModelEnvironment } from "../providers/endpoint.ts";
import type { ChatModel, ChatModels } from "./chat-model.ts";
import { configuredModel } from "./configured-model.ts";
import { type ModelSettings, type ModelSettingsInput, ModelSettingsSchema } from "./model-settings.ts";
import { withCache } from "./with-cache.ts";
import { withFallbacks } from "./with-fallbacks.ts";

const DEFAULT_CACHE_TTL_MS = 60 * 60_000;
const HOW_TO_ADD =
  "Set WEIR_MODEL to PROVIDER/NAME (openai, anthropic, google, bedrock, azure or ollama) or to a .gguf file, or add one under models: in weir.yaml.";

export interface ChatModelsOptions extends ModelEnvironment {
  readonly settings: Readonly<Record<string, ModelSettingsInput>>;
  /** A name in `settings`, PROVIDER/NAME, a model at OPENAI_BASE_URL, or a .gguf file. Without it, the first of `settings`. */
  readonly defaultModel?: string;
  /** Ready-made models. They come first, and are closed with the rest. */
  readonly given?: readonly ChatModel[];
}

/**
 * @example
 * const models = createChatModels({ settings: { fast: { provider: "ollama", model: "qwen3" } }, env: process.env, secrets });
 * const { text } = await models.get().chat({ messages: [{ role: "user", content: "Hello" }] });
 */
export function createChatModels(options: ChatModelsOptions): ChatModels {
  const entries = orderedSettings(options);
  const plain = new Map((options.given ?? []).map((model) => [model.name, model]));
  for (const [name, settings] of entries)
    plain.set(name, { ...configuredModel(name, settings, options), audience: settings.audience });

  const models = new Map(plain);
  for (const [name, { fallbacks = [], cache }] of entries) {
    const where = `The model "${name}" has a fallback that does not exist. `;
    const chain = withFallbacks(
      find(plain, name),
      fallbacks.map((fallback) => find(plain, fallback, where)),
    );
    models.set(name, cache ? withCache(chain, cache === true ? DEFAULT_CACHE_TTL_MS : cache.ttlMs) : chain);
  }

  const names = [...models.keys()];
  return {
    names,
    get: (name = names[0]) => find(models, name),
    async close(): Promise<void> {
      await Promise.all([...plain.values()].map((model) => model.close?.()));
    },
  };
}

/** The settings by name, the default first, without those that a given model replaces. */
function orderedSettings({ settings, defaultModel, given = [] }: ChatModelsOptions): Map<string, ModelSettings> {
  const entries = new Map<string, ModelSettings>();
  if (defaultModel)
    entries.set(/\.gguf$/i.test(defaultModel) ? basename(defaultModel) : defaultModel, { model: defaultModel });
  for (const [name, entry] of Object.entries(settings)) {
    entries.set(name, parse(ModelSettingsSchema, entry, { what: `The model "${name}"`, code: "invalid_settings" }));
  }
  for (const { name } of given) entries.delete(name);
  return entries;
}

function find(models: ReadonlyMap<string, ChatModel>, name: string | undefined, where = ""): ChatModel {
  if (name === undefined) throw new WeirError("no_model", `No chat model is set up. ${HOW_TO_ADD}`);
  const model = models.get(name);
  if (model) return model;
  throw new WeirError(
    "no_model",
    `${where}No chat model is named "${name}".${didYouMean(name, models.keys())} ${HOW_TO_ADD}`,
  );
}
