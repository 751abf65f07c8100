import { type Json, type Plan, PlanSchema, parse } from "@weir/core";
import type { RunTrace, SessionView } from "@weir/react";
import {
  ActionButton,
  DialogButton,
  Empty,
  Loading,
  Problem,
  preview,
  priceInWords,
  SchemaForm,
  Unconfirmed,
} from "@weir/react";
import { type ReactNode, useState } from "react";
import { YamlForm } from "../forms/yaml-form.tsx";
import { SessionBudget } from "../session/side-panel.tsx";
import { useRole } from "../shell/overview.ts";
import { go } from "../shell/route.ts";
import { Section } from "../ui/layout.tsx";
import { Comparison } from "./comparison.tsx";
import { Frontier, price, usePricing } from "./frontier.tsx";
import PlanGraph from "./plan-graph.tsx";
import { StateBadge } from "./state-badge.tsx";
import { StepDetails } from "./step-details.tsx";
import { runState } from "./step-state.ts";

const MAX_LISTED_RUNS = 200;

export default function PlanTab({ view, runId }: { readonly view: SessionView; readonly runId?: string }): ReactNode {
  const runs = [...view.runs.byId.values()].filter(({ isTurn }) => !isTurn);
  const run = view.runs.byId.get(runId ?? "") ?? runs.at(-1);
  if (run) return <RunView key={run.id} view={view} run={run} runs={runs} />;
  return (
    <Empty icon="plan" title="No plan has run here">
      A plan appears when you ask to see one before it runs, or a program or an agent proposes one. The steps behind a
      reply are listed under that reply.
    </Empty>
  );
}

interface RunViewProps {
  readonly view: SessionView;
  readonly run: RunTrace;
  readonly runs: readonly RunTrace[];
}

const nameOfRun = ({ request, plan, id }: RunTrace): string =>
  preview(request ?? plan?.description ?? (Object.keys(plan?.steps ?? {}).join(", ") || id), 80);

function RunView({ view, run, runs }: RunViewProps): ReactNode {
  const { session } = view;
  const [selected, select] = useState<string>();
  const mayFork = useRole("developer");
  const mayPrice = useRole("member", "developer");
  const { plan, proposed = plan, review, end } = run;
  const priced = usePricing(review ? proposed : undefined, run.input).data;
  const projection = run.projection ?? priced?.projection;
  const answer = (value: Json): Promise<unknown> => session.answer({ question: review ?? "", value });
  /**
   * Runs another plan instead. It replaces a plan that is under review, and runs in a fork if the first plan has
   * already run.
   */
  const runInstead = async (other: Plan): Promise<void> => {
    if (review) await answer({ action: "edit", plan: other as Json });
    else go("sessions", (await session.fork({ at: run.seq, plan: other })).id, "plan");
  };
  const runEdited = async (written: Json, isConfirmed: boolean): Promise<void> => {
    const edited = parse(PlanSchema, written, { what: "The plan", code: "invalid_plan" });
    const { projection } = await price(edited, run.input);
    if (!isConfirmed) throw new Unconfirmed(priceInWords(projection), insteadLabel);
    await runInstead(edited);
  };
  const insteadLabel = review ? "Run this plan" : "Run it in a fork";
  const remark = view.status.questions.find(({ id }) => id === review)?.prompt.split('Run this plan for "')[0];
  return (
    <div className="split stacks">
      <div className="page">
        <div className="row wrap">
          <select
            className="grow run-picker"
            aria-label="Run"
            value={run.id}
            onChange={({ target }) => go("sessions", session.id, "plan", target.value)}
          >
            {runs.map(
              (other, at) =>
                (other === run || at >= runs.length - MAX_LISTED_RUNS) && (
                  <option key={other.id} value={other.id}>{`${at + 1}. ${nameOfRun(other)}`}</option>
                ),
            )}
          </select>
          <StateBadge state={runState(run)} />
          {review && <ActionButton label="Approve and run" look="primary" act={() => answer({ action: "approve" })} />}
          {proposed && (review || mayFork) && (
            <DialogButton label="Edit" title="Edit the plan">
              {(close) => (
                <YamlForm
                  label="Plan"
                  value={proposed}
                  submit="Check and price it"
                  onSubmit={(written, isConfirmed) => runEdited(written, isConfirmed).then(close)}
                />
              )}
            </DialogButton>
          )}
          {review && (
            <DialogButton label="Ask for a change">
              {(close) => (
                <SchemaForm
                  schema={{ type: "string", title: "What should be different?" }}
                  submit="Plan again"
                  onSubmit={(change) => answer({ action: "change", change }).then(close)}
                />
              )}
            </DialogButton>
          )}
          {review && <ActionButton label="Reject" act={() => answer({ action: "reject" })} />}
          {!end && !review && <ActionButton label="Stop" icon="stop" act={() => session.cancel({ run: run.id })} />}
        </div>
        <Problem error={remark?.trim() || (end?.status === "cancelled" ? undefined : end?.error)} />
        {plan ? (
          <PlanGraph run={run} selected={selected} onSelect={(step) => select(step === selected ? undefined : step)} />
        ) : (
          !end && <Loading label="Planning" />
        )}
        {proposed && mayPrice && (
          <Frontier
            plan={proposed}
            input={run.input}
            pick={review || mayFork ? { label: insteadLabel, run: runInstead } : undefined}
          />
        )}
      </div>
      <aside className="aside wide" aria-label="Details">
        {selected !== undefined && plan && Object.hasOwn(plan.steps, selected) ? (
          <StepDetails key={selected} session={session} run={run} projection={projection} name={selected} />
        ) : (
          <>
            <Section title="This run">
              <Comparison
                projected={projection}
                actual={end?.usage ?? (review ? undefined : { costUsd: run.costUsd })}
              />
              {plan && <p className="muted small">Choose a step to see its inputs, outputs and attempts.</p>}
            </Section>
            <Section title="The session's budget">
              <SessionBudget view={view} />
            </Section>
          </>
        )}
      </aside>
    </div>
  );
}
