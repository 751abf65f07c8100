import type { Session } from "@weir/client";
import { ownValue, type Projection, printPlan, type Step } from "@weir/core";
import type { Call, RunTrace } from "@weir/react";
import { DialogButton, LabelBadges, PortValues, Problem, plural, Warning } from "@weir/react";
import { type ReactNode, useState } from "react";
import { YamlForm } from "../forms/yaml-form.tsx";
import { useRole } from "../shell/overview.ts";
import { go } from "../shell/route.ts";
import { Facts, Section } from "../ui/layout.tsx";
import { Comparison } from "./comparison.tsx";
import { StateBadge } from "./state-badge.tsx";
import { stepState, stepUsage } from "./step-state.ts";

interface StepDetailsProps {
  readonly session: Session;
  readonly run: RunTrace;
  readonly projection?: Projection;
  readonly name: string;
}

/** Scrolls to the details, which are below the graph on a narrow screen. */
const bringIntoSight = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: "center" });

export function StepDetails({ session, run, projection, name }: StepDetailsProps): ReactNode {
  const calls = run.calls.get(name) ?? [];
  const [chosen, choose] = useState<number>();
  const at = chosen ?? calls.length - 1;
  const call = calls[at];
  const attempts = calls.reduce((sum, { retries }) => sum + 1 + retries.length, 0);
  return (
    <>
      <Section title={name} actions={<StateBadge state={stepState(run, name)} />}>
        <pre ref={bringIntoSight}>{printPlan({ steps: { [name]: run.plan?.steps[name] as Step }, outputs: {} })}</pre>
        <Comparison projected={ownValue(projection?.steps, name)} actual={call && stepUsage(calls)} />
        {calls.length > 1 && (
          <select aria-label="Call" value={at} onChange={({ target }) => choose(Number(target.value))}>
            {calls.map((each, place) => (
              <option key={place} value={place}>{`${each.name}: ${each.agent}${each.error ? ", failed" : ""}`}</option>
            ))}
          </select>
        )}
        {call && (
          <Facts facts={{ Agent: call.agent, Attempts: attempts, Labels: <LabelBadges labels={call.labels} /> }} />
        )}
      </Section>
      {call && <CallDetails session={session} call={call} />}
    </>
  );
}

function CallDetails({ session, call }: { readonly session: Session; readonly call: Call }): ReactNode {
  const { seq, inputs, outputs, retries, error, endedAt } = call;
  const fork = useRole("developer") && seq !== undefined && (
    <DialogButton label="Fork from here" icon="fork">
      {() => (
        <>
          <p className="muted">
            A new session goes on from this step with these inputs. Work that they do not reach is not done again.
          </p>
          <YamlForm
            label="Inputs"
            value={inputs}
            submit="Fork"
            onSubmit={async (value) => go("sessions", (await session.fork({ at: seq, value })).id, "plan")}
          />
        </>
      )}
    </DialogButton>
  );
  return (
    <>
      {retries.length > 0 && (
        <Warning>{`Tried again after ${plural(retries.length, "failure")}: ${retries.at(-1)?.message}`}</Warning>
      )}
      <Problem error={error} />
      <Section title="Inputs" actions={fork}>
        <PortValues values={inputs} />
      </Section>
      {endedAt !== undefined && !error && (
        <Section title="Outputs">
          <PortValues values={outputs} />
        </Section>
      )}
    </>
  );
}
