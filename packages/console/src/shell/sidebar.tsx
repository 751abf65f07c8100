import type { Role } from "@weir/core";
import { hasRole, Icon, type IconName } from "@weir/react";
import type { ReactNode } from "react";
import { useApprovals } from "../operate/use-approvals.ts";
import { RecentConversations } from "../session/recent-conversations.tsx";
import { credential, signOut } from "./client.ts";
import logo from "./logo.svg";
import { SESSION_READERS, useOverview } from "./overview.ts";
import { href } from "./route.ts";
import { toggleTheme, useTheme } from "./theme.ts";

const SECTIONS: readonly { name: string; label: string; icon: IconName; roles?: Role[] }[] = [
  { name: "sessions", label: "Sessions", icon: "chat", roles: SESSION_READERS },
  { name: "agents", label: "Agents", icon: "agent" },
  { name: "data", label: "Data", icon: "data", roles: ["member", "developer"] },
  { name: "approvals", label: "Approvals", icon: "shield", roles: ["approver"] },
  { name: "usage", label: "Usage", icon: "chart", roles: ["developer"] },
  { name: "admin", label: "Admin", icon: "sliders", roles: [] },
];

export function Sidebar({ section }: { readonly section: string }): ReactNode {
  const overview = useOverview();
  const waiting = useApprovals(hasRole(overview, "approver")).data?.length ?? 0;
  const other = useTheme() === "dark" ? "light" : "dark";
  return (
    <header className="sidebar">
      <a className="brand" href={href()}>
        <img src={logo} alt="" width={26} height={26} /> Weir
      </a>
      <nav aria-label="Sections">
        {SECTIONS.filter(({ roles }) => !roles || hasRole(overview, ...roles)).map(({ name, label, icon }) => (
          <a key={name} href={href(name)} aria-current={name === section ? "page" : undefined}>
            <Icon name={icon} />
            <span>{label}</span>
            {name === "approvals" && waiting > 0 && <span className="count">{waiting}</span>}
          </a>
        ))}
      </nav>
      {hasRole(overview, "member", "developer") && <RecentConversations />}
      <div className="account">
        <div className="grow clip">
          <div className="clip">{overview.principal?.user ?? "Operator"}</div>
          <div className="muted small clip">{overview.tenant} tenant</div>
        </div>
        <button type="button" className="quiet" aria-label={`Use the ${other} theme`} onClick={toggleTheme}>
          <Icon name={other === "dark" ? "moon" : "sun"} />
        </button>
        {credential.get() && (
          <button type="button" className="quiet" aria-label="Sign out" onClick={signOut}>
            <Icon name="exit" />
          </button>
        )}
      </div>
    </header>
  );
}
