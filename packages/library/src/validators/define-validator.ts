import { type Agent, type Context, defineAgent } from "@weir/agent";
import { clip } from "@weir/core";
import { z } from "zod";
import type { AgentOptions, Ports } from "../member.ts";

const MAX_REASON_CHARS = 4_000;

/** Marks a validator whose verdict is an opinion. Patterns ask it last, and only if all the others have passed. */
export const WEAK = "weak";

const verdictPorts = { ok: z.boolean(), reason: z.string() };

/** `reason` says what is wrong, in words that whoever made the value can act on. */
export interface Verdict {
  readonly ok: boolean;
  readonly reason?: string;
}

export type Validator<Inputs extends Ports = Ports> = Agent<Inputs, typeof verdictPorts>;

export interface ValidatorOptions extends AgentOptions {
  /** A capability. The optimizer may then try a cheap agent of it first, and escalate where this validator objects. */
  readonly checks?: string;
}

export interface ValidatorDefinition<Inputs extends Ports> extends ValidatorOptions {
  /** It is shown those inputs and outputs of the checked agent that have these names. */
  readonly inputs: Inputs;
  check(values: { [Port in keyof Inputs]: z.output<Inputs[Port]> }, ctx: Context): Verdict | Promise<Verdict>;
}

/**
 * An agent whose outputs are `ok` and `reason`.
 *
 * @example
 * const isEven = defineValidator({
 *   name: "is-even",
 *   inputs: { answer: z.int() },
 *   check: ({ answer }) => ({ ok: answer % 2 === 0, reason: `${answer} is odd` }),
 * });
 */
export function defineValidator<Inputs extends Ports>(definition: ValidatorDefinition<Inputs>): Validator<Inputs> {
  const { checks, check, ...options } = definition;
  return defineAgent<Inputs, typeof verdictPorts>({
    capability: checks === undefined ? undefined : `check:${checks}`,
    ...options,
    outputs: verdictPorts,
    async process(values, ctx) {
      const { ok, reason = `"${options.name}" refused it.` } = await check(values, ctx);
      return { ok, reason: ok ? "" : clip(reason, MAX_REASON_CHARS) };
    },
  });
}
