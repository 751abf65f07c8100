import { isServiceAddress, listensToUser, USER_TAGS } from "@weir/core";
import { type ReactNode, useRef } from "react";
import { useRole } from "../shell/overview.ts";
import { ActionButton, useAction } from "../ui/action.tsx";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/states.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { type SessionView, say, startRun } from "./live-session.ts";

const MAX_SUGGESTIONS = 2;

interface ComposerProps {
  readonly view: SessionView;
  /** Shortcuts to show above it. */
  readonly children: ReactNode;
  onSent(): void;
}

/** Text goes to the agents that listen for `user`. Where none does, it is a turn of the conversation. */
export function Composer({ view, children, onSent }: ComposerProps): ReactNode {
  const { session, status, application, transcript } = view;
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useDraft(session.id, () => "");
  const [reviews, setReviews] = useDraft(`${session.id}.review`, () => false);
  const mayWrite = useRole("member", "developer");
  const isChat = listensToUser(status);
  const sending = useAction(async (said: string) => {
    // The status on the page may be a moment behind an agent that has just joined.
    if (listensToUser(await session.status())) await session.post({ value: said, tags: USER_TAGS });
    else if (reviews) await startRun(session.id, (own, id) => own.ask({ id, request: said, mode: "interactive" }));
    else await say(session.id, said);
  });
  const send = (said: string): void => {
    if (said.trim() === "") return;
    if (said === text) setText("");
    onSent();
    box.current?.focus();
    sending.mutateAsync(said.trim()).catch(() => box.current?.value || setText(said));
  };
  const unsaid = (example: string): boolean =>
    !transcript.entries.some((entry) => entry.kind === "said" && entry.value === example);
  const isBusy = status.runs.length > 0 || status.firings.some(({ agent }) => !isServiceAddress(agent));
  if (!mayWrite) return <p className="composer column muted">Your role may read this session, but not write in it.</p>;
  return (
    <div className="composer column stack tight">
      <div className="row shortcuts">
        {children}
        {application?.examples
          ?.filter(unsaid)
          .slice(0, MAX_SUGGESTIONS)
          .map((example) => (
            <button key={example} type="button" className="chip" onClick={() => send(example)}>
              {example}
            </button>
          ))}
      </div>
      <Problem error={sending.error} />
      <form
        className="box"
        onSubmit={(event) => {
          event.preventDefault();
          send(text);
        }}
      >
        <textarea
          ref={box}
          rows={1}
          aria-label="Message"
          placeholder="Write a message"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            send(text);
          }}
        />
        {isBusy && <ActionButton label="Stop" icon="stop" act={() => session.cancel()} />}
        <button type="submit" className="primary square" aria-label="Send" disabled={text.trim() === ""}>
          <Icon name="send" />
        </button>
      </form>
      {!isChat && (
        <label className="check small muted">
          <input type="checkbox" checked={reviews} onChange={({ target }) => setReviews(target.checked)} />
          Show me the plan before it runs
        </label>
      )}
    </div>
  );
}
