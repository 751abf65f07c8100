import { WeirError } from "@weir/core";
import type { CostOf } from "../pricing/price-list.ts";
import type { ChatModel, ChatRequest, ChatUsage, UsageLimit } from "./chat-model.ts";
import type { TokenCounts } from "./provider.ts";

export const NO_USAGE: ChatUsage = Object.freeze({ tokens: 0, costUsd: 0 });

export function priced(tokens: TokenCounts, costOf: CostOf | undefined): ChatUsage {
  return { tokens: tokens.input + tokens.output, costUsd: costOf?.(tokens) };
}

/** The usage that a cost projection assumes for a call. */
export function usualUsage(model: ChatModel, request: ChatRequest): ChatUsage {
  return model.usualCase?.(request) ?? model.worstCase(request);
}

/** What is left of a limit. */
export function remainingLimit(limit: UsageLimit | undefined, used: ChatUsage): UsageLimit | undefined {
  if (!limit) return undefined;
  const { tokens, costUsd } = limit;
  return {
    tokens: tokens === undefined ? undefined : tokens - used.tokens,
    costUsd: costUsd === undefined ? undefined : costUsd - (used.costUsd ?? 0),
  };
}

export function addUsage(a: ChatUsage, b: ChatUsage): ChatUsage {
  const costUsd = a.costUsd === undefined || b.costUsd === undefined ? undefined : a.costUsd + b.costUsd;
  return { tokens: a.tokens + b.tokens, costUsd };
}

/** The error, saying what the failed call used. */
export function withUsage({ code, message, retryable, details }: WeirError, { tokens, costUsd }: ChatUsage): WeirError {
  const { costUsd: _replaced, ...rest } = details ?? {};
  return new WeirError(code, message, {
    retryable,
    details: { ...rest, tokens, ...(costUsd !== undefined && { costUsd }) },
  });
}

export function usageOfFailure({ details: { tokens, costUsd } = {} }: WeirError): ChatUsage {
  if (typeof tokens !== "number") return NO_USAGE;
  return { tokens, costUsd: typeof costUsd === "number" ? costUsd : undefined };
}
