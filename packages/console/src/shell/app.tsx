import { useQuery } from "@tanstack/react-query";
import { type Overview, systemOverview } from "@weir/messages";
import { Boundary, Empty, hasCode, Loading, Problem, takeOverDrafts } from "@weir/react";
import { lazy, type ReactNode, Suspense } from "react";
import { SessionPage } from "../session/session-page.tsx";
import { SessionsPage } from "../session/sessions-page.tsx";
import { weir } from "./client.ts";
import { homeOf, OverviewContext } from "./overview.ts";
import { finishSignIn, SignInRefused } from "./provider-sign-in.ts";
import { go, href, useRoute } from "./route.ts";
import { Sidebar } from "./sidebar.tsx";
import { SignIn } from "./sign-in.tsx";

const OVERVIEW_EVERY_MS = 15_000;

const AgentsPage = lazy(() => import("../agents/agents-page.tsx"));
const DataPage = lazy(() => import("../data/data-page.tsx"));
const ApprovalsPage = lazy(() => import("../operate/approvals-page.tsx"));
const UsagePage = lazy(() => import("../operate/usage-page.tsx"));
const AdminPage = lazy(() => import("../operate/admin-page.tsx"));

/** Finishes any sign-in and loads the overview. If the tab's user has changed, it goes to the home page. */
async function loadOverview(): Promise<Overview> {
  await finishSignIn();
  const overview = await weir.request(systemOverview, {});
  const { tenant, principal } = overview;
  if (principal && takeOverDrafts(`${tenant}/${principal.user}`)) go();
  return overview;
}

export function App(): ReactNode {
  const [asked, ...rest] = useRoute();
  const { data, error, refetch } = useQuery({
    queryKey: ["overview"],
    queryFn: loadOverview,
    refetchInterval: ({ state }) => state.data !== undefined && OVERVIEW_EVERY_MS,
    refetchOnWindowFocus: false,
  });
  if (error instanceof SignInRefused || hasCode(error, "unauthorized") || hasCode(error, "forbidden"))
    return <SignIn error={error} />;
  if (!data) return <main className="centred">{error ? <Problem error={error} retry={refetch} /> : <Loading />}</main>;
  // A link to a session leads an approver, who may read none, to the approvals.
  const section = asked === undefined || asked === "sessions" ? homeOf(data) : asked;
  return (
    <OverviewContext value={data}>
      <div className="shell">
        <button type="button" className="skip" onClick={() => document.querySelector("main")?.focus()}>
          Skip to the page
        </button>
        <Sidebar section={section} />
        <main tabIndex={-1}>
          <Boundary key={section}>
            <Suspense fallback={<Loading />}>{pageOf(section, rest)}</Suspense>
          </Boundary>
        </main>
      </div>
    </OverviewContext>
  );
}

function pageOf(section: string, [first, second, third]: readonly string[]): ReactNode {
  switch (section) {
    case "sessions":
      return first ? <SessionPage key={first} id={first} tab={second} run={third} /> : <SessionsPage />;
    case "agents":
      return <AgentsPage name={first} />;
    case "data":
      return <DataPage source={first} table={second} column={third} />;
    case "approvals":
      return <ApprovalsPage tab={first} />;
    case "usage":
      return <UsagePage />;
    case "admin":
      return <AdminPage tab={first} />;
    default:
      return (
        <Empty icon="search" title="There is no such page">
          <a href={href("sessions")}>Go to the sessions</a>
        </Empty>
      );
  }
}
