import type { ReasoningEffort } from "../chat/chat-model.ts";
import type { Provider, Thinks } from "../chat/provider.ts";
import type { Endpoint } from "./endpoint.ts";
import { claudeVersion, geminiVersion, gptVersion, isOpenAiReasoner } from "./model-families.ts";

/**
 * An upper bound on the system prompt tokens that Anthropic adds for tools and for a schema. It is also used for
 * Bedrock's other models.
 */
const ADDED_TOKENS = 1000;

/**
 * The facts about a model that determine a call's worst-case cost. They are known from the settings, before any
 * provider's code is loaded.
 */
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
  // An Azure deployment's name proves nothing, since it may keep the name when it is given another model.
  return provider !== "azure" && (gptVersion(model) ?? gemini) !== undefined ? "no" : "maybe";
}
