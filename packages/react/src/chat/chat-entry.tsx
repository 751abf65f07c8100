import { type Failure, failureInPlainWords, isServiceAddress, type Json, valueAt } from "@weir/core";
import type { ReactNode } from "react";
import { SchemaForm } from "../forms/schema-form.tsx";
import { Badge } from "../ui/badge.tsx";
import { count, preview, titleOf } from "../ui/format.ts";
import { Meter } from "../ui/meter.tsx";
import { Problem } from "../ui/states.tsx";
import { ValueView } from "../values/value-view.tsx";
import { useChatContext } from "./chat-context.ts";
import { QuestionCard } from "./question-card.tsx";
import { ReplyView } from "./reply-view.tsx";
import type { Entry } from "./transcript.ts";
import { SubmittedForm, UserMessage } from "./user-message.tsx";

const SPOKEN: readonly Entry["kind"][] = ["output", "question", "form"];
/** The error codes whose message is shown to an end user, since it tells them what to change. */
const USER_FIXABLE_CODES = ["no_plan", "missing_input", "ambiguous_question"];

/**
 * One entry of the chat. An agent's name is shown above the first of its consecutive entries; the assistant's entries
 * have no heading.
 */
export function ChatEntry({ entry, before }: { readonly entry: Entry; readonly before?: Entry }): ReactNode {
  const isAgents = SPOKEN.includes(entry.kind) && !isServiceAddress(entry.from);
  const goesOn = before?.from === entry.from && SPOKEN.includes(before.kind);
  return (
    <>
      {isAgents && !goesOn && <p className="speaker">{titleOf(entry.from)}</p>}
      <Content entry={entry} />
    </>
  );
}

function Content({ entry }: { readonly entry: Entry }): ReactNode {
  const { view, seesInternals, extend } = useChatContext();
  const { session } = view;
  switch (entry.kind) {
    case "said":
      return <UserMessage entry={entry} />;
    case "submitted":
      return <SubmittedForm form={entry.form} value={entry.value} />;
    case "output":
      return (
        <div className={entry.isStreaming ? "streaming" : undefined} aria-busy={entry.isStreaming}>
          <ValueView value={entry.value} />
          {entry.isStopped && <Badge>stopped</Badge>}
        </div>
      );
    case "reply":
      return <ReplyView entry={entry} />;
    case "question":
      return <QuestionCard entry={entry} />;
    case "form": {
      const { id, prompt, schema, value, submit = "Submit" } = entry.form;
      return (
        <section className="card stack" aria-label={prompt}>
          <strong className="lines">{prompt}</strong>
          <SchemaForm
            {...{ schema, value, submit }}
            key={entry.seq}
            draftKey={`${session.id}.${entry.seq}`}
            onSubmit={(event) => session.submit({ form: id, value: event })}
          />
        </section>
      );
    }
    case "run":
      return extend?.(entry);
    case "progress":
      return <Progress value={entry.value} />;
    case "error":
      return <Problem error={seesInternals ? entry.error : forEndUser(entry.error)} />;
    case "note":
      return <p className="note muted small">{entry.text}</p>;
  }
}

const forEndUser = (error: Failure): Failure | string =>
  USER_FIXABLE_CODES.includes(error.code) ? error : failureInPlainWords(error);

function Progress({ value }: { readonly value: Json }): ReactNode {
  const part = (...names: string[]): Json | undefined =>
    names.map((name) => valueAt(value, [name])).find((found) => found !== undefined);
  const [done, total] = [part("done", "progress"), part("total")];
  const words = part("label", "message");
  if (typeof done !== "number") return <p className="muted">{preview(words ?? value, 500)}</p>;
  return (
    <Meter
      isGoal
      label={preview(words ?? "Progress")}
      used={done}
      limit={typeof total === "number" ? total : undefined}
      format={count}
    />
  );
}
