import { type Agent, defineAgent } from "@weir/agent";
import { WeirError } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts, checkRepeatable } from "../definition-checks.ts";
import { type AgentOptions, calling, inputsOf, type Member, successfulOutputs, tryMember } from "../member.ts";
import { checkValidators, Inspection } from "../validators/inspection.ts";
import { outcomeOf } from "./outcome.ts";
import { scoreAll } from "./score-all.ts";

export interface BestOfOptions extends AgentOptions {
  /** Called `count` times at once. It is also given `attempt`, from 0, by which to vary its answer. */
  readonly generator: Member;
  /** 5 by default. */
  readonly count?: number;
  readonly filters?: readonly Member[];
  /** Is shown a candidate, and gives its `score`. The highest wins, and the earliest of equals. */
  readonly scorer: Member;
}

/** Generates, filters and selects. Where the filters leave nothing, it fails with `no_candidate` and their reasons. */
export function bestOf({ generator, count = 5, filters = [], scorer, ...options }: BestOfOptions): Agent {
  checkLimits(options.name, { count });
  checkRepeatable(options.name, [generator, scorer]);
  checkPorts(options.name, scorer, "outputs", "score");
  if (filters.length > 0) checkValidators(options.name, filters);
  const judges = [...filters, scorer];
  return defineAgent({
    description: generator.spec?.description,
    ...calling([generator, ...judges]),
    ...options,
    inputs: { ...inputsOf(judges, "attempt", ...Object.keys(generator.outputs)), ...inputsOf([generator], "attempt") },
    outputs: {
      ...generator.outputs,
      outcome: outcomeOf(["done"], { generated: z.int(), passed: z.int(), score: z.number() }),
    },
    async process(inputs, ctx) {
      const tries = Array.from({ length: count }, (_, attempt) => tryMember(ctx, generator, { ...inputs, attempt }));
      const candidates = successfulOutputs(await Promise.all(tries));
      const inspection = new Inspection(ctx, filters);
      const verdicts = await Promise.all(candidates.map((one) => inspection.judge(generator, { ...inputs, ...one })));
      await inspection.report();
      const passed = candidates.filter((_, at) => verdicts[at]?.ok);
      const [best] = await scoreAll(ctx, scorer, passed, (one) => ({ ...inputs, ...one }));
      if (best) {
        const counts = { generated: candidates.length, passed: passed.length };
        return { ...best.item, outcome: { status: "done", ...counts, score: best.score } } as const;
      }
      const reasons = [...new Set(verdicts.map(({ reason }) => reason))].join(" ");
      throw new WeirError("no_candidate", `None of the ${candidates.length} candidates passed. ${reasons}`);
    },
  });
}
