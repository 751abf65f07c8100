import { onFirstUse } from "@weir/core";
import { costAt } from "../pricing/price-list.ts";
import { FREE, priceOf } from "../pricing/price-of.ts";
import { endpointOf, type ModelEnvironment } from "../providers/endpoint.ts";
import { traitsOf } from "../providers/model-traits.ts";
import type { ChatModel } from "./chat-model.ts";
import { checkedModel } from "./checked-model.ts";
import type { ModelSettings } from "./model-settings.ts";
import type { Provider } from "./provider.ts";

const DEFAULT_MAX_TOKENS = { server: 4096, gguf: 1024 };

/** One entry of the settings as a model, without its fallbacks and cache. Nothing is loaded or called yet. */
export function configuredModel(name: string, settings: ModelSettings, environment: ModelEnvironment): ChatModel {
  const { provider, model = name, contextSize, price, reasoning } = settings;
  if (provider === "gguf" || (provider === undefined && /\.gguf$/i.test(model))) {
    const threads = settings.threads ?? (Number.parseInt(environment.env.WEIR_MODEL_THREADS ?? "", 10) || undefined);
    const file = lazyProvider(async () =>
      (await import("../providers/gguf-provider.ts")).ggufProvider({ name, path: model, contextSize, threads }),
    );
    const listing = () => ({ costOf: price ? costAt(price) : FREE, contextSize });
    const maxTokens = settings.maxTokens ?? DEFAULT_MAX_TOKENS.gguf;
    return checkedModel({ ...file, thinks: () => "maybe" }, { name, provider: "gguf", listing, maxTokens, reasoning });
  }
  const endpoint = endpointOf(name, { ...settings, provider, model }, environment);
  const traits = traitsOf(endpoint, reasoning !== undefined);
  const server = lazyProvider(async () =>
    (await import("../providers/server-provider.ts")).serverProvider(name, settings, endpoint, traits),
  );
  const listed = priceOf(endpoint, price);
  const listing = () => ({ ...listed(), ...(contextSize && { contextSize }) });
  const maxTokens = settings.maxTokens ?? DEFAULT_MAX_TOKENS.server;
  return checkedModel({ ...server, ...traits }, { name, provider: endpoint.provider, listing, maxTokens, reasoning });
}

/** Loads a provider's code on first use. */
function lazyProvider(load: () => Promise<Provider>): Provider {
  const { get, ifUsed } = onFirstUse(load);
  return {
    complete: async (request) => (await get()).complete(request),
    countTokens: async (request) => (await get()).countTokens?.(request),
    close: async () => (await ifUsed())?.close?.(),
  };
}
