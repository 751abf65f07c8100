import type { Json } from "@weir/core";
import type { ChatRequest, ReasoningEffort, ToolCall } from "./chat-model.ts";

export interface TokenCounts {
  /** The whole prompt, cached parts included. */
  readonly input: number;
  /** The answer and the thinking before it. */
  readonly output: number;
  /** The part of `input` that was read from the provider's cache. */
  readonly cacheRead?: number;
  /** The part of `input` that was written to it. */
  readonly cacheWrite?: number;
}

export interface Completion {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  readonly providerState?: Json;
  /** Why it ended. "broken" means that the connection did, after the server had begun to answer. */
  readonly end: "stop" | "length" | "refused" | "broken" | "cancelled";
  /** What broke it, where that is known, with no secret in it. */
  readonly fault?: string;
  readonly tokens: TokenCounts;
  /** Whether `tokens` are the server's own counts, rather than estimates. */
  readonly counted?: boolean;
}

export interface CompletionRequest extends ChatRequest {
  /** The cap on all output: the answer and `thinkingTokens`. */
  readonly maxTokens: number;
  readonly thinkingTokens: number;
  /** False where the budget cannot cover the surcharge for writing the prompt to the provider's cache. */
  readonly cachePrompt: boolean;
}

/** "maybe" is a model that Weir does not know by name. */
export type Thinks = "yes" | "no" | "maybe";

/** One raw call to a model. It throws only if the model never began to answer, so that nothing is owed. */
export interface Provider {
  complete(request: CompletionRequest): Promise<Completion>;
  /** Whether thinking counts against the cap at this effort. Absent: it does not. */
  thinks?(effort: ReasoningEffort | undefined): Thinks;
  /** An upper bound on the prompt's tokens, from the model's own tokenizer and for free. Undefined where there is none. */
  countTokens?(request: CompletionRequest): Promise<number | undefined>;
  /** The most tokens of instructions that the server adds to a prompt that has tools or a schema. */
  readonly addedTokens?: number;
  /** Whether the prompt is written to a cache only where `cachePrompt` asks for it. */
  readonly cachesOnRequest?: boolean;
  close?(): Promise<void>;
}
