import { type Json, type Reply, tablesBeside } from "@weir/core";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { ActionButton } from "../ui/action.tsx";
import { duration, usd } from "../ui/format.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { ValueView } from "../values/value-view.tsx";
import { say } from "./live-session.ts";

interface ReplyViewProps {
  readonly session: string;
  readonly reply: Reply;
}

/** The assistant's reply: its words, what it is about, its sources, and for a developer how it came about. */
export function ReplyView({ session, reply }: ReplyViewProps): ReactNode {
  const { text, tables, chart, citations, suggestions = [], runs, error, usage } = reply;
  const mayWrite = useRole("member", "developer");
  const seesAll = useRole("developer", "viewer");
  return (
    <div className="stack">
      <ValueView value={text} />
      {chart && <ValueView value={chart} />}
      {tablesBeside(reply).map((table) => (
        <ValueView key={tables.indexOf(table)} value={table} />
      ))}
      {citations.map(({ ref, file, page, heading, text: passage }) => (
        <details key={ref} className="small">
          <summary>{`[${ref}] ${[file, page && `page ${page}`, heading].filter(Boolean).join(", ")}`}</summary>
          <p className="lines muted">{passage}</p>
        </details>
      ))}
      {mayWrite && (
        <div className="row wrap">
          {suggestions.map((suggestion) => (
            <ActionButton key={suggestion} label={suggestion} act={() => say(session, suggestion)} />
          ))}
          {reply.kind === "answer" && runs.length > 0 && <Feedback session={session} run={reply.id} />}
        </div>
      )}
      {seesAll && (runs.length > 0 || error) && (
        <details className="small">
          <summary className="muted">{`How it was answered · ${duration(usage.latencyMs)} · ${usd(usage.costUsd)}`}</summary>
          <JsonTree value={{ runs, error } as Json} />
        </details>
      )}
    </div>
  );
}

function Feedback({ session, run }: { readonly session: string; readonly run: string }): ReactNode {
  const [isGiven, setGiven] = useState(false);
  const give = (verdict: "up" | "down"): Promise<void> =>
    weir.plans.feedback({ run, session, verdict }).then(() => setGiven(true));
  if (isGiven) return <p className="muted small">Thank you.</p>;
  return (
    <>
      <ActionButton label="Right" act={() => give("up")} />
      <ActionButton label="Wrong" act={() => give("down")} />
    </>
  );
}
