import { type ReactNode, useCallback, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { ChatPanelProps } from "../declarations.ts";
import styles from "../styles/panel.css?inline";
import { ActionButton } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { ignoreSecondClick } from "../ui/double-click.ts";
import { ChatStatus, ChatView } from "./chat-view.tsx";
import { ConversationList } from "./conversation-list.tsx";
import type { SessionView } from "./live-session.ts";
import { type Chat, useChat } from "./use-chat.ts";

/** It is drawn in a shadow root with its own styles, so the page's CSS and the panel's do not affect each other. */
export function ChatPanel({ theme, className, style, ...options }: ChatPanelProps): ReactNode {
  const chat = useChat(options);
  const [root, setRoot] = useState<ShadowRoot>();
  const attach = useCallback((host: HTMLElement | null) => {
    if (host) setRoot(host.shadowRoot ?? attachStyledRoot(host));
  }, []);
  const { view } = chat;
  // Remember the first session, so that the panel takes the focus only after the user switches to another one.
  const first = useRef<string>(undefined);
  first.current ??= view?.session.id;
  const content = (
    <section className="weir" aria-label="Chat">
      {view && <PanelHeader chat={chat} view={view} />}
      <ChatStatus chat={chat} />
      {view && (
        <ChatView key={view.session.id} chat={chat} view={view} takesFocus={view.session.id !== first.current} />
      )}
    </section>
  );
  return (
    <div ref={attach} className={className} style={{ colorScheme: theme, ...style }}>
      {root && createPortal(content, root)}
    </div>
  );
}

function attachStyledRoot(host: HTMLElement): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  // A content security policy that forbids inline styles still allows a constructed sheet.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  root.addEventListener("click", (event) => ignoreSecondClick(event as MouseEvent), { capture: true });
  return root;
}

function PanelHeader({ chat, view }: { readonly chat: Chat; readonly view: SessionView }): ReactNode {
  const { weir, overview, status, application } = view;
  return (
    <div className="row panel-header">
      <h2 className="grow clip">{status.title ?? application?.title ?? "New conversation"}</h2>
      <DialogButton label="Conversations" icon="history" look="icon">
        {(close) => (
          <ConversationList
            weir={weir}
            query={{ user: overview.principal?.user, application: status.settings.application }}
            mayChange={() => true}
            onDeleted={(id) => id === status.id && void chat.startNew()}
            link={({ id, title = "Untitled" }) => (
              <button
                type="button"
                className="link"
                onClick={() => {
                  close();
                  chat.open(id);
                }}
              >
                {title}
              </button>
            )}
          />
        )}
      </DialogButton>
      {chat.entries.length > 0 && <ActionButton label="New conversation" icon="plus" look="icon" act={chat.startNew} />}
    </div>
  );
}
