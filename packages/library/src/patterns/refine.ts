import { type Agent, defineAgent } from "@weir/agent";
import { z } from "zod";
import { checkLimits, checkRepeatable } from "../definition-checks.ts";
import { type AgentOptions, calling, callMember, inputsOf, type Member } from "../member.ts";
import { checkValidators, Inspection } from "../validators/inspection.ts";
import { outcomeOf } from "./outcome.ts";

export interface RefineOptions extends AgentOptions {
  /** From the second round on it is also given `feedback`, the objection, and `previous`, its last outputs. */
  readonly writer: Member;
  readonly validators: readonly Member[];
  /** 3 by default. */
  readonly maxRounds?: number;
}

/** Has a writer try again until every validator passes its work. At the ceiling it gives the last try, as `ceiling`. */
export function refine({ writer, validators, maxRounds = 3, ...options }: RefineOptions): Agent {
  checkLimits(options.name, { maxRounds });
  checkRepeatable(options.name, [writer]);
  checkValidators(options.name, validators);
  const fed = ["feedback", "previous"];
  return defineAgent({
    description: writer.spec?.description,
    ...calling([writer, ...validators]),
    ...options,
    inputs: { ...inputsOf(validators, ...fed, ...Object.keys(writer.outputs)), ...inputsOf([writer], ...fed) },
    outputs: { ...writer.outputs, outcome: outcomeOf(["done", "ceiling"], { rounds: z.int(), reason: z.string() }) },
    async process(inputs, ctx) {
      const inspection = new Inspection(ctx, validators);
      let advice = {};
      for (let rounds = 1; ; rounds++) {
        const outputs = await callMember(ctx, writer, { ...inputs, ...advice });
        const { ok, reason } = await inspection.judge(writer, { ...inputs, ...outputs });
        if (ok || rounds === maxRounds) {
          await inspection.report();
          return { ...outputs, outcome: { status: ok ? "done" : "ceiling", rounds, reason } } as const;
        }
        advice = { feedback: reason, previous: outputs };
      }
    },
  });
}
