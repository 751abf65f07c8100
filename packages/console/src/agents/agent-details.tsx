import { useQuery } from "@tanstack/react-query";
import { isOptionalPort, type Json, type JsonObject, ownValue, parse } from "@weir/core";
import {
  AgentRegistrationSchema,
  type AgentStats,
  agentDerive,
  type AgentDetails as Details,
  statsShow,
} from "@weir/messages";
import {
  ActionButton,
  Badge,
  ConfirmButton,
  count,
  DialogButton,
  duration,
  Grid,
  JsonTree,
  LabelBadges,
  Loaded,
  percent,
  SchemaForm,
  usd,
  Warning,
} from "@weir/react";
import { type ReactNode, useState } from "react";
import { YamlForm } from "../forms/yaml-form.tsx";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { describeFilter } from "../streams/traffic.ts";
import { BackLink, Facts, Section } from "../ui/layout.tsx";
import { confirmReplacing, registerWritten } from "./add-agents.tsx";
import { TryAgent } from "./try-agent.tsx";
import { typeOfPort } from "./type-of-port.ts";

const EFFECTS = { read: "only reads", idempotent: "writes, safe to repeat", once: "must never repeat" } as const;

const DERIVE_FORM = {
  type: "object",
  properties: {
    name: { type: "string" },
    description: { type: "string" },
    inputs: { type: "object", title: "Fixed inputs", description: 'JSON, such as { "language": "fr" }' },
    properties: { type: "object", title: "Overridden properties", description: "JSON" },
  },
  required: ["name"],
};

export function AgentDetails({ name }: { readonly name: string }): ReactNode {
  const [version, setVersion] = useState<number>();
  const show = (wanted?: number) => ({
    queryKey: ["agents", "show", name, wanted],
    queryFn: () => weir.agents.show({ name, version: wanted }),
  });
  const current = useQuery(show()).data?.version;
  const shown = useQuery(show(version));
  const [mayChange, mayTry] = [useRole("developer"), useRole("member", "developer")];
  return (
    <>
      <BackLink href={href("agents")}>All agents</BackLink>
      <Loaded query={shown}>
        {(agent) => (
          <>
            <div className="stack">
              <div className="row wrap">
                <h2 className="title grow">{agent.name}</h2>
                {agent.versions.length > 1 && (
                  <select
                    aria-label="Version"
                    value={agent.version}
                    onChange={({ target }) =>
                      setVersion(Number(target.value) === current ? undefined : Number(target.value))
                    }
                  >
                    {agent.versions.map((each) => (
                      <option
                        key={each}
                        value={each}
                      >{`Version ${each}${each === current ? " (current)" : ""}`}</option>
                    ))}
                  </select>
                )}
              </div>
              <p className="lines">{agent.description}</p>
              <div className="row wrap">
                <Badge tone={agent.disabled ? "bad" : agent.live ? "good" : "warn"}>
                  {agent.disabled ? "disabled" : agent.live ? "live" : "no factory runs it"}
                </Badge>
                <Badge>version {agent.version}</Badge>
                <Badge>{agent.adapter?.kind ?? "code"}</Badge>
                <Badge tone={agent.effect === "once" ? "warn" : "plain"}>{EFFECTS[agent.effect]}</Badge>
                {agent.capability && <Badge tone="accent">can {agent.capability}</Badge>}
                <LabelBadges labels={agent.labels ?? {}} />
              </div>
              {agent.disabledWith && <Warning>It is derived from {agent.disabledWith}, which is disabled.</Warning>}
              {mayChange && <Changes agent={agent} isCurrent={agent.version === (current ?? agent.version)} />}
            </div>
            {agent.pending && (
              <Section
                title="A held change"
                actions={
                  mayChange && <ActionButton label="Accept" stale="agents" act={() => weir.agents.accept({ name })} />
                }
              >
                <Warning>
                  Its server describes it differently now. The version above stays in force until this is accepted.
                </Warning>
                <JsonTree value={agent.pending as Json} />
              </Section>
            )}
            <Ports agent={agent} />
            {(agent.effect === "read" ? mayTry : mayChange) && <TryAgent key={agent.version} agent={agent} />}
            <Usage agent={agent} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Changes({ agent, isCurrent }: { readonly agent: Details; readonly isCurrent: boolean }): ReactNode {
  const { name, version, disabled } = agent;
  const derive = async (filled: Json, isConfirmed: boolean): Promise<void> => {
    const request = parse(
      agentDerive.request,
      { ...(filled as JsonObject), base: name, version },
      { what: "The new agent" },
    );
    if (!isConfirmed) await confirmReplacing([request]);
    go("agents", (await weir.agents.derive(request)).name);
  };
  return (
    <div className="row wrap">
      {!isCurrent && (
        <ActionButton
          label="Make this version current"
          look="primary"
          stale="agents"
          act={() => weir.agents.rollback({ name, version })}
        />
      )}
      <DialogButton label="Edit" title={`Edit ${name}`}>
        {(close) => (
          <>
            {!agent.adapter && (
              <Warning>Code defines this agent, and registers it again as it was whenever its process starts.</Warning>
            )}
            <YamlForm
              label="Registration"
              value={AgentRegistrationSchema.parse(agent)}
              submit="Save as a new version"
              stale="agents"
              onSubmit={(written, isConfirmed) => registerWritten(written, isConfirmed, name).then(close)}
            />
          </>
        )}
      </DialogButton>
      <DialogButton label="Derive" title={`Derive an agent from ${name}`}>
        {() => <SchemaForm schema={DERIVE_FORM} submit="Derive" stale="agents" onSubmit={derive} />}
      </DialogButton>
      {!agent.disabledWith && (
        <ActionButton
          label={disabled ? "Enable" : "Disable"}
          stale="agents"
          act={() => weir.agents[disabled ? "enable" : "disable"]({ name })}
        />
      )}
      <ConfirmButton
        label="Remove"
        question={`Remove ${name} with all its versions?`}
        stale="agents"
        act={() => weir.agents.remove({ name }).then(() => go("agents"))}
      />
    </div>
  );
}

function Ports({ agent: { inputs, outputs, listen } }: { readonly agent: Details }): ReactNode {
  const rows = [
    ...Object.entries(inputs).map(([port, schema]) => ({
      port,
      schema,
      side: isOptionalPort(schema) ? "optional input" : "input",
      rule: ownValue(listen, port),
    })),
    ...Object.entries(outputs).map(([port, schema]) => ({ port, schema, side: "output", rule: undefined })),
  ];
  return (
    <Section title="Ports">
      <Grid
        label="Ports"
        rows={rows}
        columns={[
          { name: "Port", cell: ({ port }) => <span className="mono">{port}</span> },
          { name: "Side", cell: ({ side }) => side },
          { name: "Type", cell: ({ schema }) => typeOfPort(schema) },
          {
            name: "Notes",
            cell: ({ schema, rule }) => (
              <div className="long muted">
                {[schema.description, rule && `Listens for ${describeFilter(rule)}`].filter(Boolean).join(". ")}
              </div>
            ),
          },
        ]}
      />
    </Section>
  );
}

function Usage({ agent: { name, uses, usedBy, owner } }: { readonly agent: Details }): ReactNode {
  const stats = useQuery({
    queryKey: ["stats", name],
    queryFn: () => weir.request(statsShow, { subjects: [{ agent: name }] }),
  });
  const usual = (spread: AgentStats["costUsd"], format: (figure: number) => string): string =>
    spread ? format(spread.centre) : "–";
  return (
    <Section title="Usage">
      <Loaded query={stats}>
        {([measured]) => (
          <div className="card">
            <Facts
              facts={{
                "Calls measured": count(measured?.failureRate?.samples ?? measured?.latencyMs?.samples ?? 0),
                "Usual time": usual(measured?.latencyMs, duration),
                "Mean cost": usual(measured?.costUsd, usd),
                Quality: usual(measured?.quality, percent),
                "Requests served": count(uses),
                Owner: owner,
                "Used by": usedBy.length > 0 ? usedBy.join(", ") : undefined,
              }}
            />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
