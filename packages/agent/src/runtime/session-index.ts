import { isShortLived, type SessionState, type SessionSummary } from "@weir/core";
import type { Store } from "@weir/store";

/** Users' sessions, by `TENANT/CREATED/ID`. The keeper writes it from the log, about a second behind. */
export const sessionIndex = (store: Store) => store.collection<SessionSummary>("runtime.sessions");

/** The kept sessions that Weir made to answer a tenant's requests are under this, for the audit alone. */
export const requestIndexPrefix = (tenant: string): string => `~${tenant}/`;

export function indexEntryOf({
  id,
  settings,
  createdAt,
}: SessionState): { id: string; value: SessionSummary } | undefined {
  if (!settings || isShortLived(id)) return undefined;
  const { tenant, user, application, purpose } = settings;
  const prefix = purpose === undefined ? `${tenant}/` : requestIndexPrefix(tenant);
  return { id: `${prefix}${String(createdAt).padStart(15, "0")}/${id}`, value: { id, createdAt, user, application } };
}
