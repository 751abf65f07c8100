/** `weir/react`: the console's chat, for an app of your own. */
export { ChatPanel, type ChatPanelProps } from "./chat/chat-panel.tsx";
export type { Unsent } from "./chat/outbox.ts";
export type { Entry } from "./chat/transcript.ts";
export { type Chat, type ChatOptions, useChat } from "./chat/use-chat.ts";
