import {
  type ActionFact,
  type ActionToConfirm,
  describeAction,
  MOVED_ON,
  type Reply,
  summarizeAction,
} from "@weir/core";
import type { ReactNode } from "react";
import { ActionButton } from "../ui/action.tsx";
import { Badge } from "../ui/badge.tsx";
import { usd } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { ValueView } from "../values/value-view.tsx";
import { useChatContext } from "./chat-context.ts";
import { ReplyResults } from "./reply-view.tsx";
import type { Ending } from "./transcript.ts";

interface ConfirmationProps {
  readonly question: string;
  readonly reply: Reply;
  readonly ending?: Ending;
}

/** A reply that asks the user to confirm writes. A card replaces the paragraphs that list them. */
export function Confirmation({ question, reply, ending }: ConfirmationProps): ReactNode {
  const { chat, mayWrite, returnToComposer } = useChatContext();
  const { text, actions = [] } = reply;
  const listed = actions.map(describeAction).join("\n\n");
  const at = text.lastIndexOf(listed);
  const [before, after] = at < 0 ? [text, ""] : [text.slice(0, at).trim(), text.slice(at + listed.length).trim()];
  const answer = (value: boolean) => (): Promise<void> => chat.answer(question, value).then(returnToComposer);
  return (
    <div className="stack">
      {before && <ValueView value={before} />}
      <ReplyResults reply={reply} />
      <section className="card stack confirmation" aria-label={`Confirmation ${question.slice(1)}`}>
        {actions.map((action, place) => (
          <ActionSummary key={place} action={action} />
        ))}
        {after && <ValueView value={after} />}
        <div className="row wrap">
          {ending && <Outcome ending={ending} />}
          {!ending && mayWrite && (
            <>
              <ActionButton label="Yes, go ahead" look="primary" act={answer(true)} />
              <ActionButton label="No" act={answer(false)} />
            </>
          )}
        </div>
      </section>
    </div>
  );
}

function ActionSummary({ action }: { readonly action: ActionToConfirm }): ReactNode {
  const { title, purpose, facts } = summarizeAction(action);
  const price = action.costUsd ? [{ label: "Cost of this step", text: usd(action.costUsd), parts: [] }] : [];
  return (
    <div className="stack">
      <div className="row action-title">
        <span className="tile">
          <Icon name="shield" />
        </span>
        <div className="grow">
          <strong>{title}</strong>
          <p className="muted small">{purpose}</p>
        </div>
      </div>
      <FactList facts={[...facts, ...price]} />
    </div>
  );
}

function FactList({ facts }: { readonly facts: readonly ActionFact[] }): ReactNode {
  return (
    <dl className="arguments">
      {facts.map(({ label, text, parts, hint }, at) => (
        <div key={at}>
          <dt>{label}</dt>
          <dd>
            {parts.length > 0 ? <FactList facts={parts} /> : text}
            {hint && <p className="muted small">{hint}</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/**
 * A badge for how a confirmation ended. If the user typed a message instead, the reply to it says what happened to the
 * writes.
 */
function Outcome({ ending: { value, error } }: { readonly ending: Ending }): ReactNode {
  if (error) return <Badge>{error.code === MOVED_ON ? "See your next message" : "Closed without an answer"}</Badge>;
  return value === true ? <Badge tone="good">Confirmed</Badge> : <Badge>Declined</Badge>;
}
