import type { LanguageModelV3FinishReason, LanguageModelV3StreamPart, LanguageModelV3Usage } from "@ai-sdk/provider";
import { z } from "zod";
import type { ToolCall } from "../../chat/chat-model.ts";
import { estimatePromptTokens, estimateTokens } from "../../chat/count-tokens.ts";
import type { Completion, CompletionRequest } from "../../chat/provider.ts";
import { providerState } from "../../chat/provider-state.ts";
import type { AnswerBuilder } from "../exchange.ts";

/** An answer's parts in order, with the signatures that the provider put on them. */
export const AnswerPartsSchema = z.array(
  z.object({
    type: z.enum(["reasoning", "text", "tool-call"]),
    id: z.string(),
    text: z.string(),
    metadata: z.record(z.string(), z.unknown()).optional(),
  }),
);
type Part = z.infer<typeof AnswerPartsSchema>[number];

const ENDS: Readonly<Partial<Record<LanguageModelV3FinishReason["unified"], Completion["end"]>>> = {
  stop: "stop",
  "tool-calls": "stop",
  length: "length",
  "content-filter": "refused",
};
/** Bedrock's finish reasons that the SDK reports as "other". */
const RAW_ENDS: Readonly<Record<string, Completion["end"]>> = {
  model_context_window_exceeded: "length",
  refusal: "refused",
};

/** Puts together the parts that the AI SDK streams. */
export class SdkAnswerBuilder implements AnswerBuilder {
  readonly #model: string;
  readonly #parts = new Map<string, Part>();
  readonly #calls: ToolCall[] = [];
  /** The length of the arguments so far, of calls that may never be finished. */
  #argumentsLength = 0;
  #reason: LanguageModelV3FinishReason | undefined;
  #usage: LanguageModelV3Usage | undefined;

  constructor(model: string) {
    this.#model = model;
  }

  /** Gives the text that the part adds. */
  add(part: LanguageModelV3StreamPart): string {
    switch (part.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
        return this.#extend("text", part.id, "delta" in part ? part.delta : "", part.providerMetadata);
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        this.#extend("reasoning", part.id, "delta" in part ? part.delta : "", part.providerMetadata);
        break;
      case "tool-input-delta":
        this.#argumentsLength += part.delta.length;
        break;
      case "tool-call":
        this.#calls.push({ id: part.toolCallId, name: part.toolName, arguments: part.input || "{}" });
        this.#extend("tool-call", part.toolCallId, "", part.providerMetadata);
        break;
      case "finish":
        this.#reason = part.finishReason;
        this.#usage = part.usage;
    }
    return "";
  }

  get begun(): boolean {
    return this.#parts.size > 0 || this.#argumentsLength > 0 || this.#reason?.raw !== undefined;
  }

  build(otherwise: Completion["end"], request: CompletionRequest): Completion {
    const parts = [...this.#parts.values()];
    const { inputTokens, outputTokens } = this.#usage ?? {};
    const { unified = "other", raw } = this.#reason ?? {};
    const end = ENDS[unified] ?? RAW_ENDS[raw ?? ""];
    const written = estimateTokens(parts.map(({ text }) => text).join("")) + Math.ceil(this.#argumentsLength / 4);
    const tokens = {
      input: inputTokens?.total ?? estimatePromptTokens(request),
      output: outputTokens?.total ?? written,
      cacheRead: inputTokens?.cacheRead,
      cacheWrite: inputTokens?.cacheWrite,
    };
    const isSigned = this.#calls.length > 0 && parts.some(({ metadata }) => metadata);
    return {
      text: parts.map(({ type, text }) => (type === "text" ? text : "")).join(""),
      toolCalls: this.#calls,
      ...(isSigned && { providerState: providerState(this.#model, tokens.output, JSON.parse(JSON.stringify(parts))) }),
      end: end ?? otherwise,
      fault: end ? undefined : raw,
      tokens,
      counted: inputTokens?.total !== undefined,
    };
  }

  #extend(type: Part["type"], id: string, text: string, metadata: Part["metadata"]): string {
    const key = `${type} ${id}`;
    const known = this.#parts.get(key);
    this.#parts.set(key, { type, id, text: (known?.text ?? "") + text, metadata: metadata ?? known?.metadata });
    return text;
  }
}
