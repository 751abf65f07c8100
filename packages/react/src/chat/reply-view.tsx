import { type Citation, type Reply, tablesBeside } from "@weir/core";
import type { ReactNode } from "react";
import { ActionButton } from "../ui/action.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { useDraft } from "../ui/use-draft.ts";
import { ValueView } from "../values/value-view.tsx";
import { useChatContext } from "./chat-context.ts";
import { ReplySteps } from "./reply-steps.tsx";
import type { Entry } from "./transcript.ts";

/** The assistant's reply: its text, its results, its sources, and the steps behind it. */
export function ReplyView({ entry }: { readonly entry: Entry & { kind: "reply" } }): ReactNode {
  const { mayWrite, extend } = useChatContext();
  const { reply } = entry;
  return (
    <div className="stack">
      <ValueView value={reply.text} />
      <ReplyResults reply={reply} />
      <div className="row wrap reply-actions">
        <CopyButton label="Copy" text={reply.text} />
        {mayWrite && reply.kind === "answer" && reply.runs.length + reply.citations.length > 0 && (
          <Feedback run={reply.id} />
        )}
        {extend?.(entry)}
        <ReplySteps reply={reply} />
      </div>
    </div>
  );
}

/** The chart, tables and cited passages of a reply. */
export function ReplyResults({ reply }: { readonly reply: Reply }): ReactNode {
  const { chart, tables, citations } = reply;
  return (
    <>
      {chart && <ValueView value={chart} />}
      {tablesBeside(reply).map((table) => (
        <ValueView key={tables.indexOf(table)} value={table} />
      ))}
      {citations.map((citation) => (
        <Source key={citation.ref} citation={citation} />
      ))}
    </>
  );
}

function Source({ citation: { ref, file, page, heading, text } }: { readonly citation: Citation }): ReactNode {
  return (
    <details className="source small">
      <summary>{`[${ref}] ${[file, page && `page ${page}`, heading].filter(Boolean).join(", ")}`}</summary>
      <p className="lines muted">{text}</p>
    </details>
  );
}

const VERDICTS = [
  { verdict: "up", label: "This is right", icon: "thumbUp" },
  { verdict: "down", label: "This is wrong", icon: "thumbDown" },
] as const;

function Feedback({ run }: { readonly run: string }): ReactNode {
  const { weir, session } = useChatContext().view;
  const [given, setGiven] = useDraft(`${session.id}.${run}.verdict`, () => "");
  return VERDICTS.map(({ verdict, ...button }) => (
    <ActionButton
      key={verdict}
      {...button}
      look="icon"
      isPressed={given === verdict}
      act={() => weir.plans.feedback({ run, session: session.id, verdict }).then(() => setGiven(verdict))}
    />
  ));
}
