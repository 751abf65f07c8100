import type { SessionView } from "@weir/react";
import { Badge, count, Meter, usd } from "@weir/react";
import { lazy, type ReactNode, Suspense } from "react";
import { StateBadge } from "../plan/state-badge.tsx";
import { runState } from "../plan/step-state.ts";
import { go } from "../shell/route.ts";
import { Section } from "../ui/layout.tsx";

const PlanGraph = lazy(() => import("../plan/plan-graph.tsx"));

/** Beside the chat: the newest plan as it runs, who is at work, and what has been spent. */
export function SidePanel({ view }: { readonly view: SessionView }): ReactNode {
  const { status, runs } = view;
  const run = [...runs.byId.values()].findLast(({ plan }) => plan);
  const working = new Set(status.firings.map(({ agent }) => agent));
  return (
    <aside className="aside optional" aria-label="Live view">
      {run && (
        <Section title="Plan" actions={<StateBadge state={runState(run)} />}>
          <Suspense fallback={<div className="graph" />}>
            <PlanGraph run={run} onSelect={() => go("sessions", status.id, "plan", run.id)} />
          </Suspense>
        </Section>
      )}
      <Section title="Budget">
        <SessionBudget view={view} />
      </Section>
      <Section title="Agents">
        {status.agents.length === 0 && <p className="muted">None has joined, so what you type goes to the planner.</p>}
        <ul className="plain stack tight">
          {status.agents.map(({ agent, scope }) => (
            <li key={`${scope}/${agent}`} className="row member">
              <span className={working.has(agent) ? "dot running" : "dot"} />
              <span className="grow clip">{agent}</span>
              {working.has(agent) && <Badge tone="accent">at work</Badge>}
            </li>
          ))}
        </ul>
      </Section>
    </aside>
  );
}

export function SessionBudget({ view: { status } }: { readonly view: SessionView }): ReactNode {
  const { budget } = status.settings;
  return (
    <div className="stack tight">
      <Meter label="Cost" used={status.usage.costUsd} limit={budget?.costUsd} format={usd} />
      <Meter label="Tokens" used={status.usage.tokens} limit={budget?.tokens} format={count} />
      <Meter label="Steps" used={status.usage.steps} limit={budget?.steps} format={count} />
    </div>
  );
}
