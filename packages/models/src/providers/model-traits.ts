import type { ReasoningEffort } from "../chat/chat-model.ts";
import type { Provider, Thinks } from "../chat/provider.ts";
import type { Endpoint } from "./endpoint.ts";
import { claudeVersion, geminiVersion, gptVersion, isOpenAiReasoner } from "./model-families.ts";

/** More than the system prompts that Anthropic adds for tools and for a schema. Bedrock's other models get as much. */
const ADDED_TOKENS = 1000;

/** What a worst case depends on. It is known from the settings, before any provider's code is loaded. */
export type ModelTraits = Required<Pick<Provider, "thinks" | "addedTokens" | "cachesOnRequest">>;

/** `isReasoner` says that the settings give the model a reasoning effort. */
export function traitsOf(endpoint: Endpoint, isReasoner: boolean): ModelTraits {
  const { provider, model } = endpoint;
  const claude = claudeVersion(model);
  if (provider === "anthropic" || provider === "bedrock") {
    const cachesOnRequest = provider === "anthropic" || (claude ?? 0) >= 3.7 || model.includes("amazon.nova");
    return { thinks: (effort) => claudeThinks(model, effort), addedTokens: ADDED_TOKENS, cachesOnRequest };
  }
  const thinks = isReasoner ? "yes" : thinksByName(endpoint);
  return { thinks: () => thinks, addedTokens: claude === undefined ? 0 : ADDED_TOKENS, cachesOnRequest: false };
}

/** From version 5 on, Claude thinks unless told not to. From 3.7 on, it thinks when asked. */
export function claudeThinks(model: string, effort: ReasoningEffort | undefined): Thinks {
  const version = claudeVersion(model);
  if (version === undefined) return "maybe";
  return version >= 5 || (version >= 3.7 && effort !== undefined && effort !== "none") ? "yes" : "no";
}

function thinksByName({ model, provider }: Endpoint): Thinks {
  const gemini = geminiVersion(model);
  if (isOpenAiReasoner(model) || model.includes("gpt-oss") || (gemini ?? 0) >= 2.5) return "yes";
  // An Azure deployment may keep its name when it is given another model.
  return provider !== "azure" && (gptVersion(model) ?? gemini) !== undefined ? "no" : "maybe";
}
