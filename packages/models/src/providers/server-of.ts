import type { Endpoint } from "./endpoint.ts";
import { withOllamaContext } from "./openai/ollama-context.ts";
import { openAiServer } from "./openai/openai-server.ts";
import { anthropicDialect } from "./sdk/anthropic.ts";
import { bedrockDialect } from "./sdk/bedrock.ts";
import { googleDialect } from "./sdk/google.ts";
import { sdkServer } from "./sdk/sdk-server.ts";
import type { Server } from "./server.ts";

const OLLAMA_PORT = "11434";

/** `isReasoner` says that the settings give the model a reasoning effort. */
export function serverOf(endpoint: Endpoint, isReasoner: boolean): Server {
  switch (endpoint.provider) {
    case "anthropic":
      return sdkServer(endpoint, anthropicDialect(endpoint));
    case "google":
      return sdkServer(endpoint, googleDialect(endpoint));
    case "bedrock":
      return sdkServer(endpoint, bedrockDialect(endpoint));
    default: {
      const server = openAiServer(endpoint, isReasoner);
      const isOllama = endpoint.provider === "ollama" || new URL(endpoint.baseUrl).port === OLLAMA_PORT;
      return isOllama ? withOllamaContext(server) : server;
    }
  }
}
