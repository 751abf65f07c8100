import { type ReactNode, useEffect, useRef } from "react";
import { Loading, Problem } from "../ui/states.tsx";
import { useFollowEnd } from "../ui/use-follow-end.ts";
import { ChatContext, type ChatContextValue, type ChatExtensions } from "./chat-context.ts";
import { ChatLog } from "./chat-log.tsx";
import { Composer } from "./composer.tsx";
import { hasCode, hasRole, mayWriteIn } from "./gateway.ts";
import type { SessionView } from "./live-session.ts";
import type { Chat } from "./use-chat.ts";

const OUTAGE = "Weir cannot be reached. This page will catch up by itself, and send what you write meanwhile.";
const GONE = "This conversation does not exist, or has been deleted.";
const SIGNED_OUT = "You are no longer signed in.";

/** An outage or an error above the chat, and a spinner until the conversation has loaded. */
export function ChatStatus({ chat: { view, isOffline, error, retry } }: { readonly chat: Chat }): ReactNode {
  if (!isOffline && error === undefined) return !view && <Loading label="Opening the conversation" />;
  const worded = isOffline
    ? OUTAGE
    : hasCode(error, "not_found")
      ? GONE
      : hasCode(error, "unauthorized")
        ? SIGNED_OUT
        : error;
  return (
    <div className="banner">
      <Problem error={worded} retry={retry} />
    </div>
  );
}

interface ChatViewProps extends ChatExtensions {
  readonly chat: Chat;
  readonly view: SessionView;
  /** Focuses the message box as it opens, except on a touch screen, where that would raise the keyboard. */
  readonly takesFocus?: boolean;
}

/** The conversation above its message box. Key it by the session's id. */
export function ChatView(props: ChatViewProps): ReactNode {
  const { overview, status } = props.view;
  const scroller = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const following = useFollowEnd(scroller);
  useEffect(() => {
    if (props.takesFocus && !matchMedia("(pointer: coarse)").matches) box.current?.focus();
  }, [props.takesFocus]);
  const context: ChatContextValue = {
    ...props,
    mayWrite: mayWriteIn(overview, status.settings),
    seesInternals: hasRole(overview, "developer", "viewer"),
    returnToComposer() {
      following.follow(true);
      box.current?.focus();
    },
  };
  return (
    <ChatContext.Provider value={context}>
      <div className="chat">
        <ChatLog scroller={scroller} {...following} />
        {context.mayWrite ? (
          <Composer box={box} />
        ) : (
          <p className="composer column note muted">You may read this conversation, but not write in it.</p>
        )}
      </div>
    </ChatContext.Provider>
  );
}
