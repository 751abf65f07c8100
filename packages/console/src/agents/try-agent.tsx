import { isOptionalPort, type Json, type JsonObject, MAX_TITLE_LENGTH, type PlanInput, type Run } from "@weir/core";
import type { AgentDetails } from "@weir/messages";
import { duration, PortValues, Problem, SchemaForm, usd, Warning } from "@weir/react";
import { type ReactNode, useMemo, useState } from "react";
import { StateBadge } from "../plan/state-badge.tsx";
import { weir } from "../shell/client.ts";
import { href } from "../shell/route.ts";
import { Section } from "../ui/layout.tsx";

function planFor({ name, version, outputs }: AgentDetails, inputs: JsonObject): PlanInput {
  const bindings = Object.entries(inputs).map(([port, value]) => [port, { value }]);
  const results = Object.keys(outputs).map((port) => [port, { from: `try.${port}`, default: null }]);
  return {
    steps: { try: { agent: name, version, inputs: Object.fromEntries(bindings) } },
    outputs: Object.fromEntries(results),
  };
}

/** Runs the agent as a plan of one step, in a session of its own, under the same policy as any other. */
export function TryAgent({ agent }: { readonly agent: AgentDetails }): ReactNode {
  const [tried, setTried] = useState<{ readonly session: string; readonly run?: Run }>();
  const { inputs } = agent;
  const schema = useMemo(() => {
    const required = Object.entries(inputs).flatMap(([port, schema]) => (isOptionalPort(schema) ? [] : [port]));
    return { type: "object", properties: inputs, required };
  }, [inputs]);
  const run = async (given: Json): Promise<void> => {
    const session = await weir.sessions.create();
    await session.rename(`Trying ${agent.name}`.slice(0, MAX_TITLE_LENGTH));
    setTried({ session: session.id });
    setTried({ session: session.id, run: await session.run({ plan: planFor(agent, given as JsonObject) }) });
  };
  const outputs = Object.entries(tried?.run?.outputs ?? {}).filter(([, value]) => value !== null);
  return (
    <Section title="Try it">
      <div className="card stack">
        {agent.effect !== "read" && <Warning>This agent writes, and a try really does.</Warning>}
        <SchemaForm schema={schema} submit="Run" stale="stats" onSubmit={run} />
        {tried && (
          <div className="row wrap" role="status">
            {tried.run && <StateBadge state={tried.run.status} />}
            {tried.run && (
              <span className="muted">{`${duration(tried.run.usage.latencyMs)} · ${usd(tried.run.usage.costUsd)}`}</span>
            )}
            <a href={href("sessions", tried.session)}>Open its session</a>
          </div>
        )}
        <Problem error={tried?.run?.error} />
        {tried?.run?.status === "done" && <PortValues values={Object.fromEntries(outputs)} />}
      </div>
    </Section>
  );
}
