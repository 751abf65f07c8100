import { isLost } from "@weir/client";
import { Empty, Loading, Problem } from "@weir/react";
import { lazy, type ReactNode, Suspense, useState, useSyncExternalStore } from "react";
import { hasCode } from "../shell/client.ts";
import { useOverview, useRole } from "../shell/overview.ts";
import { href } from "../shell/route.ts";
import { StreamsTab } from "../streams/streams-tab.tsx";
import { PageHeader, Tabs } from "../ui/layout.tsx";
import { Chat } from "./chat.tsx";
import { LiveSession } from "./live-session.ts";
import { MembersButton } from "./members.tsx";
import { nameOfSession } from "./sessions-page.tsx";
import { SidePanel } from "./side-panel.tsx";

const PlanTab = lazy(() => import("../plan/plan-tab.tsx"));
const OUTAGE = "Weir cannot be reached. This page will catch up by itself, and send what you write meanwhile.";

interface SessionPageProps {
  readonly id: string;
  readonly tab?: string;
  readonly run?: string;
}

export function SessionPage({ id, tab, run }: SessionPageProps): ReactNode {
  const { applications } = useOverview();
  const seesAll = useRole("developer", "viewer");
  const [live] = useState(() => new LiveSession(id, applications));
  const { view, error } = useSyncExternalStore(live.subscribe, live.snapshot);
  if (hasCode(error, "not_found")) {
    return (
      <Empty icon="search" title="There is no such session">
        It may be someone else's. <a href={href("sessions")}>See your sessions</a>
      </Empty>
    );
  }
  const problem = error !== undefined && (
    <div className="banner">
      <Problem error={isLost(error) ? OUTAGE : error} retry={live.resume} />
    </div>
  );
  if (!view) return problem || <Loading label="Reading the session" />;
  const tabs = [
    { label: "Chat", icon: "chat", href: href("sessions", id), current: tab !== "plan" && tab !== "streams" },
    { label: "Plan", icon: "plan", href: href("sessions", id, "plan"), current: tab === "plan" },
    { label: "Streams", icon: "streams", href: href("sessions", id, "streams"), current: tab === "streams" },
  ] as const;
  return (
    <>
      <PageHeader title={nameOfSession(applications, view.status.settings.application)} about={id}>
        <Tabs label="Views of the session" tabs={tabs} />
        <MembersButton view={view} />
      </PageHeader>
      {problem}
      <Suspense fallback={<Loading />}>
        {tab === "plan" && <PlanTab view={view} runId={run} />}
        {tab === "streams" && <StreamsTab view={view} />}
        {tabs[0].current && (
          <div className="split">
            <Chat view={view} />
            {seesAll && <SidePanel view={view} />}
          </div>
        )}
      </Suspense>
    </>
  );
}
