import { isJsonObject, type Json, MOVED_ON, PlanSchema, type Projection, printPlan, valueAt } from "@weir/core";
import { planPrice } from "@weir/messages";
import type { ReactNode } from "react";
import { SchemaForm } from "../forms/schema-form.tsx";
import { ActionButton } from "../ui/action.tsx";
import { Badge, type Tone } from "../ui/badge.tsx";
import { duration, preview, titleOf, usd } from "../ui/format.ts";
import { useLoad } from "../ui/use-load.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { useChatContext } from "./chat-context.ts";
import { Confirmation } from "./confirmation.tsx";
import type { RunTrace } from "./runs.ts";
import type { Ending, Entry } from "./transcript.ts";
import { answerInWords } from "./user-message.tsx";

type QuestionProps = { readonly entry: Entry & { kind: "question" } };

const DECISIONS: Readonly<Record<string, readonly [string, Tone]>> = {
  allow: ["Approved", "good"],
  approve: ["Approved", "good"],
  edit: ["Approved with changes", "good"],
  change: ["Sent back for a change", "plain"],
  reject: ["Rejected", "bad"],
};

export function QuestionCard({ entry }: QuestionProps): ReactNode {
  switch (entry.asks) {
    case "confirmation":
      return <Confirmation question={entry.question.id} reply={entry.reply} ending={entry.ending} />;
    case "approval":
      return <Approval entry={entry} />;
    case "review":
      return <PlanReview entry={entry} />;
    case "input":
      return <InputRequest entry={entry} />;
  }
}

function Approval({ entry }: QuestionProps): ReactNode {
  const { seesInternals, extend } = useChatContext();
  const { question, reply, ending } = entry;
  const note = valueAt(ending?.value, ["note"]);
  const edits = valueAt(ending?.value, ["arguments"]);
  const changes = Object.entries(isJsonObject(edits) ? edits : {});
  return (
    <div className="stack tight">
      <p>{reply.text}</p>
      {seesInternals && <p className="lines muted small">{question.prompt}</p>}
      <div className="row wrap">
        {ending ? <Decision ending={ending} /> : <Badge tone="warn">Waits for an approver</Badge>}
        {changes.map(([port, value]) => (
          <span key={port} className="small">{`${titleOf(port)} is now ${preview(value)}.`}</span>
        ))}
        {typeof note === "string" && <q className="small">{note}</q>}
        {!ending && extend?.(entry)}
      </div>
    </div>
  );
}

function PlanReview({ entry }: QuestionProps): ReactNode {
  const { chat, view, extend, returnToComposer } = useChatContext();
  const { question, ending, run = "" } = entry;
  const [prompt, ...plan] = question.prompt.split(/(?<="\?)\n/);
  const isEdited = valueAt(ending?.value, ["action"]) === "edit";
  const edited = isEdited ? PlanSchema.safeParse(valueAt(ending?.value, ["plan"])).data : undefined;
  const decide = (action: string) => (): Promise<void> => chat.answer(question.id, { action }).then(returnToComposer);
  const trace = view.runs.byId.get(run);
  return (
    <section className="card stack" aria-label={preview(prompt)}>
      <strong className="lines">{prompt}</strong>
      {plan.length > 0 && <pre>{edited ? printPlan(edited) : plan.join("\n")}</pre>}
      {!ending && trace && <Price run={trace} />}
      <div className="row wrap">
        {ending ? (
          <Decision ending={ending} />
        ) : (
          <>
            <ActionButton label="Approve and run" look="primary" act={decide("approve")} />
            {extend?.(entry)}
            <ActionButton label="Reject" act={decide("reject")} />
          </>
        )}
      </div>
    </section>
  );
}

export function priceInWords({ costUsd, latencyMs }: Projection): string {
  const cost = costUsd === undefined ? "unknown" : usd(costUsd);
  return `Projected cost: ${cost}. Projected time: ${latencyMs === undefined ? "unknown" : duration(latencyMs)}.`;
}

function Price({ run: { id, proposed: plan, input } }: { readonly run: RunTrace }): ReactNode {
  const { weir } = useChatContext().view;
  const { data } = useLoad(id, async () => plan && weir.request(planPrice, { plan, input }));
  return <p className="muted">{data ? priceInWords(data.projection) : "Its price is not known yet."}</p>;
}

/** An agent's own question, as a form. A value that fills none of the form's fields is shown as its context. */
function InputRequest({ entry: { question, ending } }: QuestionProps): ReactNode {
  const { chat, view, returnToComposer } = useChatContext();
  const { id, prompt, schema, value } = question;
  const fills = (part: string): boolean => valueAt(schema, ["properties", part]) !== undefined;
  const isContext =
    typeof value === "object" && value !== null && schema.type !== "array" && !Object.keys(value).some(fills);
  return (
    <section className="card stack" aria-label={preview(prompt)}>
      <strong className="lines">{prompt}</strong>
      {isContext && Object.keys(value).length > 0 && <JsonTree value={value} />}
      {ending ? (
        <p className="muted">{ending.error ? whyClosed(ending) : `Answered: ${answerInWords(schema, ending.value)}`}</p>
      ) : (
        <SchemaForm
          schema={schema}
          value={isContext ? undefined : value}
          submit="Answer"
          draftKey={`${view.session.id}.${id}`}
          onSubmit={(answer: Json) => chat.answer(id, answer).then(returnToComposer)}
        />
      )}
    </section>
  );
}

const whyClosed = ({ error }: Ending): string =>
  error?.code === MOVED_ON || error?.code === "cancelled" ? "Closed without an answer" : "Not answered in time";

function Decision({ ending }: { readonly ending: Ending }): ReactNode {
  const { value, by, error } = ending;
  if (error) return <Badge>{whyClosed(ending)}</Badge>;
  const said = String(valueAt(value, ["decision"]) ?? valueAt(value, ["action"]));
  const [label, tone] = DECISIONS[said] ?? ["Decided", "plain"];
  return <Badge tone={tone}>{by ? `${label} by ${by}` : label}</Badge>;
}
