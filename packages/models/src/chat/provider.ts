import type { ChatRequest, ToolCall } from "./chat-model.ts";

export interface TokenCounts {
  readonly input: number;
  readonly output: number;
}

export interface Completion {
  readonly text: string;
  readonly toolCalls: readonly ToolCall[];
  /** Why it ended. "broken" means that the connection did, after the server had begun to answer. */
  readonly end: "stop" | "length" | "refused" | "broken" | "cancelled";
  /** What broke it, where that is known, with no secret in it. */
  readonly fault?: string;
  readonly tokens: TokenCounts;
}

export type CompletionRequest = ChatRequest & { readonly maxTokens: number };

/** One exchange with a model, unchecked. It throws only where the model never began, so that nothing is owed. */
export interface Provider {
  complete(request: CompletionRequest): Promise<Completion>;
  close?(): Promise<void>;
}
