import { createHash } from "node:crypto";
import type { ChatRequest } from "./chat-model.ts";
import { stateTokens } from "./provider-state.ts";

const BYTES_PER_TOKEN = 4;
/** More than a chat template adds around one message or tool, and around a whole prompt. */
const TEMPLATE_TOKENS = { perPart: 16, perPrompt: 64 };
const MAX_REMEMBERED_PROMPTS = 32;

/** A usual count, for servers that report none, and for the check of the context size. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function estimatePromptTokens(request: ChatRequest): number {
  return promptParts({ ...request, schema: undefined }).reduce((sum, part) => sum + estimateTokens(part) + 4, 0);
}

/** An upper bound on a prompt's tokens. Counting bytes holds for every tokenizer, since no token is shorter than one. */
export function mostPromptTokens(request: ChatRequest, count: (text: string) => number = Buffer.byteLength): number {
  return mostTokens(request, promptParts(request), count);
}

/** Remembers the server's token counts of recent prompts, to bound a new prompt that shares parts with one. */
export class CountedPrompts {
  readonly #recent: { readonly parts: readonly string[]; readonly tokens: number }[] = [];

  add(request: ChatRequest, tokens: number): void {
    this.#recent.push({ parts: promptParts(request).map(digest), tokens });
    if (this.#recent.length > MAX_REMEMBERED_PROMPTS) this.#recent.shift();
  }

  /** An upper bound: the count of the nearest prompt, plus the bytes of what is new. */
  mostTokens(request: ChatRequest): number {
    const parts = promptParts(request).map((text) => ({ text, id: digest(text) }));
    const bounds = this.#recent.map((known) => {
      // Each known part covers one occurrence, since a prompt may repeat a message.
      const unused = new Set(known.parts);
      const added = parts.filter(({ id }) => !unused.delete(id)).map(({ text }) => text);
      return known.tokens + mostTokens(request, added, Buffer.byteLength);
    });
    return Math.min(...bounds);
  }
}

function mostTokens({ messages }: ChatRequest, parts: readonly string[], count: (text: string) => number): number {
  const { perPart, perPrompt } = TEMPLATE_TOKENS;
  const thinking = messages.reduce((sum, message) => sum + stateTokens(message), 0);
  return parts.reduce((sum, part) => sum + count(part) + perPart, perPrompt + thinking);
}

function promptParts({ messages, tools = [], schema }: ChatRequest): string[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.toolCalls) || []);
  const structured = [...calls, ...tools, ...(schema ? [schema] : [])];
  return [...messages.map(({ content }) => content), ...structured.map((part) => JSON.stringify(part))];
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64");
}
