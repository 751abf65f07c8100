import { FileSchema, isServiceAddress, type Json, type OpenForm, valueAt } from "@weir/core";
import {
  Badge,
  clock,
  count,
  draftOf,
  duration,
  fieldsOf,
  Icon,
  JsonTree,
  Meter,
  Problem,
  plural,
  preview,
  SchemaForm,
  titleOf,
  usd,
  ValueView,
} from "@weir/react";
import type { ReactNode } from "react";
import { StateBadge } from "../plan/state-badge.tsx";
import { runState, stepState } from "../plan/step-state.ts";
import { href } from "../shell/route.ts";
import type { SessionView } from "./live-session.ts";
import { QuestionCard } from "./question-card.tsx";
import { ReplyView } from "./reply-view.tsx";
import type { RunTrace } from "./runs.ts";
import type { Entry } from "./transcript.ts";

const MAX_STEP_DOTS = 12;
const SPOKEN: readonly Entry["kind"][] = ["output", "reply", "question", "form"];

interface ChatEntryProps {
  readonly view: SessionView;
  readonly entry: Entry;
  readonly before?: Entry;
}

export function ChatEntry({ view, entry, before }: ChatEntryProps): ReactNode {
  const goesOn = before?.from === entry.from && SPOKEN.includes(before.kind);
  return (
    <>
      {SPOKEN.includes(entry.kind) && !goesOn && (
        <div className="speaker">
          <strong>{isServiceAddress(entry.from) ? "Weir" : titleOf(entry.from)}</strong>
          <time className="muted">{clock(entry.at)}</time>
        </div>
      )}
      <Content view={view} entry={entry} />
    </>
  );
}

function Content({ view, entry }: ChatEntryProps): ReactNode {
  const { session } = view;
  switch (entry.kind) {
    case "said":
      return <Said value={entry.value} tags={entry.tags} />;
    case "submitted":
      return <Submitted form={entry.form} value={entry.value} />;
    case "output":
      return (
        <div className={entry.isStreaming ? "streaming" : undefined} aria-busy={entry.isStreaming}>
          <ValueView value={entry.value} />
          {entry.isStopped && <Badge>stopped</Badge>}
        </div>
      );
    case "reply":
      return <ReplyView session={session.id} reply={entry.reply} asked={entry.asked} />;
    case "question":
      return <QuestionCard view={view} entry={entry} />;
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
      return <RunLine session={session.id} run={entry.run} />;
    case "progress":
      return <Progress value={entry.value} />;
    case "error":
      return <Problem error={entry.error} />;
    case "note":
      return <p className="note muted small">{entry.text}</p>;
  }
}

function Said({ value, tags }: { readonly value: Json; readonly tags: readonly string[] }): ReactNode {
  const text = typeof value === "string" ? value : FileSchema.safeParse(value).data?.name;
  return (
    <div className="said lines">
      {text ?? <JsonTree value={value} />}{" "}
      {tags
        .filter((tag) => tag !== "user")
        .map((tag) => (
          <Badge key={tag}>{tag}</Badge>
        ))}
    </div>
  );
}

/** A form's event, in the words that its fields showed. */
function Submitted({ form, value }: { readonly form: OpenForm; readonly value: Json }): ReactNode {
  const fields = fieldsOf(form.schema);
  const draft = draftOf(fields, value);
  const words = fields.map(({ path, options, label }, at) => {
    const text = draft[at] ?? "";
    const given = valueAt(value, path);
    if (typeof given === "boolean") return given ? label : "";
    if (text === "") return "";
    return options.length > 0
      ? text
          .split(" ")
          .map((place) => options[Number(place)]?.label)
          .join(", ")
      : preview(text);
  });
  return (
    <div className="said">
      <strong>{form.submit ?? "Submit"}:</strong> {words.filter(Boolean).join(" · ")}
    </div>
  );
}

function RunLine({ session, run }: { readonly session: string; readonly run: RunTrace }): ReactNode {
  const steps = Object.keys(run.plan?.steps ?? {});
  const usage = run.end?.usage;
  return (
    <a className="run-line" href={href("sessions", session, "plan", run.id)}>
      <Icon name="plan" />
      <span>{run.plan ? `Plan of ${plural(steps.length, "step")}` : "Plan"}</span>
      <span className="row dots">
        {steps.slice(0, MAX_STEP_DOTS).map((step) => (
          <span key={step} className={`dot ${stepState(run, step)}`} />
        ))}
      </span>
      {usage && <span className="muted figure">{`${duration(usage.latencyMs)} · ${usd(usage.costUsd)}`}</span>}
      <StateBadge state={runState(run)} />
    </a>
  );
}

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
