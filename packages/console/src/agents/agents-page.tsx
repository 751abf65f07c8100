import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Badge, count, DialogButton, Empty, Loaded, plural, SearchBox } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";
import { PageHeader } from "../ui/layout.tsx";
import { ImportForm, RegisterForm } from "./add-agents.tsx";
import { AgentDetails } from "./agent-details.tsx";
import { type Listed, matchingAgents } from "./matching-agents.ts";

const MAX_HITS = 30;
const MAX_LISTED = 300;

async function search(query: string, signal: AbortSignal): Promise<Listed[]> {
  const [hits, all] = await Promise.all([weir.agents.search({ query, limit: MAX_HITS, signal }), weir.agents.list()]);
  return matchingAgents(query, hits, all);
}

export default function AgentsPage({ name }: { readonly name?: string }): ReactNode {
  const [query, setQuery] = useState("");
  const agents = useQuery({
    queryKey: query ? ["agents", "search", query] : ["agents", "list"],
    queryFn: ({ signal }): Promise<Listed[]> => (query ? search(query, signal) : weir.agents.list()),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <PageHeader title="Agents" about="All that a planner can choose from">
        {useRole("developer") && (
          <>
            <DialogButton label="Import" title="Import agents">
              {(close) => <ImportForm onDone={close} />}
            </DialogButton>
            <DialogButton label="Register" title="Register an agent" icon="plus" look="primary">
              {(close) => <RegisterForm onDone={close} />}
            </DialogButton>
          </>
        )}
      </PageHeader>
      <div className={name ? "browser has-choice" : "browser"}>
        <nav className="index" aria-label="Agents" aria-busy={agents.isFetching}>
          <SearchBox label="Search by what it does" onSearch={setQuery} />
          <Loaded query={agents}>
            {(found) => (
              <>
                {found.length === 0 && <Empty icon="agent" title={query ? "No agent matches" : "No agents yet"} />}
                {found.slice(0, MAX_LISTED).map((agent) => (
                  <a
                    key={agent.name}
                    className="item"
                    href={href("agents", agent.name)}
                    aria-current={agent.name === name ? "page" : undefined}
                  >
                    <span className="row">
                      <strong className="clip">{agent.name}</strong>
                      {agent.disabled && <Badge>disabled</Badge>}
                      {agent.held && <Badge tone="warn">change held</Badge>}
                    </span>
                    <span className="muted small two-lines">{agent.description}</span>
                    {agent.why?.[0] && <span className="why small clip">{agent.why[0]}</span>}
                  </a>
                ))}
                {found.length > MAX_LISTED && (
                  <p className="muted small">Search to reach the other {count(found.length - MAX_LISTED)}.</p>
                )}
              </>
            )}
          </Loaded>
        </nav>
        <div className="page detail" tabIndex={0}>
          {name ? (
            <AgentDetails key={name} name={name} />
          ) : (
            <Empty
              icon="agent"
              title={agents.data?.length && !query ? plural(agents.data.length, "agent") : "The agent registry"}
            >
              Choose an agent to see its ports, versions and usage, or to try it. An HTTP API, a prompt or an OpenAPI
              document can become one.
            </Empty>
          )}
        </div>
      </div>
    </>
  );
}
