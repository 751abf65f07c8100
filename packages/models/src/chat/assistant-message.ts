import type { ChatAnswer, ChatMessage } from "./chat-model.ts";

/**
 * An answer as the next request must repeat it, with the state that its provider needs back.
 *
 * @example messages.push(assistantMessage(answer), { role: "tool", toolCallId: call.id, content: result });
 */
export function assistantMessage(answer: Pick<ChatAnswer, "text" | "toolCalls" | "providerState">): ChatMessage {
  const { text: content, toolCalls, providerState } = answer;
  return {
    role: "assistant",
    content,
    ...(toolCalls.length > 0 && { toolCalls }),
    ...(providerState !== undefined && { providerState }),
  };
}
