import { WeirError } from "../errors.ts";

/** `s` starts a session that is kept and `t` a short-lived one; the number is the partition. */
const SESSION_ID = /^[st](\d{1,4})-[\w.-]{1,150}$/;

export const keptSessionId = (partition: number, unique: string): string => `s${partition}-${unique}`;

/** A short-lived session is not archived, so its id says where on the log it starts. */
export const shortLivedSessionId = (partition: number, unique: string, offset: number): string =>
  `t${partition}-${unique}.${offset}`;

export const startOfShortLived = (session: string): number => Number(session.slice(session.lastIndexOf(".") + 1)) || 0;

/** The session that orders a tenant's registry writes. */
export const systemSessionId = (tenant: string): string => `s0-system.${tenant}`;

/** The session that holds a tenant's budgets across sessions. */
export const ledgerSessionId = (tenant: string): string => `s0-ledger.${tenant}`;

export const isShortLived = (session: string): boolean => session.startsWith("t");

export function partitionOf(session: string, partitions: number): number {
  const partition = Number(SESSION_ID.exec(session)?.[1]);
  if (partition < partitions) return partition;
  throw sessionNotFound(session);
}

export function sessionNotFound(session: string): WeirError {
  const shown = JSON.stringify(session.slice(0, 200));
  return new WeirError("not_found", `There is no session ${shown}. List them with: weir sessions list`);
}
