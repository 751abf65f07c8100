import { useQuery } from "@tanstack/react-query";
import type { SessionView } from "@weir/react";
import { ActionButton, DialogButton, Loaded, SchemaForm } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";

export function MembersButton({ view }: { readonly view: SessionView }): ReactNode {
  const mayChange = useRole(...(view.status.settings.application ? [] : (["member"] as const)), "developer");
  if (!mayChange) return null;
  return (
    <DialogButton label="Agents" title="Agents in this session" icon="agent" look="icon">
      {() => <Members view={view} />}
    </DialogButton>
  );
}

function Members({ view: { session, status } }: { readonly view: SessionView }): ReactNode {
  const registered = useQuery({ queryKey: ["agents", "list"], queryFn: () => weir.agents.list() });
  const joined = new Set(status.agents.map(({ agent }) => agent));
  return (
    <>
      {joined.size === 0 && (
        <p className="muted">None has joined. One that joins fires on the messages it listens for.</p>
      )}
      <ul className="plain divided">
        {status.agents.map(({ agent, scope }) => (
          <li key={`${scope}/${agent}`} className="row">
            <a href={href("agents", agent)} className="clip">
              {agent}
            </a>
            <span className="grow muted small">{scope}</span>
            <ActionButton label="Remove" act={() => session.leave({ agent, scope })} />
          </li>
        ))}
      </ul>
      <Loaded query={registered}>
        {(agents) => {
          const names = agents.filter(({ name, disabled }) => !disabled && !joined.has(name)).map(({ name }) => name);
          if (names.length === 0) return <p className="muted">There is no other agent to add.</p>;
          const schema = { title: "Add an agent", enum: names };
          return (
            <SchemaForm
              key={names.join()}
              schema={schema}
              submit="Add"
              onSubmit={(name) => session.join(String(name))}
            />
          );
        }}
      </Loaded>
    </>
  );
}
