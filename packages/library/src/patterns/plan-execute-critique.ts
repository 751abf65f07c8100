import { type Agent, type Context, defineAgent } from "@weir/agent";
import { type Json, JsonSchema, WeirError } from "@weir/core";
import { z } from "zod";
import { checkLimits, checkPorts } from "../definition-checks.ts";
import { type AgentOptions, calling, callMember, inputsOf, type Member, tryMember } from "../member.ts";
import { checkValidators, Inspection } from "../validators/inspection.ts";
import { outcomeOf } from "./outcome.ts";

/** The steps that have been carried out, in order. */
export const StepResultsSchema = z.array(z.object({ step: JsonSchema, result: JsonSchema }));
type StepResults = z.infer<typeof StepResultsSchema>;

export interface PlanExecuteCritiqueOptions extends AgentOptions {
  /** Gives `steps`, a list. In later rounds it is given `results` and `feedback`, and plans what is still to do. */
  readonly planner: Member;
  /** Is given one `step` and the `results` so far, and gives a `result`. */
  readonly executor: Member;
  /** Validators, which are shown `results` and the last `result`. */
  readonly critics: readonly Member[];
  /** 3 by default. */
  readonly maxRounds?: number;
  /** In one plan. A longer one goes back to the planner, with none of it done. 20 by default. */
  readonly maxSteps?: number;
}

/**
 * Plans, carries the steps out in order, and has the work judged. A failed step or an objection goes back to the
 * planner. At the ceiling it gives the results so far, as `ceiling`.
 */
export function planExecuteCritique(definition: PlanExecuteCritiqueOptions): Agent {
  const { planner, executor, critics, maxRounds = 3, maxSteps = 20, ...options } = definition;
  checkLimits(options.name, { maxRounds, maxSteps });
  checkPorts(options.name, planner, "outputs", "steps");
  checkPorts(options.name, executor, "inputs", "step");
  checkPorts(options.name, executor, "outputs", "result");
  checkValidators(options.name, critics);

  /** Adds to `results`, and says what went wrong, if anything did. */
  async function execute(
    ctx: Context,
    inputs: object,
    steps: Json[],
    results: StepResults,
  ): Promise<string | undefined> {
    if (steps.length > maxSteps) return `The plan has ${steps.length} steps, and may have ${maxSteps}.`;
    for (const step of steps) {
      const done = await tryMember(ctx, executor, { ...inputs, step, results: [...results] });
      // The next plan would have the step done again, and it may have written already.
      if (!done.ok && done.acted) throw WeirError.from(done.error);
      if (!done.ok) return `The step ${JSON.stringify(step)} failed: ${done.error.message}`;
      results.push({ step, result: done.outputs.result ?? null });
    }
    return undefined;
  }

  const members = [planner, executor, ...critics];
  return defineAgent({
    description: planner.spec?.description,
    ...calling(members),
    ...options,
    inputs: inputsOf(members, "step", "result", "results", "feedback"),
    outputs: {
      result: JsonSchema,
      results: StepResultsSchema,
      outcome: outcomeOf(["done", "ceiling"], { rounds: z.int(), reason: z.string() }),
    },
    async process(inputs, ctx) {
      const inspection = new Inspection(ctx, critics);
      const results: StepResults = [];
      let advice = {};
      for (let rounds = 1; ; rounds++) {
        const { steps } = await callMember(ctx, planner, { ...inputs, results: [...results], ...advice });
        if (!Array.isArray(steps))
          throw new WeirError("invalid_output", `"${planner.name}" must give a list as steps.`);
        const fault = await execute(ctx, inputs, steps, results);
        const work = { results: [...results], result: results.at(-1)?.result ?? null };
        const { ok, reason } =
          fault === undefined ? await inspection.judge(planner, { ...inputs, ...work }) : { ok: false, reason: fault };
        if (ok || rounds === maxRounds) {
          await inspection.report();
          return { ...work, outcome: { status: ok ? "done" : "ceiling", rounds, reason } } as const;
        }
        advice = { feedback: reason };
      }
    },
  });
}
