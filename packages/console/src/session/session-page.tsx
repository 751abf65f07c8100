import {
  ActionButton,
  ChatStatus,
  ChatView,
  ConversationActions,
  Empty,
  hasCode,
  Loading,
  mayWriteIn,
  useChat,
} from "@weir/react";
import { lazy, type ReactNode, Suspense } from "react";
import { gateway } from "../shell/client.ts";
import { useRole } from "../shell/overview.ts";
import { go, href } from "../shell/route.ts";
import { StreamsTab } from "../streams/streams-tab.tsx";
import { PageHeader, type Tab, Tabs } from "../ui/layout.tsx";
import { EntryExtras } from "./entry-extras.tsx";
import { MembersButton } from "./members.tsx";
import { nameOfSession } from "./sessions-page.tsx";
import { SidePanel } from "./side-panel.tsx";

const PlanTab = lazy(() => import("../plan/plan-tab.tsx"));

interface SessionPageProps {
  readonly id: string;
  readonly tab?: string;
  readonly run?: string;
}

export function SessionPage({ id, tab, run }: SessionPageProps): ReactNode {
  const seesInternals = useRole("developer", "viewer");
  const chat = useChat({ ...gateway, session: id, onSessionChange: (other) => go("sessions", other) });
  const { view } = chat;
  if (hasCode(chat.error, "not_found")) {
    return (
      <Empty icon="search" title="There is no such session">
        It may have been deleted, or be someone else's. <a href={href("sessions")}>See your sessions</a>
      </Empty>
    );
  }
  if (!view) return <ChatStatus chat={chat} />;
  const { weir, overview, status, runs } = view;
  const name = nameOfSession(overview.applications, status.settings.application);
  const isChat = tab !== "plan" && tab !== "streams";
  const hasPlans = [...runs.byId.values()].some(({ isTurn }) => !isTurn);
  const tabs: Tab[] = [
    { label: "Chat", icon: "chat", href: href("sessions", id), current: isChat },
    { label: "Plan", icon: "plan", href: href("sessions", id, "plan"), current: tab === "plan" },
    { label: "Streams", icon: "streams", href: href("sessions", id, "streams"), current: tab === "streams" },
  ];
  return (
    <>
      <PageHeader
        title={status.title ?? name}
        about={[status.title && name, seesInternals && id].filter(Boolean).join(" · ")}
      >
        {(seesInternals || hasPlans || !isChat) && (
          <Tabs label="Views of the session" tabs={seesInternals ? tabs : tabs.slice(0, 2)} />
        )}
        <div className="row session-actions">
          <MembersButton view={view} />
          {mayWriteIn(overview, status.settings) && (
            <>
              {chat.entries.length > 0 && (
                <ActionButton label="New conversation" icon="plus" look="icon" act={chat.startNew} />
              )}
              <ConversationActions weir={weir} id={id} title={status.title} onDeleted={() => go("sessions")} />
            </>
          )}
        </div>
      </PageHeader>
      <ChatStatus chat={chat} />
      <Suspense fallback={<Loading />}>
        {tab === "plan" && <PlanTab view={view} runId={run} />}
        {tab === "streams" && <StreamsTab view={view} />}
        {isChat && (
          <div className="split">
            <ChatView
              chat={chat}
              view={view}
              takesFocus
              offersReview={seesInternals || view.application === undefined}
              hrefOf={(session) => href("sessions", session)}
              extend={(entry) => <EntryExtras chat={chat} session={id} entry={entry} />}
            />
            {seesInternals && <SidePanel view={view} />}
          </div>
        )}
      </Suspense>
    </>
  );
}
