/** `weir/react`: the console's chat, for an app of your own. Its types are in `declarations.ts`. */
export { ChatPanel } from "./chat/chat-panel.tsx";
export { useChat } from "./chat/use-chat.ts";
