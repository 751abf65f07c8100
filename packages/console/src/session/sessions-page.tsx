import type { ApplicationCard } from "@weir/messages";
import { ConversationList, Icon, mayWriteIn, Problem, titleOf, useAction } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useOverview, useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { PageHeader, Section } from "../ui/layout.tsx";

export function nameOfSession(applications: readonly ApplicationCard[], application: string | undefined): string {
  if (application === undefined) return "Open session";
  return applications.find(({ name }) => name === application)?.title ?? titleOf(application);
}

export function SessionsPage(): ReactNode {
  const overview = useOverview();
  const { applications, principal } = overview;
  const mayStart = useRole("member", "developer");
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
      <PageHeader title="Sessions" about="Start a conversation, or go back to one" />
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
          <ConversationList
            weir={weir}
            link={({ id, title, application }) => (
              <a href={href("sessions", id)}>{title ?? nameOfSession(applications, application)}</a>
            )}
            about={({ title, application, user }) => [
              title && application && nameOfSession(applications, application),
              user === principal?.user ? undefined : (user ?? "Operator"),
            ]}
            mayChange={(session) => mayWriteIn(overview, session)}
          />
        </Section>
      </div>
    </>
  );
}
