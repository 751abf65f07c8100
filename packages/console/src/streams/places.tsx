import { useQuery } from "@tanstack/react-query";
import { type JoinStatus, type Json, valueAt } from "@weir/core";
import type { SessionView } from "@weir/react";
import { Badge, DialogButton, SchemaForm } from "@weir/react";
import type { ReactNode } from "react";
import { typeOfPort } from "../agents/type-of-port.ts";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { Section } from "../ui/layout.tsx";
import { MessageLinks } from "./message-dialog.tsx";
import { describeFilter } from "./traffic.ts";

const POST = {
  type: "object",
  properties: {
    tags: { type: "array", items: { type: "string" } },
    value: { description: "Text, or JSON" },
  },
  required: ["tags", "value"],
};

/** Shows each agent's inputs with the messages that wait in them, to explain why the agent has not fired. */
export function Places({
  view: { session, status },
  onOpen,
}: {
  readonly view: SessionView;
  onOpen(seq: number): void;
}): ReactNode {
  const names = status.agents.map(({ agent }) => agent);
  const { data: agents } = useQuery({
    queryKey: ["agents", "named", names],
    queryFn: () => weir.agents.list({ names }),
  });
  const inputsOf = (agent: string) => agents?.find(({ name }) => name === agent)?.inputs ?? {};
  const post = (given: Json): Promise<unknown> =>
    session.post({ value: valueAt(given, ["value"]) ?? null, tags: valueAt(given, ["tags"]) as string[] });
  const poster = useRole("member", "developer") && (
    <DialogButton label="Post" title="Post a message" icon="plus">
      {(close) => <SchemaForm schema={POST} submit="Post" onSubmit={(given) => post(given).then(close)} />}
    </DialogButton>
  );
  return (
    <Section title="Places" actions={poster}>
      {status.agents.length === 0 && (
        <p className="muted">No agent has joined. The steps of a plan are instructed, and need no places.</p>
      )}
      {status.agents.map((member) => (
        <section key={`${member.scope}/${member.agent}`} className="card stack tight" aria-label={member.agent}>
          <div className="row">
            <strong className="grow clip">{member.agent}</strong>
            {status.firings.some(({ agent }) => agent === member.agent) ? (
              <Badge tone="accent">at work</Badge>
            ) : (
              <WaitingBadge member={member} />
            )}
          </div>
          {member.places.map(({ port, listen, optional, holds }) => (
            <div key={port} className="place small">
              <span className={holds.length > 0 ? "dot done" : "dot"} />
              <div className="stack tight">
                <span>
                  <span className="mono">{port}</span>
                  <span className="muted">{` (${typeOfPort(inputsOf(member.agent)[port] ?? {})}${optional ? ", optional" : ""}) listens for ${describeFilter(listen)}`}</span>
                </span>
                {holds.length > 0 && <MessageLinks seqs={holds} onOpen={onOpen} />}
              </div>
            </div>
          ))}
        </section>
      ))}
    </Section>
  );
}

function WaitingBadge({ member: { places, missing } }: { readonly member: JoinStatus }): ReactNode {
  const isPartlyFed = missing.length > 0 && places.some(({ holds }) => holds.length > 0);
  return isPartlyFed ? <Badge tone="warn">waits for {missing.join(", ")}</Badge> : <Badge>idle</Badge>;
}
