import { type GatedAction, type GatePolicy, messageOf, parse, WeirError } from "@weir/core";
import { type CompiledRule, decide, type Policy } from "./decide.ts";
import { PolicySchema, type Rule } from "./policy-schema.ts";

const NAMES = "list<string>";

/** What a condition may name. Fields are declared, so that a misspelt one is found when the policy is loaded. */
const VARIABLES = {
  agent: { name: "string", effect: "string", outside: "bool" },
  labels: { trusted: "bool", restricted: "bool", audience: NAMES },
  principal: { user: "string", roles: NAMES, groups: NAMES, attributes: "map" },
  spend: { costUsd: "dyn", tokens: "dyn", runCostUsd: "dyn" },
  args: "map",
  properties: "map",
  model: "string",
  caller: "string",
  risk: "string",
  tenant: "string",
  application: "string",
} as const;

function variablesOf(action: GatedAction): Record<keyof typeof VARIABLES, unknown> {
  const { agent, labels, principal, user = "" } = action;
  return {
    agent: { name: agent.name, effect: agent.effect, outside: agent.outside ?? false },
    labels: { trusted: labels.trusted, restricted: labels.audience !== undefined, audience: labels.audience ?? [] },
    principal: principal ?? { user, roles: [], groups: [], attributes: {} },
    spend: action.spend,
    args: action.arguments,
    properties: action.properties,
    model: action.model?.name ?? "",
    caller: action.caller?.name ?? "",
    risk: action.riskTier,
    tenant: action.tenant,
    application: action.application ?? "",
  };
}

/**
 * Checks a policy and its conditions, or throws `invalid_policy`. CEL is loaded only where a rule has a condition.
 *
 * @example
 * const policy = await compilePolicy({ rules: [{ name: "cap", agent: "refund", when: "args.amount > 500", decision: "deny" }] });
 */
export async function compilePolicy(given: unknown, what = "The policy"): Promise<Policy & GatePolicy> {
  const { rules, validators, ...settings } = parse(PolicySchema, given ?? {}, { what, code: "invalid_policy" });
  const compile = rules.some(({ when }) => when !== undefined) ? await loadCompiler(what) : undefined;
  const policy: Policy = { ...settings, rules: rules.map((rule) => ({ ...rule, holds: compile?.(rule) })) };
  return {
    ...policy,
    hasRules: rules.length > 0 || settings.otherwise !== "allow",
    waivesConfirmation: rules.some(({ waives }) => [waives].flat().includes("confirm-write")),
    requiresDeclarations: settings.requireDeclarations,
    validators: new Map(Object.entries(validators)),
    decide: (action) => decide(policy, action),
  };
}

async function loadCompiler(what: string): Promise<(rule: Rule) => CompiledRule["holds"]> {
  const { Environment } = await import("@marcbachmann/cel-js");
  const cel = new Environment({ homogeneousAggregateLiterals: false, enableOptionalTypes: true });
  for (const [name, type] of Object.entries(VARIABLES))
    cel.registerVariable(typeof type === "string" ? { name, type } : { name, schema: type });

  return ({ name, when }) => {
    if (when === undefined) return undefined;
    const { valid, type, error } = cel.check(when);
    if (!valid || (type !== "bool" && type !== "dyn")) {
      const why = valid ? `It gives a ${type}, and must give true or false.` : messageOf(error);
      throw new WeirError("invalid_policy", `${what} has a fault in the condition of the rule "${name}". ${why}`);
    }
    const evaluate = cel.parse(when);
    return (action) => evaluate(variablesOf(action));
  };
}
