/**
 * The types of `weir/react`, whose code is `public.ts`. The main build emits them, so that they share its declarations
 * of the client, and this file imports no component, so that the build need not read their libraries.
 */
import type { CSSProperties, ReactNode } from "react";
import type { Chat, ChatOptions } from "./chat/use-chat.ts";

export type { Unsent } from "./chat/outbox.ts";
export type { Entry } from "./chat/transcript.ts";
export type { Chat, ChatOptions };

export interface ChatPanelProps extends ChatOptions {
  /** By default, the panel follows the `color-scheme` of the page around it. */
  readonly theme?: "light" | "dark";
  readonly className?: string;
  readonly style?: CSSProperties;
}

/**
 * A whole chat, with its list of conversations. It fills the height of its parent.
 *
 * @example <ChatPanel url="https://weir.example.com" token={token} application="support" />
 */
export declare function ChatPanel(props: ChatPanelProps): ReactNode;

/**
 * A conversation as React state.
 *
 * @example const { entries, send } = useChat({ url: "https://weir.example.com", token, application: "support" });
 */
export declare function useChat(options: ChatOptions): Chat;
