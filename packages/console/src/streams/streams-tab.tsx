import { useVirtualizer } from "@tanstack/react-virtual";
import type { Message } from "@weir/core";
import type { SessionView } from "@weir/react";
import { Badge, clock, Empty, plural, preview, SearchBox, useFollowEnd } from "@weir/react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { MessageDialog } from "./message-dialog.tsx";
import { Places } from "./places.tsx";
import { Timeline } from "./timeline.tsx";
import { filterOf, isAmongServices, receiversOf } from "./traffic.ts";

const ROW_PX = 54;

export function StreamsTab({ view }: { readonly view: SessionView }): ReactNode {
  const [filter, setFilter] = useState("");
  const [showsServices, setShowsServices] = useState(false);
  const [opened, open] = useState<number>();
  const scroller = useRef<HTMLElement>(null);
  const { follow } = useFollowEnd(scroller);
  const receivers = useMemo(() => receiversOf(view.messages), [view]);
  const shown = useMemo(() => {
    const passes = filterOf(filter);
    return view.messages.filter(
      (message) => message.kind !== "chunk" && (showsServices || !isAmongServices(message)) && passes(message),
    );
  }, [view, filter, showsServices]);
  const list = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 8,
  });
  const goTo = (at: number): void => {
    follow(false);
    list.scrollToIndex(at, { align: "start" });
  };
  const message = opened === undefined ? undefined : view.messages.find(({ seq }) => seq === opened);
  return (
    <div className="split stacks">
      <div className="streams">
        <div className="row wrap">
          <SearchBox label="Filter by tag or sender: plan.* -execute" onSearch={setFilter} />
          <label className="check">
            <input
              type="checkbox"
              checked={showsServices}
              onChange={({ target }) => setShowsServices(target.checked)}
            />
            Weir's own requests
          </label>
          <span className="muted figure" role="status">
            {plural(shown.length, "message")}
          </span>
        </div>
        {shown.length > 0 && <Timeline messages={shown} onPick={goTo} />}
        <section ref={scroller} className="traffic" aria-label="Messages">
          <div style={{ height: shown.length > 0 ? list.getTotalSize() : "100%" }}>
            {shown.length === 0 && <Empty icon="streams" title={filter ? "No message matches" : "No messages yet"} />}
            {list.getVirtualItems().map(({ index, start }) => {
              const each = shown[index] as Message;
              const to = receivers.get(each.seq);
              return (
                <button
                  key={each.seq}
                  type="button"
                  className="message"
                  style={{ top: start, height: ROW_PX }}
                  onClick={() => open(each.seq)}
                >
                  <span className="muted figure">{each.seq}</span>
                  <span className="clip">
                    <strong>{each.from}</strong>
                    {to && ` → ${[...to].join(", ")}`}{" "}
                    {each.tags.map((tag) => (
                      <Badge key={tag} tone={tag === "error" ? "bad" : each.kind === "data" ? "accent" : "plain"}>
                        {tag}
                      </Badge>
                    ))}
                  </span>
                  <time className="muted small figure">{clock(each.at)}</time>
                  <span className="preview mono muted clip">{preview(each.value)}</span>
                </button>
              );
            })}
          </div>
        </section>
      </div>
      <aside className="aside wide" aria-label="Places" tabIndex={0}>
        <Places view={view} onOpen={open} />
      </aside>
      {message && (
        <MessageDialog
          message={message}
          to={receivers.get(message.seq)}
          onOpen={open}
          onClose={() => open(undefined)}
        />
      )}
    </div>
  );
}
