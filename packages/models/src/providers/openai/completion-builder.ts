import { z } from "zod";
import type { ToolCall } from "../../chat/chat-model.ts";
import { estimatePromptTokens, estimateTokens } from "../../chat/count-tokens.ts";
import type { Completion, CompletionRequest, TokenCounts } from "../../chat/provider.ts";
import { providerState } from "../../chat/provider-state.ts";
import type { AnswerBuilder } from "../exchange.ts";

/**
 * The reasoning state that servers want sent back with their tool calls: signatures for Gemini, thinking for DeepSeek
 * and OpenRouter.
 */
export const ReasoningStateSchema = z.object({
  extras: z.array(z.object({ id: z.string(), content: z.json() })).optional(),
  reasoning_content: z.string().optional(),
  reasoning_details: z.array(z.json()).optional(),
});
type ReasoningState = z.infer<typeof ReasoningStateSchema>;

const ToolCallPartSchema = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.json().optional(),
});
type ToolCallPart = z.infer<typeof ToolCallPartSchema>;

const DeltaSchema = z.object({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  reasoning_content: z.string().nullish(),
  reasoning: z.string().nullish().catch(undefined),
  reasoning_details: z.array(z.json()).nullish(),
  tool_calls: z.array(ToolCallPartSchema).nullish(),
});

const count = z.int().nonnegative().nullish();
const UsageSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: count }).nullish(),
});

/** A chunk of a stream, or a whole answer. Servers leave out any of these. */
const ChunkSchema = z.object({
  choices: z
    .array(
      z.object({ delta: DeltaSchema.nullish(), message: DeltaSchema.nullish(), finish_reason: z.string().nullish() }),
    )
    .nullish(),
  usage: UsageSchema.nullish(),
  error: z.unknown().optional(),
});

interface OpenToolCall {
  readonly index: number | undefined;
  id: string;
  name: string;
  arguments: string;
  extra?: ToolCallPart["extra_content"];
}

/** Puts together the chunks of OpenAI's chat protocol, as its many servers really send them. */
export class CompletionBuilder implements AnswerBuilder {
  readonly #model: string;
  #text = "";
  #thinking = "";
  readonly #state: ReasoningState = {};
  #end: Completion["end"] | undefined;
  #usage: z.infer<typeof ChunkSchema>["usage"];
  readonly #calls: OpenToolCall[] = [];

  constructor(model: string) {
    this.#model = model;
  }

  /** Gives the text that the chunk adds. Throws on a chunk that reports an error, or is of another protocol. */
  add(data: unknown): string {
    const { choices, usage, error } = ChunkSchema.parse(data);
    if (error) throw new Error(JSON.stringify(error));
    this.#usage = usage ?? this.#usage;
    const [choice] = choices ?? [];
    const delta = choice?.delta ?? choice?.message;
    for (const part of delta?.tool_calls ?? []) this.#addToolCall(part);
    if (delta?.refusal || choice?.finish_reason === "content_filter") this.#end = "refused";
    if (choice?.finish_reason) this.#end ??= choice.finish_reason === "length" ? "length" : "stop";
    this.#thinking += delta?.reasoning_content ?? delta?.reasoning ?? "";
    if (delta?.reasoning_content) this.#state.reasoning_content = this.#thinking;
    for (const detail of delta?.reasoning_details ?? []) {
      this.#state.reasoning_details ??= [];
      this.#state.reasoning_details.push(detail);
    }
    this.#text += delta?.content ?? delta?.refusal ?? "";
    return delta?.content ?? "";
  }

  get begun(): boolean {
    return this.#text !== "" || this.#calls.length > 0 || this.#thinking !== "" || this.#end !== undefined;
  }

  /** Whether the server showed or counted any thinking. */
  get hasThought(): boolean {
    return this.#thinking !== "" || this.#uncounted > 0 || !!this.#usage?.completion_tokens_details?.reasoning_tokens;
  }

  build(otherwise: Completion["end"], request: CompletionRequest): Completion {
    const toolCalls = this.#calls.map(
      (call, at): ToolCall => ({ id: call.id || `call_${at}`, name: call.name, arguments: call.arguments || "{}" }),
    );
    const tokens = this.#tokens(request);
    const extras = toolCalls.flatMap(({ id }, at) => {
      const content = this.#calls[at]?.extra;
      return content ? { id, content } : [];
    });
    const state = { ...this.#state, ...(extras.length > 0 && { extras }) };
    const hasState = toolCalls.length > 0 && Object.keys(state).length > 0;
    return {
      text: this.#text,
      toolCalls,
      ...(hasState && { providerState: providerState(this.#model, tokens.output, state) }),
      end: this.#end ?? otherwise,
      tokens,
      counted: !!this.#usage?.prompt_tokens,
    };
  }

  /** The thinking tokens that appear only in `total_tokens`, as Gemini and xAI report them. */
  get #uncounted(): number {
    const { total_tokens: total, prompt_tokens: input, completion_tokens: output } = this.#usage ?? {};
    return total && input ? Math.max(0, total - input - (output ?? 0)) : 0;
  }

  #tokens(request: CompletionRequest): TokenCounts {
    const { prompt_tokens: counted, completion_tokens: written, prompt_tokens_details: cached } = this.#usage ?? {};
    const input = counted ?? estimatePromptTokens(request);
    const calls = this.#calls.map((call) => call.name + call.arguments).join("");
    const estimate = this.#uncounted > 0 ? 0 : estimateTokens(this.#thinking + this.#text + calls);
    const cacheRead = Math.min(cached?.cached_tokens ?? 0, input);
    const cacheWrite = Math.min(cached?.cache_write_tokens ?? 0, input - cacheRead);
    return { input, output: (written ?? estimate) + this.#uncounted, cacheRead, cacheWrite };
  }

  #addToolCall(part: ToolCallPart): void {
    let call = this.#continuedBy(part);
    if (!call) {
      call = { index: part.index ?? undefined, id: "", name: "", arguments: "" };
      this.#calls.push(call);
    }
    const written = part.function?.arguments ?? "";
    call.id ||= part.id ?? "";
    call.extra ??= part.extra_content;
    call.name ||= part.function?.name ?? "";
    call.arguments += typeof written === "string" ? written : JSON.stringify(written);
  }

  /**
   * The open tool call that a chunk continues. It matches by id first, since some servers send no index, or index 0 for
   * every call.
   */
  #continuedBy({ id, index, function: called }: ToolCallPart): OpenToolCall | undefined {
    if (id) return this.#calls.find((call) => call.id === id && call.index === (index ?? call.index));
    if (typeof index === "number") return this.#calls.findLast((call) => call.index === index);
    return called?.name ? undefined : this.#calls.at(-1);
  }
}
