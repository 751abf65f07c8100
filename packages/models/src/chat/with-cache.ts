import { createHash } from "node:crypto";
import { canonicalJson } from "@weir/core";
import { LRUCache } from "lru-cache";
import type { ChatAnswer, ChatModel, ChatRequest } from "./chat-model.ts";
import { NO_USAGE } from "./chat-usage.ts";

const MAX_CACHED_ANSWERS = 2000;

/** Answers a tenant's repeated request from memory. One with a temperature above zero wants a fresh answer, and gets one. */
export function withCache(model: ChatModel, ttlMs: number): ChatModel {
  const cache = new LRUCache<string, ChatAnswer>({ max: MAX_CACHED_ANSWERS, ttl: ttlMs });
  return {
    ...model,
    async chat(request: ChatRequest): Promise<ChatAnswer> {
      const { tenant, messages, schema, tools, maxTokens, reasoning, temperature } = request;
      if (temperature) return model.chat(request);
      const asked = canonicalJson({ tenant, messages, schema, tools, maxTokens, reasoning, temperature });
      const key = createHash("sha256").update(asked).digest("base64");
      const hit = cache.get(key);
      if (hit) {
        if (hit.text) request.onText?.(hit.text);
        return { ...structuredClone(hit), usage: NO_USAGE, served: undefined };
      }
      const answer = await model.chat(request);
      cache.set(key, structuredClone(answer));
      return answer;
    },
  };
}
