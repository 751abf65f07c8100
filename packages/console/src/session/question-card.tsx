import { isApproval, MOVED_ON, PlanSchema, printPlan, TURN, valueAt } from "@weir/core";
import { ActionButton, Badge, JsonTree, preview, SchemaForm } from "@weir/react";
import type { ReactNode } from "react";
import { priceInWords, usePricing } from "../plan/frontier.tsx";
import { useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";
import type { SessionView } from "./live-session.ts";
import type { RunTrace } from "./runs.ts";
import type { Ending, Entry } from "./transcript.ts";

interface QuestionCardProps {
  readonly view: SessionView;
  readonly entry: Extract<Entry, { kind: "question" }>;
}

export function QuestionCard({ view, entry }: QuestionCardProps): ReactNode {
  const { question, ending, from, run = "" } = entry;
  const { session } = view;
  const mayApprove = useRole("approver");
  const isReview = from === "ask" && valueAt(question.value, ["plan"]) !== undefined;
  const isConfirmation = question.kind === "confirm" || from === TURN;
  const isDecision = isReview || isConfirmation || isApproval({ ...question, agent: from });
  const [prompt, ...plan] = isReview ? question.prompt.split(/(?<="\?)\n/) : [question.prompt];
  const isEdited = valueAt(ending?.value, ["action"]) === "edit";
  const edited = isEdited ? PlanSchema.safeParse(valueAt(ending?.value, ["plan"])).data : undefined;
  const answer = (value: Parameters<typeof session.answer>[0]["value"]) =>
    session.answer({ question: question.id, value });

  function controls(): ReactNode {
    if (ending) return <Outcome ending={ending} isDecision={isDecision} />;
    if (isConfirmation) {
      return (
        <div className="row wrap">
          <ActionButton label="Yes, go ahead" look="primary" act={() => answer(true)} />
          <ActionButton label="No" act={() => answer(false)} />
        </div>
      );
    }
    if (isReview) {
      return (
        <div className="row wrap">
          <ActionButton label="Approve and run" look="primary" act={() => answer({ action: "approve" })} />
          <a className="button" href={href("sessions", session.id, "plan", run)}>
            Review or edit
          </a>
          <ActionButton label="Reject" act={() => answer({ action: "reject" })} />
        </div>
      );
    }
    if (isDecision) {
      return (
        <div className="row">
          <Badge tone="warn">Waits for an approver</Badge>
          {mayApprove && <a href={href("approvals")}>Open the inbox</a>}
        </div>
      );
    }
    const { schema, value } = question;
    const fills = (part: string): boolean => valueAt(schema, ["properties", part]) !== undefined;
    const isContext =
      typeof value === "object" && value !== null && schema.type !== "array" && !Object.keys(value).some(fills);
    return (
      <>
        {isContext && Object.keys(value).length > 0 && <JsonTree value={value} />}
        <SchemaForm
          schema={schema}
          value={isContext ? undefined : value}
          submit="Answer"
          draftKey={`${session.id}.${question.id}`}
          onSubmit={answer}
        />
      </>
    );
  }

  return (
    <section className="card stack" aria-label={preview(prompt)}>
      {isConfirmation ? <p className="lines">{prompt}</p> : <strong className="lines">{prompt}</strong>}
      {plan.length > 0 && <pre>{edited ? printPlan(edited) : plan.join("\n")}</pre>}
      {isReview && !ending && <Price run={view.runs.byId.get(run)} />}
      {controls()}
    </section>
  );
}

function Price({ run }: { readonly run?: RunTrace }): ReactNode {
  const { data } = usePricing(run?.proposed, run?.input ?? {});
  return <p className="muted">{data ? priceInWords(data.projection) : "Its price is not known yet."}</p>;
}

function Outcome({
  ending: { value, by, error },
  isDecision,
}: {
  readonly ending: Ending;
  readonly isDecision: boolean;
}): ReactNode {
  // The reply to the next message says what became of it.
  if (error?.code === MOVED_ON) return null;
  if (error) return <p className="muted">Not answered. {error.message}</p>;
  const yesOrNo = value === true ? "yes" : "no";
  const decision = valueAt(value, ["decision"]) ?? valueAt(value, ["action"]) ?? yesOrNo;
  return (
    <>
      {!isDecision && <JsonTree value={value} />}
      <p className="muted small">
        {isDecision ? `Decided: ${preview(decision)}` : "Answered"}
        {by && `, by ${by}`}
      </p>
    </>
  );
}
