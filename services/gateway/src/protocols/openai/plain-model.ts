import type { ChatMessage } from "../turn/utterance.ts";

export const PLAIN_MODEL = {
  kind: "plain",
  name: "weir-plain",
  description: "The default chat model by itself, with no agents and no data: for a chat client's titles and tags",
} as const;

/** Open WebUI wraps the conversation in this tag for its titles, tags, follow-ups and search queries. */
const QUOTED_CHAT = /<chat_history>/;
const ASKS_FOR_LABEL =
  /\b(?:generate|create|provide|write|suggest)\b[^\n]{0,80}\b(?:title|tags)\b[^\n]{0,80}\b(?:this|the|following|above) (?:conversation|chat)\b/i;

/**
 * Whether a request is a chat client's own prompt about a conversation, and no message of its user. It quotes what the
 * user said, so an agent that got it might act on those words again.
 */
export function isClientsOwnPrompt(history: readonly ChatMessage[]): boolean {
  const [only, ...others] = history.filter(({ role }) => role !== "system");
  if (!only || others.length > 0) return false;
  return QUOTED_CHAT.test(only.content) || ASKS_FOR_LABEL.test(only.content);
}
