import { isShortLived, type SessionState, type SessionSummary } from "@weir/core";
import type { Store } from "@weir/store";

/** Users' sessions, by `TENANT/CREATED/ID`. The keeper writes it from the log, about a second behind. */
export const sessionIndex = (store: Store) => store.collection<SessionSummary>("runtime.sessions");

export function indexEntryOf({
  id,
  settings,
  createdAt,
}: SessionState): { id: string; value: SessionSummary } | undefined {
  if (!settings || settings.purpose !== undefined || isShortLived(id)) return undefined;
  const { tenant, user, application } = settings;
  return { id: `${tenant}/${String(createdAt).padStart(15, "0")}/${id}`, value: { id, createdAt, user, application } };
}
