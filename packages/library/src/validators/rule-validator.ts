import { definitionError } from "../definition-checks.ts";
import type { Ports } from "../member.ts";
import { defineValidator, type Validator, type ValidatorOptions } from "./define-validator.ts";

export interface RuleValidatorOptions extends ValidatorOptions {
  /** The rule's variables. */
  readonly inputs: Ports;
  /** A CEL expression that must be true. Every JSON number is a double, so add `1.0` to one, not `1`. */
  readonly rule: string;
  readonly reason?: string;
}

type Evaluate = (values: Record<string, unknown>) => unknown;

/**
 * A rule that cannot be worked out for some values refuses them.
 *
 * @example ruleValidator({ name: "fair", inputs: { refund: z.number(), paid: z.number() }, rule: "refund <= paid" });
 */
export function ruleValidator({ rule, reason, ...options }: RuleValidatorOptions): Validator {
  let compiled: Promise<Evaluate> | undefined;
  return defineValidator({
    description: `Checks that ${rule}`,
    ...options,
    async check(values) {
      compiled ??= compile(options.name, rule, Object.keys(options.inputs));
      const evaluate = await compiled;
      try {
        return { ok: evaluate(values) === true, reason: reason ?? `This does not hold: ${rule}` };
      } catch (error) {
        return { ok: false, reason: `The rule ${rule} could not be worked out: ${(error as Error).message}` };
      }
    },
  });
}

async function compile(name: string, rule: string, variables: readonly string[]): Promise<Evaluate> {
  const { Environment } = await import("@marcbachmann/cel-js");
  const environment = new Environment();
  for (const variable of variables) environment.registerVariable(variable, "dyn");
  const { valid, type, error } = environment.check(rule);
  if (!valid)
    throw definitionError(name, `has a rule that is not valid over ${variables.join(", ")}. ${error?.message}`);
  if (type !== "bool" && type !== "dyn")
    throw definitionError(name, `has a rule that gives a ${type}, not true or false.`);
  return environment.parse(rule);
}
