import { isShortLived, type SessionState, type SessionSummary } from "@weir/core";
import type { Store } from "@weir/store";

export interface IndexEntry extends SessionSummary {
  /** When a run of it last failed. Only under `failureIndexPrefix`. */
  readonly failedAt?: number;
}

/** Users' sessions, by `TENANT/CREATED/ID`. The keeper writes it from the log, about a second behind. */
export const sessionIndex = (store: Store) => store.collection<IndexEntry>("runtime.sessions");

/** The kept sessions that Weir made to answer a tenant's requests are under this, for the audit alone. */
export const requestIndexPrefix = (tenant: string): string => `~${tenant}/`;

/** Each user's sessions are listed again under this. */
export const userIndexPrefix = (tenant: string, user: string): string =>
  `@${tenant}/${Buffer.from(user).toString("base64url")}/`;

/** The sessions in which a run has failed are listed again under this. */
export const failureIndexPrefix = (tenant: string): string => `!${tenant}/`;

export function indexEntriesOf({ id, settings, createdAt, failedAt }: SessionState): [id: string, value: IndexEntry][] {
  if (!settings || isShortLived(id)) return [];
  const { tenant, user, application, purpose } = settings;
  const prefixes = [purpose === undefined ? `${tenant}/` : requestIndexPrefix(tenant)];
  if (purpose === undefined && user !== undefined) prefixes.push(userIndexPrefix(tenant, user));
  const failures = purpose === undefined && failedAt !== undefined ? failureIndexPrefix(tenant) : undefined;
  if (failures) prefixes.push(failures);
  return prefixes.map((prefix) => [
    `${prefix}${String(createdAt).padStart(15, "0")}/${id}`,
    { id, createdAt, user, application, failedAt: prefix === failures ? failedAt : undefined },
  ]);
}
