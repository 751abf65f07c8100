import { useVirtualizer } from "@tanstack/react-virtual";
import { formStream } from "@weir/core";
import { Boundary, Empty, Icon, preview, useFollowEnd } from "@weir/react";
import { type ReactNode, useRef } from "react";
import { ChatEntry } from "./chat-entry.tsx";
import { Composer } from "./composer.tsx";
import type { SessionView } from "./live-session.ts";
import type { Entry } from "./transcript.ts";

const USUAL_ENTRY_PX = 64;
const MAX_FORM_SHORTCUTS = 3;

/** Only the entries in sight are drawn, so a session of any length opens and scrolls alike. */
export function Chat({ view }: { readonly view: SessionView }): ReactNode {
  const { entries, forms } = view.transcript;
  const scroller = useRef<HTMLDivElement>(null);
  const { isFollowing, follow } = useFollowEnd(scroller);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: (at) => entries[at]?.key ?? at,
    estimateSize: () => USUAL_ENTRY_PX,
    initialOffset: () => entries.length * USUAL_ENTRY_PX,
    overscan: 6,
    paddingStart: 12,
    paddingEnd: 16,
  });
  const drawn = list.getVirtualItems();
  const showForm = (id: string): void => {
    follow(false);
    list.scrollToIndex(
      entries.findLastIndex(({ key }) => key === formStream(id)),
      { align: "start" },
    );
  };
  const earlierForms = [...forms.values()].filter(
    ({ id }) => !entries.slice(-2).some(({ key }) => key === formStream(id)),
  );
  return (
    <div className="chat">
      <div ref={scroller} className="chat-scroll" role="log" aria-label="Conversation" tabIndex={0}>
        <div className="column" style={{ height: entries.length > 0 ? list.getTotalSize() : "100%" }}>
          {entries.length === 0 && (
            <Empty icon="chat" title="What would you like to do?">
              {view.application?.description ??
                "Weir finds the agents and the data for a request, and shows its plan as it runs."}
            </Empty>
          )}
          <div style={{ transform: `translateY(${drawn[0]?.start ?? 0}px)` }}>
            {drawn.map(({ key, index }) => (
              <div key={key} ref={list.measureElement} data-index={index} className="entry">
                <Boundary>
                  {entries[index] && (
                    <ChatEntry view={view} entry={entries[index] as Entry} before={entries[index - 1]} />
                  )}
                </Boundary>
              </div>
            ))}
          </div>
        </div>
      </div>
      <Composer view={view} onSent={() => follow(true)}>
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
      </Composer>
    </div>
  );
}
