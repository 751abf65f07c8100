import { mayRead, type Principal } from "@weir/core";
import type { AccessRule, Readers } from "@weir/messages";

/** How a source's rules fall for one principal. Nothing else about the principal shapes its view. */
export interface Standing {
  /** The rules that hold it back. */
  readonly binding: readonly AccessRule[];
  /** The rules about columns that name it as a reader, which is what opens a sensitive column. */
  readonly granting: readonly AccessRule[];
}

function isAmong({ user, roles, groups }: Principal, readers: Readers = {}): boolean {
  return (
    (readers.users ?? []).includes(user) ||
    (readers.roles ?? []).some((role) => roles.includes(role)) ||
    mayRead(groups, { trusted: true, audience: readers.groups ?? [] })
  );
}

export function standingOf(rules: readonly AccessRule[], principal: Principal): Standing {
  const binding = rules.filter(({ only, except }) => !isAmong(principal, only ?? except));
  return { binding, granting: rules.filter((rule) => rule.columns && !binding.includes(rule)) };
}
