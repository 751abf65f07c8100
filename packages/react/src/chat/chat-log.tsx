import { useVirtualizer } from "@tanstack/react-virtual";
import { formStream } from "@weir/core";
import type { ReactNode, RefObject } from "react";
import { preview } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Boundary } from "../ui/states.tsx";
import { useChatContext } from "./chat-context.ts";
import { ChatEntry } from "./chat-entry.tsx";
import { ForkNote } from "./fork-note.tsx";
import type { Entry } from "./transcript.ts";
import { UnsentMessage } from "./user-message.tsx";

const USUAL_ENTRY_PX = 64;
const MAX_FORM_SHORTCUTS = 3;
const ABOUT = "Ask about your data and documents, or say what you would like done.";

interface ChatLogProps {
  readonly scroller: RefObject<HTMLDivElement | null>;
  readonly isFollowing: boolean;
  follow(yes: boolean): void;
}

/** The list of entries. It is virtualized, so a session of any length opens and scrolls equally fast. */
export function ChatLog({ scroller, isFollowing, follow }: ChatLogProps): ReactNode {
  const { chat, view } = useChatContext();
  const { entries, unsent } = chat;
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: (at) => entries[at]?.key ?? at,
    estimateSize: () => USUAL_ENTRY_PX,
    initialOffset: () => entries.length * USUAL_ENTRY_PX,
    overscan: 6,
  });
  const drawn = list.getVirtualItems();
  const placeOf = (form: string): number => entries.findLastIndex(({ key }) => key === formStream(form));
  const earlierForms = [...view.transcript.forms.values()].filter(({ id }) => placeOf(id) < entries.length - 2);
  const showForm = (id: string): void => {
    follow(false);
    list.scrollToIndex(placeOf(id), { align: "start" });
  };
  return (
    <>
      <ForkNote />
      <div ref={scroller} className="chat-scroll" role="log" aria-label="Conversation" tabIndex={0}>
        <div className="column">
          {entries.length + unsent.length === 0 && (
            <div className="welcome">
              <h2>What would you like to do?</h2>
              <p className="muted">{view.application?.description ?? ABOUT}</p>
            </div>
          )}
          <div style={{ height: list.getTotalSize() }}>
            <div style={{ transform: `translateY(${drawn[0]?.start ?? 0}px)` }}>
              {drawn.map(({ key, index }) => (
                <div key={key} ref={list.measureElement} data-index={index} className="entry">
                  <Boundary>
                    <ChatEntry entry={entries[index] as Entry} before={entries[index - 1]} />
                  </Boundary>
                </div>
              ))}
            </div>
          </div>
          {unsent.map((message) => (
            <UnsentMessage key={message.id} message={message} />
          ))}
          <Working />
          <Suggestions />
        </div>
      </div>
      <div className="row column shortcuts">
        {!isFollowing && (
          <button type="button" className="chip latest" onClick={() => follow(true)}>
            <Icon name="down" /> Latest
          </button>
        )}
        {earlierForms.slice(-MAX_FORM_SHORTCUTS).map(({ id, prompt }) => (
          <button key={id} type="button" className="chip" onClick={() => showForm(id)}>
            <Icon name="form" /> {preview(prompt, 40)}
          </button>
        ))}
      </div>
    </>
  );
}

/** Shown while work is under way that has nothing on the screen yet. */
function Working(): ReactNode {
  const { entries, isBusy, isOffline } = useChatContext().chat;
  const last = entries.at(-1);
  const isShown = last?.kind === "progress" || (last?.kind === "output" && last.isStreaming);
  if (!isBusy || isOffline || isShown) return null;
  return (
    <p className="row working muted">
      <span className="dot running" /> Working on it
    </p>
  );
}

function Suggestions(): ReactNode {
  const { chat, mayWrite, returnToComposer } = useChatContext();
  if (!mayWrite || chat.suggestions.length === 0) return null;
  const send = (text: string): void => {
    chat.send(text);
    returnToComposer();
  };
  return (
    <ul className="plain suggestions" aria-label="Suggestions">
      {chat.suggestions.map((text) => (
        <li key={text}>
          <button type="button" className="chip" onClick={() => send(text)}>
            {text}
          </button>
        </li>
      ))}
    </ul>
  );
}
