import { createHash } from "node:crypto";
import { canonicalJson } from "@weir/core";
import type { ChatAnswer, ChatModel, ChatRequest } from "./chat-model.ts";
import { NO_USAGE } from "./chat-usage.ts";

const MAX_CACHED_ANSWERS = 2000;

/** Answers a tenant's repeated request from memory. One with a temperature above zero wants a fresh answer, and gets one. */
export function withCache(model: ChatModel, ttlMs: number): ChatModel {
  const cache = new Map<string, { readonly answer: ChatAnswer; readonly expiresAt: number }>();
  return {
    ...model,
    async chat(request: ChatRequest): Promise<ChatAnswer> {
      const { tenant, messages, schema, tools, maxTokens, reasoning, temperature } = request;
      if (temperature) return model.chat(request);
      const asked = canonicalJson({ tenant, messages, schema, tools, maxTokens, reasoning, temperature });
      const key = createHash("sha256").update(asked).digest("base64");
      const hit = cache.get(key);
      cache.delete(key);
      if (hit && hit.expiresAt > Date.now()) {
        cache.set(key, hit);
        if (hit.answer.text) request.onText?.(hit.answer.text);
        return { ...structuredClone(hit.answer), usage: NO_USAGE, served: undefined };
      }
      const answer = await model.chat(request);
      cache.set(key, { answer: structuredClone(answer), expiresAt: Date.now() + ttlMs });
      const [leastRecent = key] = cache.keys();
      if (cache.size > MAX_CACHED_ANSWERS) cache.delete(leastRecent);
      return answer;
    },
  };
}
