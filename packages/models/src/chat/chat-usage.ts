import { WeirError } from "@weir/core";
import type { ChatUsage } from "./chat-model.ts";
import type { Price } from "./model-settings.ts";
import type { TokenCounts } from "./provider.ts";

export const NO_USAGE: ChatUsage = Object.freeze({ tokens: 0, costUsd: 0 });

export function priced({ input, output }: TokenCounts, price: Price | undefined): ChatUsage {
  const costUsd = price && (input * price.inputPerMillionUsd + output * price.outputPerMillionUsd) / 1e6;
  return { tokens: input + output, costUsd };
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
