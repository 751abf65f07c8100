import { mayRead, type Principal } from "@weir/core";
import type { AccessRule, Readers } from "@weir/messages";

/** The rules of a source that apply to one principal. Its view of the source depends on nothing else. */
export interface ApplicableRules {
  /** The rules that restrict it. */
  readonly binding: readonly AccessRule[];
  /** The column rules that name it as a reader. Only these open a sensitive column. */
  readonly granting: readonly AccessRule[];
}

function isAmong({ user, roles, groups }: Principal, readers: Readers = {}): boolean {
  return (
    (readers.users ?? []).includes(user) ||
    (readers.roles ?? []).some((role) => roles.includes(role)) ||
    mayRead(groups, { trusted: true, audience: readers.groups ?? [] })
  );
}

export function applicableRules(rules: readonly AccessRule[], principal: Principal): ApplicableRules {
  const binding = rules.filter(({ only, except }) => !isAmong(principal, only ?? except));
  return { binding, granting: rules.filter((rule) => rule.columns && !binding.includes(rule)) };
}
