import type { ReactNode } from "react";
import { Icon } from "../ui/icon.tsx";
import { useLoad } from "../ui/use-load.ts";
import { useChatContext } from "./chat-context.ts";
import { hasCode } from "./gateway.ts";

/** Says that a conversation is a fork, and links to the one that it was forked from. */
export function ForkNote(): ReactNode {
  const { parent } = useChatContext().view.status.settings;
  if (parent === undefined) return null;
  return (
    <p className="row fork-note small muted">
      <Icon name="fork" />
      <span className="clip">
        Forked from <ParentLink parent={parent} />
      </span>
    </p>
  );
}

function ParentLink({ parent }: { readonly parent: string }): ReactNode {
  const { chat, view, hrefOf } = useChatContext();
  const { data, error } = useLoad(parent, async () => (await view.weir.sessions.open(parent)).status());
  if (hasCode(error, "not_found")) return "a conversation that has been deleted";
  const title = data?.title ?? "an earlier conversation";
  if (hrefOf) return <a href={hrefOf(parent)}>{title}</a>;
  return (
    <button type="button" className="link" onClick={() => chat.open(parent)}>
      {title}
    </button>
  );
}
