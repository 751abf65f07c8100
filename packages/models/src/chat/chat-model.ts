import type { Json, JsonObject } from "@weir/core";

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  /** As the model wrote it. It may not be JSON. */
  readonly arguments: string;
}

export type ChatMessage =
  | { readonly role: "system" | "user"; readonly content: string }
  | {
      readonly role: "assistant";
      readonly content: string;
      readonly toolCalls?: readonly ToolCall[];
      /** The `providerState` of the answer that this message repeats. */
      readonly providerState?: Json;
    }
  | { readonly role: "tool"; readonly content: string; readonly toolCallId: string };

/** How much a model thinks before it answers. "none" is the least that the model allows. */
export const REASONING_EFFORTS = ["none", "low", "medium", "high"] as const;
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];

export interface ChatRequest {
  /**
   * System messages may stand anywhere. The tools and the first message, if it is a system message, are the prefix that
   * a provider is asked to cache, so put what changes between calls in later messages.
   */
  readonly messages: readonly ChatMessage[];
  /** A JSON Schema. The answer is validated against it, and repaired once. */
  readonly schema?: JsonObject;
  readonly tools?: readonly { readonly name: string; readonly description: string; readonly parameters: JsonObject }[];
  /** The longest visible answer, tool calls included. Room for a reasoning model's thinking is added to it. */
  readonly maxTokens?: number;
  /** Without it, a call with a small `maxTokens` asks for "none", and any other follows the model's setting. */
  readonly reasoning?: ReasoningEffort;
  readonly temperature?: number;
  /** The most that the call may use, for a model that has `leastCase`. The thinking and the answer are cut to fit. */
  readonly limit?: UsageLimit;
  /** Whose request it is. A cached answer is never shared between tenants. */
  readonly tenant?: string;
  readonly signal?: AbortSignal;
  onText?(chunk: string): void;
}

export interface ChatUsage {
  readonly tokens: number;
  /** Undefined where the model has no known price. */
  readonly costUsd: number | undefined;
}

export type UsageLimit = Partial<ChatUsage>;

export interface ChatAnswer {
  readonly text: string;
  /** The parsed answer, where a schema was given. */
  readonly value?: Json;
  readonly toolCalls: readonly ToolCall[];
  /** Opaque, such as signed thinking. A provider needs it back with the tool calls: see `assistantMessage`. */
  readonly providerState?: Json;
  /** The model that answered, which may be a fallback. */
  readonly model: string;
  /** Of every request that the answer took, repairs and fallbacks too. */
  readonly usage: ChatUsage;
  /** For traces: the kind of server that answered, and its own counts. Absent from a cached answer. */
  readonly served?: { readonly provider: string; readonly inputTokens: number; readonly outputTokens: number };
}

export interface ChatModel {
  readonly name: string;
  /** The groups whose restricted data it may be sent. Absent: none. */
  readonly audience?: readonly string[];
  /** The most that `chat` can use for this request. It is reserved from the budget first. */
  worstCase(request: ChatRequest): ChatUsage;
  /** For projections: the worst case without the room for thinking, most of which goes unused. */
  usualCase?(request: ChatRequest): ChatUsage;
  /** The smallest `limit` under which `chat` will try this request. A model that has it keeps within any `limit`. */
  leastCase?(request: ChatRequest): Promise<ChatUsage>;
  /** A `WeirError` that it throws may say in `details.tokens` and `details.costUsd` what the failed call used. */
  chat(request: ChatRequest): Promise<ChatAnswer>;
  close?(): Promise<void>;
}

/** The chat models of one process. */
export interface ChatModels {
  /** Their names, the default first. Empty where none is set up. */
  readonly names: readonly string[];
  /** A model by name, or the default. Throws `no_model`, saying how to add one. */
  get(name?: string): ChatModel;
  close(): Promise<void>;
}
