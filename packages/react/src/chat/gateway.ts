import { type ConnectOptions, connect, type WeirClient } from "@weir/client";
import { type Role, WeirError } from "@weir/core";
import type { Overview } from "@weir/messages";

/** How long to wait before trying a gateway again that could not be reached. */
export const RECONNECT_MS = 2_000;

/** A client that fails as soon as its connection is lost, for a caller that shows the outage and retries by itself. */
export const connectWithoutRetries = (gateway: ConnectOptions): WeirClient => connect({ ...gateway, patienceMs: 0 });

export const hasCode = (error: unknown, ...codes: string[]): boolean =>
  error instanceof WeirError && codes.includes(error.code);

/** Whether to offer something that needs one of these roles. The gateway checks again. */
export function hasRole({ principal }: Overview, ...roles: Role[]): boolean {
  return principal?.roles.some((role) => role === "admin" || roles.includes(role)) ?? true;
}

/** A session is written in, renamed and deleted by its own user, or by an admin. */
export const mayWriteIn = (overview: Overview, { user }: { readonly user?: string }): boolean =>
  user === overview.principal?.user ? hasRole(overview, "member", "developer") : hasRole(overview, "admin");
