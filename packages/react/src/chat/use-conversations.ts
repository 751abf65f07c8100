import type { WeirClient } from "@weir/client";
import type { SessionQuery, SessionSummary } from "@weir/messages";
import { useEffect } from "react";
import { type Load, useLoad } from "../ui/use-load.ts";

/** On a cluster, the list of sessions is about a second behind the log. */
const INDEX_LAG_MS = 1_500;

const listeners = new Set<() => unknown>();

/** Tells every list and chat on the page that a conversation was titled, renamed or deleted. */
export function conversationsChanged(): void {
  const notify = (): void => {
    for (const listener of listeners) listener();
  };
  notify();
  setTimeout(notify, INDEX_LAG_MS);
}

conversationsChanged.subscribe = (listener: () => unknown): (() => void) => {
  listeners.add(listener);
  return () => listeners.delete(listener);
};

/** The conversations that match a query, the newest first. */
export function useConversations(weir: WeirClient, query: SessionQuery): Load<SessionSummary[]> {
  const loading = useLoad(JSON.stringify(query), () => weir.sessions.list(query));
  useEffect(() => conversationsChanged.subscribe(loading.refetch), [loading.refetch]);
  return loading;
}
