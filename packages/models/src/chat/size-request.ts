import type { CostOf } from "../pricing/price-list.ts";
import type { ChatRequest, ChatUsage, ReasoningEffort, UsageLimit } from "./chat-model.ts";
import { priced } from "./chat-usage.ts";
import type { Provider, Thinks } from "./provider.ts";

/** A call whose answer is capped at this or less is a small job, and asks for the least thinking. */
const SMALL_JOB_TOKENS = 512;
/** The tokens allowed for thinking at each effort. Some models always think, so "none" has an allowance too. */
const THINKING_TOKENS: Readonly<Record<ReasoningEffort, number>> = {
  none: 4096,
  low: 4096,
  medium: 16384,
  high: 32768,
};
/** With less room than this, a model is asked not to think. It is also the least that Claude takes. */
const MIN_THINKING_TOKENS = 1024;
/** A budget that leaves less than this for the answer refuses the call. */
const MIN_ANSWER_TOKENS = 256;

/** How much a model may write for one request. */
export interface OutputSize {
  readonly answerTokens: number;
  readonly thinkingTokens: number;
  readonly reasoning: ReasoningEffort | undefined;
  readonly thinks: Thinks;
}

/** The size that a request asks for, given the model's defaults. */
export function wantedSize(
  request: ChatRequest,
  defaults: { readonly maxTokens: number; readonly reasoning?: ReasoningEffort | undefined },
  provider: Pick<Provider, "thinks">,
): OutputSize {
  const isSmall = request.maxTokens !== undefined && request.maxTokens <= SMALL_JOB_TOKENS;
  const reasoning = request.reasoning ?? (isSmall ? "none" : defaults.reasoning);
  const thinks = provider.thinks?.(reasoning) ?? "no";
  const thinkingTokens = thinks === "no" ? 0 : THINKING_TOKENS[reasoning ?? "medium"];
  return { answerTokens: request.maxTokens ?? defaults.maxTokens, thinkingTokens, reasoning, thinks };
}

export const totalOf = (size: OutputSize): number => size.answerTokens + size.thinkingTokens;

/** The least output that is worth asking for. */
export const leastOutput = (size: OutputSize): number => Math.min(size.answerTokens, MIN_ANSWER_TOKENS);

/** Cuts the output size to `most` tokens. Thinking is cut first, and the effort is lowered to match. */
export function shrunk(size: OutputSize, most: number): OutputSize {
  if (totalOf(size) <= most) return size;
  const answerTokens = Math.min(size.answerTokens, most);
  const thinkingTokens = most - answerTokens;
  const keepsEffort = size.thinks === "no" || size.reasoning === "none" || thinkingTokens * 2 >= size.thinkingTokens;
  const lower = thinkingTokens < MIN_THINKING_TOKENS ? "none" : "low";
  return { ...size, answerTokens, thinkingTokens, reasoning: keepsEffort ? size.reasoning : lower };
}

/** The most that a request can use. A prompt that is written to a cache can cost more than one that is not. */
export function worstUsage(input: number, output: number, costOf: CostOf | undefined, cached = true): ChatUsage {
  const plain = priced({ input, output }, costOf);
  const written = cached ? priced({ input, output, cacheWrite: input }, costOf) : plain;
  return (written.costUsd ?? 0) > (plain.costUsd ?? 0) ? written : plain;
}

export function isWithin({ tokens, costUsd = 0 }: ChatUsage, limit: UsageLimit): boolean {
  return tokens <= (limit.tokens ?? tokens) && costUsd <= (limit.costUsd ?? costUsd);
}

/** The largest output, up to `wanted`, whose worst case is within the limit. It is 0 where there is none. */
export function affordableOutput(wanted: number, worstOf: (output: number) => ChatUsage, limit: UsageLimit): number {
  let [low, high] = [0, wanted];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (isWithin(worstOf(middle), limit)) low = middle;
    else high = middle - 1;
  }
  return low;
}
