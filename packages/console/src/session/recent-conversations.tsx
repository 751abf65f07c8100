import { Icon, useConversations } from "@weir/react";
import type { ReactNode } from "react";
import { weir } from "../shell/client.ts";
import { useOverview } from "../shell/overview.ts";
import { href, useRoute } from "../shell/route.ts";

const MAX_RECENT = 30;

/** The user's own latest conversations, for the sidebar. Sessions in which nothing was said are left out. */
export function RecentConversations(): ReactNode {
  const [, open] = useRoute();
  const { data = [] } = useConversations(weir, { user: useOverview().principal?.user, limit: MAX_RECENT });
  const titled = data.filter(({ title }) => title !== undefined);
  if (titled.length === 0) return null;
  return (
    <nav className="recent" aria-label="Recent conversations">
      <p className="muted small">Recent</p>
      {titled.map(({ id, title, parent }) => (
        <a key={id} href={href("sessions", id)} title={title} aria-current={id === open ? "true" : undefined}>
          <span className="grow clip">{title}</span>
          {parent && <Icon name="fork" />}
        </a>
      ))}
    </nav>
  );
}
