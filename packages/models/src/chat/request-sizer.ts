import { WeirError } from "@weir/core";
import type { Listing } from "../pricing/price-list.ts";
import type { ChatRequest, ChatUsage, ReasoningEffort } from "./chat-model.ts";
import { addUsage } from "./chat-usage.ts";
import { CountedPrompts, estimatePromptTokens, mostPromptTokens } from "./count-tokens.ts";
import type { Completion, CompletionRequest, Provider } from "./provider.ts";
import { MAX_PROBLEM_LENGTH, repairPrompt } from "./read-json-answer.ts";
import {
  affordableOutput,
  isWithin,
  leastOutput,
  type OutputSize,
  shrunk,
  totalOf,
  wantedSize,
  worstUsage,
} from "./size-request.ts";

export interface ModelFacts {
  readonly name: string;
  readonly provider: string;
  /** The price and the size of the context, where they are known. */
  listing(): Partial<Listing>;
  readonly maxTokens: number;
  readonly reasoning?: ReasoningEffort | undefined;
}

export interface SizedRequest {
  readonly request: CompletionRequest;
  readonly size: OutputSize;
  /** Whether the request's `limit` cut the size. */
  readonly isCutByBudget: boolean;
}

/** Bounds what a request to one model can use, and cuts its output to fit the context and the budget. */
export class RequestSizer {
  readonly #provider: Provider;
  readonly #facts: ModelFacts;
  readonly #counted = new CountedPrompts();
  /** The provider's counts, by a request's messages, so that the count before a reservation also serves the call. */
  readonly #counts = new WeakMap<ChatRequest["messages"], { request: ChatRequest; tokens: number | undefined }>();

  constructor(provider: Provider, facts: ModelFacts) {
    this.#provider = provider;
    this.#facts = facts;
  }

  /** Of the request and its repair. */
  worstCase(request: ChatRequest, thinking: "with thinking" | "without thinking" = "with thinking"): ChatUsage {
    const { costOf, contextSize = Number.POSITIVE_INFINITY } = this.#facts.listing();
    const size = wantedSize(request, this.#facts, this.#provider);
    const output = Math.min(thinking === "with thinking" ? totalOf(size) : size.answerTokens, contextSize);
    const input = this.#byBytes(request);
    const first = worstUsage(Math.min(input, contextSize), output, costOf);
    if (!request.schema) return first;
    const content = repairPrompt(" ".repeat(MAX_PROBLEM_LENGTH));
    const repair = input + output + mostPromptTokens({ messages: [{ role: "user", content }] });
    return addUsage(first, worstUsage(Math.min(repair, contextSize), output, costOf));
  }

  async leastCase(request: ChatRequest): Promise<ChatUsage> {
    const size = this.#inContext(request);
    const input = await this.#tightly(request, size);
    return worstUsage(input, leastOutput(size), this.#facts.listing().costOf, !this.#provider.cachesOnRequest);
  }

  /** Throws `context_exceeded` or `budget_exceeded` where no useful answer fits. */
  async fit(request: ChatRequest): Promise<SizedRequest> {
    const { limit } = request;
    const { costOf } = this.#facts.listing();
    const wanted = this.#inContext(request);
    if (!limit || isWithin(worstUsage(this.#byBytes(request), totalOf(wanted), costOf), limit))
      return { request: withSize(request, wanted, true), size: wanted, isCutByBudget: false };
    const input = await this.#tightly(request, wanted);
    for (const cached of this.#provider.cachesOnRequest ? [true, false] : [true]) {
      const output = affordableOutput(totalOf(wanted), (tokens) => worstUsage(input, tokens, costOf, cached), limit);
      if (output < leastOutput(wanted)) continue;
      const size = shrunk(wanted, output);
      return { request: withSize(request, size, cached), size, isCutByBudget: output < totalOf(wanted) };
    }
    const what = `What is left of the budget cannot cover a request to "${this.#facts.name}".`;
    throw new WeirError("budget_exceeded", `${what} Raise the limit to go on.`);
  }

  learn(request: ChatRequest, { counted, tokens }: Completion): void {
    if (counted) this.#counted.add(request, tokens.input);
  }

  #inContext(request: ChatRequest): OutputSize {
    const { contextSize = Number.POSITIVE_INFINITY } = this.#facts.listing();
    const tokens = estimatePromptTokens(request);
    if (tokens < contextSize) return shrunk(wantedSize(request, this.#facts, this.#provider), contextSize - tokens);
    const sizes = `The prompt has about ${tokens} tokens, and the context of "${this.#facts.name}" holds ${contextSize}.`;
    throw new WeirError("context_exceeded", `${sizes} Send less, or use a larger model.`);
  }

  #byBytes(request: ChatRequest): number {
    return mostPromptTokens(request) + this.#added(request);
  }

  #added({ tools, schema }: ChatRequest): number {
    return tools?.length || schema ? (this.#provider.addedTokens ?? 0) : 0;
  }

  /** The least of the upper bounds on the prompt's tokens. */
  async #tightly(request: ChatRequest, size: OutputSize): Promise<number> {
    let count = this.#counts.get(request.messages);
    if (!count || JSON.stringify(promptOf(count.request)) !== JSON.stringify(promptOf(request))) {
      const tokens = await this.#provider.countTokens?.(withSize(request, size, false));
      count = { request: structuredClone(promptOf(request)), tokens };
      this.#counts.set(request.messages, count);
    }
    const remembered = this.#counted.mostTokens(request) + this.#added(request);
    return Math.min(this.#byBytes(request), remembered, count.tokens ?? Number.POSITIVE_INFINITY);
  }
}

const promptOf = ({ messages, tools, schema }: ChatRequest): ChatRequest => ({ messages, tools, schema });

function withSize(request: ChatRequest, size: OutputSize, cachePrompt: boolean): CompletionRequest {
  const { thinkingTokens, reasoning } = size;
  return { ...request, maxTokens: totalOf(size), thinkingTokens, reasoning, cachePrompt };
}
