import { ActionButton, Badge, ConfirmButton, Warning } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useOverview } from "../shell/overview.ts";
import { href } from "../shell/route.ts";
import { Facts, PageHeader, Section, Tabs } from "../ui/layout.tsx";
import { Audit } from "./audit.tsx";
import { Keys } from "./keys.tsx";

const TABS = { health: "Health", keys: "Keys and roles", audit: "Audit log" };

export default function AdminPage({ tab: asked = "" }: { readonly tab?: string }): ReactNode {
  const tab = Object.hasOwn(TABS, asked) ? asked : "health";
  const tabs = Object.entries(TABS).map(([name, label]) => ({
    label,
    href: href("admin", name),
    current: name === tab,
  }));
  return (
    <>
      <PageHeader title="Admin" about="Services, credentials, and who did what">
        <Tabs label="Admin pages" tabs={tabs} />
      </PageHeader>
      <div className="page records">{tab === "keys" ? <Keys /> : tab === "audit" ? <Audit /> : <Health />}</div>
    </>
  );
}

function Health(): ReactNode {
  const { services, models, switches } = useOverview();
  const stop = (stopped: boolean) => () => weir.stopRuns({ stopped });
  return (
    <>
      <Section title="Services">
        <ul className="plain cards">
          {services.map(({ name, live }) => (
            <li key={name} className="card row">
              <strong className="grow">{name}</strong>
              <Badge tone={live ? "good" : "bad"}>{live ? "up" : "down"}</Badge>
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Chat models">
        <p className="muted">
          {models.join(", ") ||
            "None is set up in the gateway's process. Without one, Weir plans and answers from the catalog alone."}
        </p>
      </Section>
      {switches && (
        <Section title="Switches">
          <div className="card stack">
            {switches.stopped && <Warning>All runs are stopped, and new ones are refused.</Warning>}
            <Facts
              facts={{
                "Disabled agents": switches.agents.join(", ") || "None",
                "Disabled sources": switches.sources.join(", ") || "None",
              }}
            />
            <div className="row">
              {switches.stopped ? (
                <ActionButton label="Allow runs again" look="primary" stale="overview" act={stop(false)} />
              ) : (
                <ConfirmButton
                  label="Stop all runs"
                  question="Stop every run and agent of this tenant, and refuse new ones?"
                  stale="overview"
                  act={stop(true)}
                />
              )}
            </div>
          </div>
        </Section>
      )}
    </>
  );
}
