import type { ModelSettings } from "../chat/model-settings.ts";
import type { Completion, Provider } from "../chat/provider.ts";
import { adaptingProvider } from "./adapting-provider.ts";
import type { Endpoint } from "./endpoint.ts";
import type { ModelTraits } from "./model-traits.ts";
import { withOllamaContext } from "./openai/ollama-context.ts";
import { openAiServer } from "./openai/openai-server.ts";
import { createPacer } from "./pacer.ts";
import { anthropicDialect } from "./sdk/anthropic.ts";
import { bedrockDialect } from "./sdk/bedrock.ts";
import { googleDialect } from "./sdk/google.ts";
import { sdkServer } from "./sdk/sdk-server.ts";
import type { Server } from "./server.ts";

const OLLAMA_PORT = "11434";

/** A model behind an HTTP API, with its requests adapted, paced and retried. */
export function serverProvider(
  name: string,
  settings: ModelSettings,
  endpoint: Endpoint,
  traits: ModelTraits,
): Provider {
  const { complete, countTokens } = adaptingProvider(serverOf(endpoint, traits));
  const paced = createPacer(name, settings);
  return { countTokens, complete: (request) => paced(request.signal, () => complete(request), healthOf) };
}

function healthOf({ end }: Completion): "up" | "down" | undefined {
  return end === "cancelled" ? undefined : end === "broken" ? "down" : "up";
}

function serverOf(endpoint: Endpoint, traits: ModelTraits): Server {
  switch (endpoint.provider) {
    case "anthropic":
      return sdkServer(endpoint, traits, anthropicDialect(endpoint));
    case "google":
      return sdkServer(endpoint, traits, googleDialect(endpoint));
    case "bedrock":
      return sdkServer(endpoint, traits, bedrockDialect(endpoint));
    default: {
      const server = openAiServer(endpoint, traits);
      const isOllama = endpoint.provider === "ollama" || new URL(endpoint.baseUrl).port === OLLAMA_PORT;
      return isOllama ? withOllamaContext(server) : server;
    }
  }
}
