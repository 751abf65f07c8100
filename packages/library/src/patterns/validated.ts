import { type Agent, defineAgent } from "@weir/agent";
import { WeirError } from "@weir/core";
import { type AgentOptions, calling, callMember, inputsOf, type Member } from "../member.ts";
import { checkValidators, Inspection } from "../validators/inspection.ts";

export interface ValidatedOptions extends AgentOptions {
  readonly agent: Member;
  readonly validators: readonly Member[];
}

/**
 * An agent that fails with `validation_failed` unless every validator passes its outputs. A plan's step that names it
 * thereby requires the validators, and its `fallback` takes over where they object.
 */
export function validated({ agent, validators, ...options }: ValidatedOptions): Agent {
  checkValidators(options.name, validators);
  const mayRepeat = agent.spec?.effect === "read";
  return defineAgent({
    description: agent.spec?.description,
    ...calling([agent, ...validators]),
    ...options,
    inputs: { ...inputsOf(validators, ...Object.keys(agent.outputs)), ...agent.inputs },
    outputs: agent.outputs,
    async process(inputs, ctx) {
      const outputs = await callMember(ctx, agent, inputs);
      const inspection = new Inspection(ctx, validators);
      const { ok, reason } = await inspection.judge(agent, { ...inputs, ...outputs });
      await inspection.report();
      if (ok) return outputs;
      throw new WeirError("validation_failed", `What "${agent.name}" gave did not pass. ${reason}`, {
        retryable: mayRepeat,
      });
    },
  });
}
