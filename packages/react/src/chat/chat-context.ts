import { createContext, type ReactNode, useContext } from "react";
import type { SessionView } from "./live-session.ts";
import type { Entry } from "./transcript.ts";
import type { Chat } from "./use-chat.ts";

/** What a page adds to the chat. */
export interface ChatExtensions {
  /**
   * Renders extra content for an entry: among the buttons of a reply or a question, or as the whole of a `run` entry.
   */
  extend?(entry: Entry): ReactNode;
  /** The address of a conversation. Without it, a link to one is a button that opens it in the chat. */
  hrefOf?(session: string): string;
  /** Offers to show a message's plan before it runs. */
  readonly offersReview?: boolean;
}

export interface ChatContextValue extends ChatExtensions {
  readonly chat: Chat;
  readonly view: SessionView;
  readonly mayWrite: boolean;
  /** Whether the user is shown queries, error details and tags, which an end user is not. */
  readonly seesInternals: boolean;
  /** Scrolls to the end and focuses the message box. Call it when the focused control is about to be removed. */
  returnToComposer(): void;
}

export const ChatContext = createContext<ChatContextValue | undefined>(undefined);

export const useChatContext = (): ChatContextValue => useContext(ChatContext) as ChatContextValue;
