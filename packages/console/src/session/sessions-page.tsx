import { useQuery } from "@tanstack/react-query";
import type { ApplicationCard, SessionSummary } from "@weir/messages";
import { Empty, Grid, Icon, Loaded, moment, Problem, titleOf, useAction } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useOverview, useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { PageHeader, Section } from "../ui/layout.tsx";

const MAX_SESSIONS = 500;

export function nameOfSession(applications: readonly ApplicationCard[], application: string | undefined): string {
  if (application === undefined) return "Open session";
  return applications.find(({ name }) => name === application)?.title ?? titleOf(application);
}

export function SessionsPage(): ReactNode {
  const { applications } = useOverview();
  const mayStart = useRole("member", "developer");
  const sessions = useQuery({ queryKey: ["sessions"], queryFn: () => weir.sessions.list({ limit: MAX_SESSIONS }) });
  const starting = useAction(async (application?: string) =>
    go("sessions", (await weir.sessions.create({ application })).id),
  );
  const card = (application: string | undefined, description: string | undefined): ReactNode => (
    <button
      key={application ?? ""}
      type="button"
      className="card start"
      disabled={starting.isPending}
      onClick={() => starting.start(application)}
    >
      <span className="tile">
        <Icon name={application ? "chat" : "plan"} />
      </span>
      <strong>{nameOfSession(applications, application)}</strong>
      <span className="muted">{description}</span>
    </button>
  );
  return (
    <>
      <PageHeader title="Sessions" about="Each is one conversation or piece of work, kept as an ordered log" />
      <div className="page">
        {mayStart && (
          <Section title="Start one">
            <div className="cards">
              {applications.map(({ name, description }) => card(name, description ?? "An application of this project"))}
              {card(
                undefined,
                "Ask for anything in plain language. Weir plans it from the registered agents and data.",
              )}
            </div>
            <Problem error={starting.error} />
          </Section>
        )}
        <Section title="Recent">
          <Loaded query={sessions}>
            {(rows) =>
              rows.length === 0 ? (
                <Empty icon="chat" title="No sessions yet">
                  Those started here, from the command line or through the API are listed here.
                </Empty>
              ) : (
                <Grid<SessionSummary>
                  label="Recent sessions"
                  rows={rows}
                  first={20}
                  columns={[
                    {
                      name: "Session",
                      cell: ({ id, application }) => (
                        <a href={href("sessions", id)}>{nameOfSession(applications, application)}</a>
                      ),
                    },
                    { name: "Started", cell: ({ createdAt }) => moment(createdAt) },
                    { name: "User", cell: ({ user }) => user ?? <span className="muted">Operator</span> },
                    { name: "Id", cell: ({ id }) => <span className="mono muted">{id}</span> },
                  ]}
                />
              )
            }
          </Loaded>
        </Section>
      </div>
    </>
  );
}
