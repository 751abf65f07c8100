import { costAt } from "../pricing/price-list.ts";
import { FREE, priceOf } from "../pricing/price-of.ts";
import { adaptingProvider } from "../providers/adapting-provider.ts";
import { endpointOf, type ModelEnvironment } from "../providers/endpoint.ts";
import { ggufProvider } from "../providers/gguf-provider.ts";
import { createPacer } from "../providers/pacer.ts";
import { withPromptedTools } from "../providers/prompted-tools.ts";
import { serverOf } from "../providers/server-of.ts";
import type { ChatModel } from "./chat-model.ts";
import { checkedModel } from "./checked-model.ts";
import type { ModelSettings } from "./model-settings.ts";
import type { Completion, Provider } from "./provider.ts";

const DEFAULTS = { maxTokens: 4096, ggufMaxTokens: 1024 };

/** One entry of the settings as a model, without its fallbacks and cache. Nothing is loaded or called yet. */
export function configuredModel(name: string, settings: ModelSettings, environment: ModelEnvironment): ChatModel {
  const { provider, model = name, contextSize, price, reasoning } = settings;
  if (provider === "gguf" || (provider === undefined && /\.gguf$/i.test(model))) {
    const threads = settings.threads ?? (Number.parseInt(environment.env.WEIR_MODEL_THREADS ?? "", 10) || undefined);
    return checkedModel(withPromptedTools(ggufProvider({ name, path: model, contextSize, threads })), {
      name,
      provider: "gguf",
      listing: () => ({ costOf: price ? costAt(price) : FREE, contextSize }),
      maxTokens: settings.maxTokens ?? DEFAULTS.ggufMaxTokens,
      reasoning,
    });
  }
  const endpoint = endpointOf(name, { ...settings, provider, model }, environment);
  const listed = priceOf(endpoint, price);
  const server = adaptingProvider(serverOf(endpoint, reasoning !== undefined));
  const paced = createPacer(name, settings);
  const complete: Provider["complete"] = (request) => paced(request.signal, () => server.complete(request), healthOf);
  return checkedModel(
    { ...server, complete },
    {
      name,
      provider: endpoint.provider,
      listing: () => ({ ...listed(), ...(contextSize && { contextSize }) }),
      maxTokens: settings.maxTokens ?? DEFAULTS.maxTokens,
      reasoning,
    },
  );
}

function healthOf({ end }: Completion): "up" | "down" | undefined {
  return end === "cancelled" ? undefined : end === "broken" ? "down" : "up";
}
