import { isServiceAddress, listensToUser } from "@weir/core";
import { ActionButton, Icon, Problem, useDraft } from "@weir/react";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { useRole } from "../shell/overview.ts";
import type { SessionView } from "./live-session.ts";
import { Outbox, type Unsent } from "./outbox.ts";

const MAX_SUGGESTIONS = 2;

interface ComposerProps {
  readonly view: SessionView;
  /** Shortcuts to show above it. */
  readonly children: ReactNode;
  onSent(): void;
}

export function Composer({ view, children, onSent }: ComposerProps): ReactNode {
  const { session, status, application, transcript } = view;
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useDraft(session.id, () => "");
  const [reviews, setReviews] = useDraft(`${session.id}.review`, () => false);
  const mayWrite = useRole("member", "developer");
  const isChat = listensToUser(status);
  const outbox = Outbox.of(session.id);
  const unsent = useSyncExternalStore(outbox.subscribe, outbox.snapshot);
  useEffect(() => outbox.subscribe(onSent), [outbox, onSent]);
  const takeBack = (message: Unsent): void => {
    setText([message.text, text].filter(Boolean).join("\n"));
    outbox.remove(message.id);
  };
  const send = (said: string): void => {
    if (said.trim() === "") return;
    if (said === text) setText("");
    box.current?.focus();
    outbox.add(said.trim(), reviews);
  };
  const unsaid = (example: string): boolean =>
    !unsent.some((message) => message.text === example) &&
    !transcript.entries.some((entry) => entry.kind === "said" && entry.value === example);
  const isBusy = status.runs.length > 0 || status.firings.some(({ agent }) => !isServiceAddress(agent));
  if (!mayWrite) return <p className="composer column muted">Your role may read this session, but not write in it.</p>;
  return (
    <div className="composer column stack tight">
      {unsent.map((message) => (
        <UnsentMessage key={message.id} message={message} onEdit={() => takeBack(message)} />
      ))}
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

function UnsentMessage({
  message: { text, refusal },
  onEdit,
}: {
  readonly message: Unsent;
  onEdit(): void;
}): ReactNode {
  return (
    <div className="said pending stack tight" role="status">
      <span className="lines">{text}</span>
      {refusal === undefined ? (
        <span className="muted small">Waiting to be sent</span>
      ) : (
        <>
          <Problem error={`Not sent. ${refusal}`} />
          <button type="button" onClick={onEdit}>
            Edit it
          </button>
        </>
      )}
    </div>
  );
}
