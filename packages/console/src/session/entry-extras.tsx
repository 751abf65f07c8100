import { type Chat, duration, type Entry, Icon, plural, type RunTrace, usd } from "@weir/react";
import type { ReactNode } from "react";
import { TeachWord } from "../data/teach.tsx";
import { StateBadge } from "../plan/state-badge.tsx";
import { runState, stepState } from "../plan/step-state.ts";
import { useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";

const MAX_STEP_DOTS = 12;

interface EntryExtrasProps {
  readonly chat: Chat;
  readonly session: string;
  readonly entry: Entry;
}

/**
 * What the console adds to a chat entry: links to its other pages, and an offer to add an unknown word to the catalog.
 */
export function EntryExtras({ chat, session, entry }: EntryExtrasProps): ReactNode {
  const [mayTeach, mayApprove] = [useRole("developer"), useRole("approver")];
  if (entry.kind === "run") return <RunLine session={session} run={entry.run} />;
  if (entry.kind === "reply")
    return mayTeach && <TeachWord reply={entry.reply} onTaught={() => chat.send(entry.asked)} />;
  if (entry.kind !== "question") return null;
  if (entry.asks === "approval") return mayApprove && <a href={href("approvals")}>Open the inbox</a>;
  return (
    <a className="button" href={href("sessions", session, "plan", entry.run ?? "")}>
      Review or edit
    </a>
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
