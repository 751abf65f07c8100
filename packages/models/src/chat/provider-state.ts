import { isJsonObject, type Json, type JsonObject } from "@weir/core";
import type { ChatMessage } from "./chat-model.ts";

/**
 * Wraps what one model needs back with its tool calls. `tokens` is the most that it adds to a later prompt: its size in
 * bytes does not tell, since a short signature can stand for long thinking.
 */
export function providerState(model: string, tokens: number, data: Json): JsonObject {
  return { model, tokens, data };
}

function stateOf(message: ChatMessage): JsonObject | undefined {
  return message.role === "assistant" && isJsonObject(message.providerState) ? message.providerState : undefined;
}

/** Undefined where another model wrote the message, as a fallback may have. */
export function stateData(message: ChatMessage, model: string): Json | undefined {
  const state = stateOf(message);
  return state?.model === model ? state.data : undefined;
}

export function stateTokens(message: ChatMessage): number {
  const tokens = stateOf(message)?.tokens;
  return typeof tokens === "number" ? tokens : 0;
}
