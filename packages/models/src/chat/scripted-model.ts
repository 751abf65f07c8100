import { type Json, WeirError } from "@weir/core";
import { costAt } from "../pricing/price-list.ts";
import type { ChatModel, ChatRequest, ToolCall } from "./chat-model.ts";
import { checkedModel } from "./checked-model.ts";
import { estimatePromptTokens, estimateTokens } from "./count-tokens.ts";
import type { Price } from "./model-settings.ts";
import type { Completion, CompletionRequest } from "./provider.ts";

/** A text, a value to write as JSON, tool calls, or an error to throw. */
export type ScriptedReply = string | { readonly value: Json } | { readonly toolCalls: readonly ToolCall[] } | Error;

export interface ScriptedModelOptions {
  /** One for each request in turn, or a function of the request. A repair is a request too. */
  readonly replies: readonly ScriptedReply[] | ((request: ChatRequest) => ScriptedReply | Promise<ScriptedReply>);
  readonly name?: string;
  readonly audience?: readonly string[];
  /** Free by default. */
  readonly price?: Price;
  readonly maxTokens?: number;
}

export interface ScriptedModel extends ChatModel {
  /** What it has been asked so far. */
  readonly requests: readonly ChatRequest[];
}

/**
 * A model for tests. Its replies are streamed, validated, repaired and priced like those of a real one.
 *
 * @example scriptedModel({ replies: ["Hello", { value: { city: "Oslo" } }] });
 */
export function scriptedModel(options: ScriptedModelOptions): ScriptedModel {
  const { replies, name = "scripted", maxTokens = 1024 } = options;
  const requests: ChatRequest[] = [];

  async function complete(request: CompletionRequest): Promise<Completion> {
    const turn = requests.push(request);
    const reply = typeof replies === "function" ? await replies(request) : replies[turn - 1];
    if (reply === undefined) throw new WeirError("script_ended", `The scripted model "${name}" has no reply ${turn}.`);
    if (reply instanceof Error) throw reply;
    const text = typeof reply === "string" ? reply : "value" in reply ? JSON.stringify(reply.value) : "";
    for (const word of text.split(/(?<=\s)/)) request.onText?.(word);
    return {
      text,
      toolCalls: typeof reply === "object" && "toolCalls" in reply ? reply.toolCalls : [],
      end: request.signal?.aborted ? "cancelled" : "stop",
      tokens: { input: estimatePromptTokens(request), output: Math.min(estimateTokens(text), request.maxTokens) },
    };
  }

  const costOf = costAt(options.price ?? { inputPerMillionUsd: 0, outputPerMillionUsd: 0 });
  return {
    ...checkedModel({ complete }, { name, provider: "scripted", listing: () => ({ costOf }), maxTokens }),
    // A script's replies have a fixed length, so they cannot be cut to fit a budget.
    leastCase: undefined,
    audience: options.audience,
    requests,
  };
}
