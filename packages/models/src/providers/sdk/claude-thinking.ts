import type { ReasoningEffort } from "../../chat/chat-model.ts";
import { claudeVersion } from "../model-families.ts";
import { claudeThinks } from "../model-traits.ts";
import type { ServerRequest } from "../server.ts";

const MIN_BUDGET_TOKENS = 1024;

export interface ClaudeThinking {
  readonly thinking?: { readonly type: "adaptive" } | { readonly type: "enabled"; readonly budgetTokens: number };
  readonly effort?: Exclude<ReasoningEffort, "none">;
  /** The SDKs add a thinking budget to this. */
  readonly maxOutputTokens: number;
}

/**
 * Up to version 4.5 thinking has a budget, and later an effort. A model that thinks by default gets a low effort for
 * "none", since some cannot stop, and others then write their tool calls as text.
 *
 * @see https://platform.claude.com/docs/en/build-with-claude/thinking-troubleshooting
 */
export function claudeThinking(model: string, { reasoning, maxTokens, thinkingTokens }: ServerRequest): ClaudeThinking {
  const plain = { maxOutputTokens: maxTokens };
  if (reasoning === undefined || claudeThinks(model, reasoning) !== "yes") return plain;
  if ((claudeVersion(model) as number) >= 4.6)
    return { ...plain, thinking: { type: "adaptive" }, effort: reasoning === "none" ? "low" : reasoning };
  if (thinkingTokens < MIN_BUDGET_TOKENS) return plain;
  return { thinking: { type: "enabled", budgetTokens: thinkingTokens }, maxOutputTokens: maxTokens - thinkingTokens };
}
