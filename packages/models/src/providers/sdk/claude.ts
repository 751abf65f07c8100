import type { ReasoningEffort } from "../../chat/chat-model.ts";
import type { Thinks } from "../../chat/provider.ts";
import { claudeVersion } from "../model-families.ts";
import type { ServerRequest } from "../server.ts";

/** More than the system prompts that Anthropic adds for tools and for a schema. */
export const CLAUDE_ADDED_TOKENS = 1000;
const MIN_BUDGET_TOKENS = 1024;

export interface ClaudeThinking {
  readonly thinking?: { readonly type: "adaptive" } | { readonly type: "enabled"; readonly budgetTokens: number };
  readonly effort?: Exclude<ReasoningEffort, "none">;
  /** The SDKs add a thinking budget to this. */
  readonly maxOutputTokens: number;
}

/** From version 5 on, Claude thinks unless told not to. From 3.7 on, it thinks when asked. */
export function claudeThinks(model: string, effort: ReasoningEffort | undefined): Thinks {
  const version = claudeVersion(model);
  if (version === undefined) return "maybe";
  return version >= 5 || (version >= 3.7 && effort !== undefined && effort !== "none") ? "yes" : "no";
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
