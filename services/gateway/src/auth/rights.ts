import type { Caller } from "@weir/api";
import {
  FORM_VIEW,
  isJsonObject,
  isServiceAddress,
  type Json,
  type Labels,
  type Message,
  matchesPattern,
  matchesTags,
  mayRead,
  REPLY_TEXT,
  type Role,
  RUN_FINISHED,
  type SessionSettings,
  valueAt,
  WeirError,
} from "@weir/core";
import { type Access, type Application, isSecretReference } from "@weir/messages";

/** What a call needs. Beside a request's own levels there is one to read sessions. */
export type Need = Access | "reader";

const ROLES_FOR: Readonly<Record<Need, readonly Role[]>> = {
  viewer: ["viewer", "member", "approver", "developer", "admin"],
  reader: ["viewer", "member", "developer", "admin"],
  member: ["member", "developer", "admin"],
  approver: ["approver", "admin"],
  developer: ["developer", "admin"],
  admin: ["admin"],
  internal: [],
};

/** The roles that may look at every session of their tenant, and at all that is in it. */
const OVERSEERS: readonly Role[] = ["viewer", "developer", "admin"];
/** The control messages that an end user's app needs. */
const USERS_CONTROLS: ReadonlySet<string> = new Set([
  "form",
  "form.closed",
  "error",
  "cancel",
  "progress",
  "stream.reset",
]);

const hasRole = ({ principal }: Caller, roles: readonly Role[]): boolean =>
  principal.roles.some((role) => roles.includes(role));

export const meets = (caller: Caller, need: Need): boolean => hasRole(caller, ROLES_FOR[need]);
export const oversees = (caller: Caller): boolean => hasRole(caller, OVERSEERS);
export const forbidden = (why: string): WeirError => new WeirError("forbidden", why);

/** Throws unless the caller has a role for the operation, and its credential a scope. */
export function authorize(caller: Caller, operation: string, need: Need): void {
  if (!meets(caller, need))
    throw forbidden(`${operation} needs one of these roles: ${ROLES_FOR[need].join(", ") || "none has it"}.`);
  if (caller.scopes && !caller.scopes.some((pattern) => matchesPattern(pattern, operation))) {
    throw forbidden(`This credential has no scope for ${operation}. It has: ${caller.scopes.join(", ")}.`);
  }
}

export function mayUseApplication({ applications }: Caller, application: string | undefined): boolean {
  return applications === undefined || (application !== undefined && applications.includes(application));
}

/** Whether a session exists at all, as far as this caller can tell. */
export function maySee(
  caller: Caller,
  settings: Pick<SessionSettings, "tenant" | "user" | "application" | "purpose">,
): boolean {
  if (settings.tenant !== caller.tenant || !mayUseApplication(caller, settings.application)) return false;
  // Weir's own sessions hold what other people asked of the services.
  if (settings.purpose !== undefined && settings.purpose !== "replay") return meets(caller, "admin");
  return settings.user === caller.principal.user || oversees(caller);
}

/**
 * Whether the caller may write to a session. Its agents act with its user's rights, so only that user or an admin may.
 */
export const mayWriteTo = (caller: Caller, { user }: SessionSettings): boolean =>
  user === caller.principal.user || meets(caller, "admin");

export const isInAudience = ({ principal }: Caller, labels: Labels): boolean => mayRead(principal.groups, labels);

/** An end user sees what they said, what is asked of them, and the application's outputs. No one sees past an audience. */
export function maySeeMessage(caller: Caller, application: Application | undefined, message: Message): boolean {
  if (!isInAudience(caller, message.labels)) return false;
  if (oversees(caller)) return true;
  const { kind, from, tags } = message;
  if (kind === "control") return USERS_CONTROLS.has(tags[0] as string);
  if (from === "user" || tags[0] === RUN_FINISHED || tags[0] === FORM_VIEW || tags[0] === REPLY_TEXT) return true;
  return application?.outputs ? matchesTags({ include: application.outputs }, tags) : !isServiceAddress(from);
}

/** Why only an admin may register this adapter, if that is so: it reaches the factory's programs, files or secrets. */
export function adminOnlyPartOf(adapter: Json | undefined): string | undefined {
  if (!isJsonObject(adapter)) return undefined;
  const model = String(adapter.model);
  if (adapter.kind === "command" || valueAt(adapter, ["server", "transport"]) === "stdio") return "a program";
  if (adapter.kind === "onnx" && (!/^\w[\w.-]*\/\w[\w.-]*$/.test(model) || model.endsWith(".onnx")))
    return "a local path";
  return adapter.kind !== "plan" && adapter.kind !== "query" && namesLocalThing(adapter)
    ? "a secret or a file"
    : undefined;
}

function namesLocalThing(value: Json | undefined): boolean {
  if (typeof value === "string") return isSecretReference(value) || value.startsWith("stored:");
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(
    ([key, part]) =>
      (key === "ca" && typeof part === "string" && !part.includes("BEGIN")) || namesLocalThing(part as Json),
  );
}
