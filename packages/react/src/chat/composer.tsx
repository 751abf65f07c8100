import { listensToUser, MAX_MESSAGE_LENGTH } from "@weir/core";
import type { ComponentProps, ReactNode, RefObject } from "react";
import { ActionButton } from "../ui/action.tsx";
import { count } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/states.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { useChatContext } from "./chat-context.ts";

const TOO_LONG = `This is too long to send. A message can have ${count(MAX_MESSAGE_LENGTH)} characters.`;

export const isSendable = (text: string): boolean => text.trim() !== "" && text.length <= MAX_MESSAGE_LENGTH;

/** Enter submits a text area's form. Shift+Enter breaks the line, and an input method keeps its own Enter. */
export const submitOnEnter: NonNullable<ComponentProps<"textarea">["onKeyDown"]> = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
};

export function Composer({ box }: { readonly box: RefObject<HTMLTextAreaElement | null> }): ReactNode {
  const { chat, view, offersReview, returnToComposer } = useChatContext();
  const [text, setText] = useDraft(`${view.session.id}.message`, () => "");
  const [review, setReview] = useDraft(`${view.session.id}.review`, () => false);
  const mayReview = offersReview === true && !listensToUser(view.status);
  return (
    <div className="composer column stack tight">
      <Problem error={text.length > MAX_MESSAGE_LENGTH ? TOO_LONG : undefined} />
      <form
        className="box"
        onSubmit={(event) => {
          event.preventDefault();
          if (!isSendable(text)) return;
          chat.send(text, { review: mayReview && review });
          setText("");
          returnToComposer();
        }}
      >
        <textarea
          ref={box}
          rows={1}
          aria-label="Message"
          placeholder="Write a message"
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={submitOnEnter}
        />
        {chat.isBusy && !chat.isOffline && (
          <ActionButton label="Stop" icon="stop" look="icon" act={() => chat.stop().then(returnToComposer)} />
        )}
        <button type="submit" className="primary square" aria-label="Send" disabled={!isSendable(text)}>
          <Icon name="send" />
        </button>
      </form>
      {mayReview && (
        <label className="check small muted">
          <input type="checkbox" checked={review} onChange={({ target }) => setReview(target.checked)} />
          Show me the plan before it runs
        </label>
      )}
    </div>
  );
}
