import type { ReasoningEffort } from "../../chat/chat-model.ts";
import { claudeVersion } from "../model-families.ts";
import { claudeThinks } from "../model-traits.ts";
import type { ServerRequest } from "../server.ts";

const MIN_BUDGET_TOKENS = 1024;

export interface ClaudeThinking {
  readonly thinking?: { readonly type: "adaptive" } | { readonly type: "enabled"; readonly budgetTokens: number };
  readonly effort?: Exclude<ReasoningEffort, "none">;
  /** The output limit without the thinking budget, which the SDKs add to it. */
  readonly maxOutputTokens: number;
}

/**
 * Claude's thinking options: a token budget up to version 4.5, and an effort level after it. For "none", a model that
 * thinks by default gets a low effort, since some cannot stop thinking and others then write their tool calls as text.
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
