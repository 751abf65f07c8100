import { FileSchema, type Json, type OpenForm, valueAt } from "@weir/core";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { draftOf, fieldsOf } from "../forms/fields.ts";
import { useAction } from "../ui/action.tsx";
import { Badge } from "../ui/badge.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { preview } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/states.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { useChatContext } from "./chat-context.ts";
import { isSendable, submitOnEnter } from "./composer.tsx";
import type { Unsent } from "./outbox.ts";
import type { Entry } from "./transcript.ts";

export function UserMessage({ entry: { seq, value, tags } }: { readonly entry: Entry & { kind: "said" } }): ReactNode {
  const { chat, view, mayWrite, seesInternals } = useChatContext();
  const [draft, setDraft] = useDraft<string | false>(`${view.session.id}.edit.${seq}`, () => false);
  const editButton = useRef<HTMLButtonElement>(null);
  const otherTags = tags.filter((tag) => tag !== "user");
  const isTyped = typeof value === "string" && otherTags.length === 0;
  if (draft !== false) {
    const cancel = (): void => {
      flushSync(() => setDraft(false));
      editButton.current?.focus();
    };
    const send = (): Promise<void> => chat.edit(seq, draft).then(() => setDraft(false));
    return (
      <MessageEditor text={draft} onChange={setDraft} onCancel={cancel} send={send}>
        This starts a fork of the conversation. What has already been done stays done.
      </MessageEditor>
    );
  }
  const text = typeof value === "string" ? value : FileSchema.safeParse(value).data?.name;
  return (
    <div className="own">
      <div className="said lines">
        {text ?? <JsonTree value={value} />}
        {seesInternals && otherTags.map((tag) => <Badge key={tag}>{tag}</Badge>)}
      </div>
      {isTyped && (
        <div className="row actions">
          <CopyButton label="Copy message" text={value} />
          {mayWrite && (
            <button
              ref={editButton}
              type="button"
              className="quiet"
              aria-label="Edit message"
              title="Edit message"
              onClick={() => setDraft(value)}
            >
              <Icon name="edit" />
            </button>
          )}
        </div>
      )}
    </div>
  );
}

/** A message that the gateway does not have yet. One that it refused can be changed and sent again. */
export function UnsentMessage({ message }: { readonly message: Unsent }): ReactNode {
  const { chat, returnToComposer } = useChatContext();
  const { id, isDelayed, refusal, reviews } = message;
  const [text, setText] = useState(message.text);
  const discard = (): void => {
    chat.discard(id);
    returnToComposer();
  };
  const sendAgain = async (): Promise<void> => {
    chat.send(text, { review: reviews });
    discard();
  };
  return (
    <div className="entry stack tight">
      {refusal === undefined ? (
        <div className="own">
          <div className={isDelayed ? "said lines pending" : "said lines"}>{text}</div>
          <p className="row actions-space small muted">{isDelayed && "Waiting to be sent"}</p>
        </div>
      ) : (
        <>
          <MessageEditor text={text} onChange={setText} onCancel={discard} send={sendAgain} />
          <Problem error={`Not sent. ${refusal}`} />
        </>
      )}
    </div>
  );
}

interface MessageEditorProps {
  readonly text: string;
  /** A note to show beside the message's buttons. */
  readonly children?: ReactNode;
  onChange(text: string): void;
  onCancel(): void;
  send(): Promise<void>;
}

function focusAtEnd(box: HTMLTextAreaElement | null): void {
  box?.focus({ preventScroll: true });
  box?.setSelectionRange(box.value.length, box.value.length);
}

function MessageEditor({ text, children, onChange, onCancel, send }: MessageEditorProps): ReactNode {
  const sending = useAction(send);
  return (
    <form
      className="stack tight editor"
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
      onSubmit={(event) => {
        event.preventDefault();
        if (isSendable(text)) sending.start();
      }}
    >
      <textarea
        ref={focusAtEnd}
        aria-label="Edited text"
        value={text}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={submitOnEnter}
      />
      <Problem error={sending.error} />
      <div className="row wrap">
        <span className="grow small muted">{children}</span>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" className="primary" disabled={!isSendable(text)} aria-disabled={sending.isPending}>
          Send again
        </button>
      </div>
    </form>
  );
}

/** Shows the values that the user submitted in a form, with the labels that its fields showed. */
export function SubmittedForm({ form, value }: { readonly form: OpenForm; readonly value: Json }): ReactNode {
  return (
    <div className="own">
      <div className="said">
        <strong>{form.submit ?? "Submit"}:</strong> {answerInWords(form.schema, value)}
      </div>
    </div>
  );
}

export function answerInWords(schema: OpenForm["schema"], value: Json | undefined): string {
  const fields = fieldsOf(schema);
  const draft = draftOf(fields, value);
  const words = fields.map(({ path, options, label }, at) => {
    const text = draft[at] ?? "";
    const given = valueAt(value, path);
    if (typeof given === "boolean") return path.length === 0 ? (given ? "Yes" : "No") : given && label;
    if (text === "" || options.length === 0) return preview(text);
    const chosen = text.split(" ").map((place) => options[Number(place)]?.label);
    return chosen.join(", ");
  });
  return words.filter(Boolean).join(" · ");
}
