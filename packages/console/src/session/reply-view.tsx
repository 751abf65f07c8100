import { printPlan, type Reply, type Run, tablesBeside, valueAt } from "@weir/core";
import { ActionButton, duration, Problem, usd, useDraft, ValueView } from "@weir/react";
import { type ReactNode, useState } from "react";
import { TeachWord } from "../data/teach.tsx";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { Outbox } from "./outbox.ts";

interface ReplyViewProps {
  readonly session: string;
  readonly reply: Reply;
  /** The message that it replies to. */
  readonly asked: string;
}

/** The assistant's reply: its words, what it is about, its sources, and how it came about. */
export function ReplyView({ session, reply, asked }: ReplyViewProps): ReactNode {
  const { text, tables, chart, citations, suggestions = [], runs, error, usage } = reply;
  const mayWrite = useRole("member", "developer");
  const [seesAll, mayTeach] = [useRole("developer", "viewer"), useRole("developer")];
  const say = (message: string): void => Outbox.of(session).add(message);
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
      <div className="row wrap">
        {navigator.clipboard && <CopyButton text={text} />}
        {mayWrite && reply.kind === "answer" && runs.length > 0 && <Feedback session={session} run={reply.id} />}
        {mayTeach && <TeachWord reply={reply} onTaught={() => say(asked)} />}
        {mayWrite &&
          suggestions.map((suggestion) => (
            <button key={suggestion} type="button" className="chip" onClick={() => say(suggestion)}>
              {suggestion}
            </button>
          ))}
      </div>
      {seesAll && (runs.length > 0 || error) && (
        <details className="small">
          <summary className="muted">{`How I got this · ${duration(usage.latencyMs)} · ${usd(usage.costUsd)}`}</summary>
          <div className="stack tight">
            {runs.map((run) => (
              <Work key={run.id} run={run} />
            ))}
            {runs.length === 0 && <Problem error={error} />}
          </div>
        </details>
      )}
    </div>
  );
}

/** One query, plan or write of a turn. */
function Work({ run: { plan, outputs, error } }: { readonly run: Run }): ReactNode {
  const written = Object.values(plan?.steps ?? {})[0]?.inputs;
  const sql = valueAt(outputs, ["sql", "text"]) ?? valueAt(written, ["sql", "value"]);
  const parameters = valueAt(outputs, ["sql", "parameters"]) ?? valueAt(written, ["parameters", "value"]);
  const values = Object.entries(parameters ?? {}).map(([name, value]) => `-- $${name} = ${JSON.stringify(value)}`);
  return (
    <>
      {plan && <pre>{typeof sql === "string" ? [sql, ...values].join("\n") : printPlan(plan)}</pre>}
      <Problem error={error} />
    </>
  );
}

function CopyButton({ text }: { readonly text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <ActionButton label={isCopied ? "Copied" : "Copy"} icon={isCopied ? "check" : "copy"} look="icon" act={copy} />
  );
}

function Feedback({ session, run }: { readonly session: string; readonly run: string }): ReactNode {
  const [given, setGiven] = useDraft(`${session}.${run}.verdict`, () => "");
  const give = (verdict: "up" | "down") => (): Promise<void> =>
    weir.plans.feedback({ run, session, verdict }).then(() => setGiven(verdict));
  return (
    <>
      <ActionButton label="This is right" icon="thumbUp" look="icon" isPressed={given === "up"} act={give("up")} />
      <ActionButton
        label="This is wrong"
        icon="thumbDown"
        look="icon"
        isPressed={given === "down"}
        act={give("down")}
      />
    </>
  );
}
