import type { Context } from "@weir/agent";
import { type Role, WeirError } from "@weir/core";

/** An admin has every role, and so has the program that opened Weir, but not in a session that it made for a user. */
export function hasRole({ session: { principal, user } }: Context, ...roles: Role[]): boolean {
  if (principal === undefined) return user === undefined;
  return principal.roles.some((role) => role === "admin" || roles.includes(role));
}

export function requireRole(ctx: Context, what: string, ...roles: Role[]): void {
  if (hasRole(ctx, ...roles)) return;
  throw new WeirError("forbidden", `To ${what} takes the role ${[...roles, "admin"].join(" or ")}.`);
}
