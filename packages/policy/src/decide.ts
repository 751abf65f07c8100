import {
  CONFIRM_WRITE,
  type GatedAction,
  matchesPattern,
  mayReach,
  messageOf,
  type Role,
  type Ruling,
} from "@weir/core";
import type { BuiltInRule, PolicySettings, Rule } from "./policy-schema.ts";

export interface CompiledRule extends Rule {
  /** Its condition, which may throw or give anything. */
  readonly holds: ((action: GatedAction) => unknown) | undefined;
}

export interface Policy extends Pick<PolicySettings, "otherwise" | "approvals"> {
  readonly rules: readonly CompiledRule[];
}

/** Each role may send the requests of those before it. An approver may send a viewer's. */
const ROLE_RANKS: Readonly<Record<Role, number>> = { viewer: 0, approver: 0, member: 1, developer: 2, admin: 3 };

/** The requests that an agent may send without declaring them in `calls`. Its `sources` limit what they can read. */
const NEEDS_NO_DECLARATION: ReadonlySet<string> = new Set(["data.query", "data.transform"]);

const builtIn = (name: BuiltInRule, decision: Rule["decision"], reason: string): Rule => ({ name, decision, reason });

/** Deny beats ask, and ask beats allow, whatever the order of the rules. A rule that cannot be evaluated denies. */
export function decide(policy: Policy, action: GatedAction): Ruling {
  const own = policy.rules.flatMap((rule) => match(rule, action) ?? []);
  const matched = [...builtInRules(action, own), ...own];
  if (own.length === 0 && !action.model && policy.otherwise !== "allow")
    matched.push(builtIn("otherwise", policy.otherwise, "No rule allows it."));

  const denial = matched.find(({ decision }) => decision === "deny");
  if (denial) return { decision: "deny", rule: denial.name, reason: reasonOf(denial) };
  const asking = matched.filter(({ decision }) => decision === "ask");
  const open = asking.filter(({ name }) => !action.approved.includes(name));
  // The requester confirms before an approver is asked, so that nobody approves what the requester did not mean.
  const confirming = open.find(({ name }) => name === CONFIRM_WRITE);
  if (confirming) return ask({}, [confirming]);
  if (open.length > 0) return ask(policy.approvals, open);
  const approved = asking.find(({ name }) => name !== CONFIRM_WRITE);
  if (approved) return { decision: "allow", rule: approved.name, reason: "A person approved it." };
  if (asking[0]) return { decision: "allow", rule: CONFIRM_WRITE, reason: "The person who asked confirmed it." };
  const allowing = matched.find(({ waives }) => waives) ?? matched[0];
  return { decision: "allow", rule: allowing?.name, reason: allowing?.reason };
}

function match(rule: CompiledRule, action: GatedAction): Rule | undefined {
  const { agent, model } = action;
  const isAbout = model ? rule.model !== undefined && names(rule.model, model.name) : rule.model === undefined;
  if (!isAbout || !names(rule.agent ?? "*", agent.name)) return undefined;
  const broken = (why: string): Rule => ({ name: rule.name, decision: "deny", reason: `Its condition failed: ${why}` });
  try {
    const holds = rule.holds ? rule.holds(action) : true;
    if (typeof holds !== "boolean") return broken("it gave neither true nor false.");
    return holds ? rule : undefined;
  } catch (error) {
    return broken(messageOf(error).split("\n")[0] as string);
  }
}

const names = (patterns: string | readonly string[], name: string): boolean =>
  [patterns].flat().some((pattern) => matchesPattern(pattern, name));

function builtInRules(action: GatedAction, own: readonly Rule[]): Rule[] {
  const { agent, model, labels, caller, principal, needsRole } = action;
  const rules: Rule[] = [];
  if (!mayReach(model ? { ...model, effect: "read", outside: true } : agent, labels)) {
    const readers = `[${labels.audience?.join(", ")}]`;
    const mend = `Give the ${model ? "model" : "agent"} that audience if it belongs there.`;
    rules.push(builtIn("audience", "deny", `It would get data that only ${readers} may read. ${mend}`));
  }
  if (model) return rules;
  if (caller?.calls && !NEEDS_NO_DECLARATION.has(agent.name) && !names(caller.calls, agent.name))
    rules.push(builtIn("declared-calls", "deny", `It is not among the calls that "${caller.name}" declares.`));
  if (needsRole && principal && !principal.roles.some((role) => ROLE_RANKS[role] >= ROLE_RANKS[needsRole]))
    rules.push(builtIn("role", "deny", `It needs the role ${needsRole}, which the session's user lacks.`));
  if (agent.effect === "read") return rules;
  const isWaived = (name: BuiltInRule): boolean => own.some(({ waives }) => [waives].flat().some((it) => it === name));
  if (action.planned && !isWaived(CONFIRM_WRITE))
    rules.push(builtIn(CONFIRM_WRITE, "ask", "It writes, and a planner chose it."));
  // A confirmation counts as the person stating the arguments, so it also settles `untrusted-write`.
  if (!labels.trusted && !isWaived("untrusted-write") && !action.approved.includes(CONFIRM_WRITE))
    rules.push(builtIn("untrusted-write", "ask", "It writes, and untrusted data has a say in it."));
  return rules;
}

const reasonOf = ({ name, reason, when }: Rule): string =>
  reason ?? (when === undefined ? `The rule "${name}" always applies.` : `This holds: ${when}`);

/** One approval answers for all the rules that ask, on the strictest of their terms. */
function ask(approvals: Policy["approvals"], rules: readonly Rule[]): Ruling {
  const all = [approvals, ...rules];
  const expiries = rules.flatMap(({ expiresMs = approvals.expiresMs }) => expiresMs ?? []);
  const terms = {
    rules: rules.map(({ name }) => name),
    groups: [...new Set(all.flatMap(({ approvers }) => approvers ?? []))],
    otherThanRequester: all.some(({ otherThanRequester }) => otherThanRequester),
    expiresMs: expiries.length > 0 ? Math.min(...expiries) : undefined,
    notify: approvals.webhook !== undefined,
  };
  return { decision: "ask", rule: terms.rules.at(-1) as string, reason: rules.map(reasonOf).join(" "), terms };
}
