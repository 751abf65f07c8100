import { WeirError } from "@weir/core";
import type { Case } from "../cases/case-file.ts";
import { type EvalContext, isOutOfMoney, runCases } from "../cases/run-cases.ts";
import { type Candidate, candidatesOf, type Demonstration } from "./candidates.ts";
import { race, roundsOf, type Score, type Standing } from "./race.ts";
import type { Split } from "./split-cases.ts";
import type { TunedStep } from "./tuned-step.ts";
import { writeInstructions } from "./write-instructions.ts";

/** The current prompt is run on this many learning cases, to find its mistakes. */
export const MAX_PROBES = 32;
const CURRENT_PROMPT: Candidate = { name: "today's prompt", prompt: {} };

export interface SearchOptions {
  readonly candidates: number;
  readonly examples: number;
  /** How many instructions a model writes. */
  readonly rewrites: number;
  /** The user's own instructions to try. */
  readonly try?: readonly string[];
  readonly seed: string;
}

export interface Searched {
  readonly baseline: Standing<Candidate>;
  readonly standings: readonly Standing<Candidate>[];
  readonly notes: readonly string[];
}

/** Learns from the learning cases, makes the candidates, and races them on the choosing cases. */
export async function searchPrompts(
  context: EvalContext,
  step: TunedStep,
  split: Split,
  options: SearchOptions,
): Promise<Searched> {
  const { learning, choosing } = split;
  const { seed } = options;
  const demonstrations = await gatherDemonstrations(context, step, learning);
  const isWorded = step.reads("instructions");
  const written = await writeInstructions(context, step, demonstrations, {
    count: isWorded ? options.rewrites : 0,
    seed,
  });
  const entrants = candidatesOf({
    demonstrations,
    instructions: isWorded ? [...(options.try ?? []), ...written.instructions] : [],
    count: options.candidates,
    examplesEach: step.reads("examples") ? options.examples : 0,
    seed,
  });
  const notes = [...new Set(written.failures)].map((why) => `An attempt at new instructions failed. ${why}`);
  if (entrants.length === 0) {
    const advice = "Give instructions with --try, or cases that it can learn from.";
    throw new WeirError(
      "invalid_input",
      [`There is nothing to try: no new instructions and no examples. ${advice}`, ...notes].join(" "),
    );
  }
  const rounds = roundsOf(entrants.length, choosing.length);
  const { baseline, standings, wasCut } = await race(CURRENT_PROMPT, entrants, rounds, scorerFor(context, step, split));
  if (baseline.scores.length === 0)
    throw new WeirError(
      "out_of_money",
      "The money does not cover one round and the held-out cases. Raise --max-cost, or lower --candidates.",
    );
  if (wasCut) notes.push("The money for the search ran out, so it ended early. Raise --max-cost to finish it.");
  return { baseline, standings, notes };
}

/**
 * The scorer stops the search when only enough money is left for the held-out cases, priced at the costliest prompt so
 * far.
 */
function scorerFor(context: EvalContext, step: TunedStep, { choosing, heldOut }: Split): Score<Candidate> {
  const { spendLimit } = context;
  let costliestCaseUsd = 0;
  return async ({ prompt }, from, to) => {
    if (!spendLimit.covers(costliestCaseUsd * (to - from + 2 * heldOut.length))) return undefined;
    const spentUsd = spendLimit.spentUsd;
    try {
      const results = await runCases(context, step.with(prompt), choosing.slice(from, to));
      costliestCaseUsd = Math.max(costliestCaseUsd, (spendLimit.spentUsd - spentUsd) / Math.max(1, results.length));
      return results.map(({ score }) => score);
    } catch (error) {
      if (isOutOfMoney(error)) return undefined;
      throw error;
    }
  };
}

/** An agent learns from what the cases expect. A plan's step, which has no labels of its own, learns from runs that passed. */
async function gatherDemonstrations(
  context: EvalContext,
  step: TunedStep,
  learning: readonly Case[],
): Promise<Demonstration[]> {
  const results = await runCases(context, step.withStepExposed, learning.slice(0, MAX_PROBES));
  const [first] = results;
  if (first?.error && results.every(({ error }) => error))
    throw new WeirError(
      first.error.code,
      `Every run of ${step.subject.name} failed. ${first.place}: ${first.error.message}`,
    );
  return learning.flatMap(({ key, input, expected }, at): Demonstration[] => {
    const result = results[at];
    if (expected && step.subject.agent) return [{ key, example: { input, output: expected }, miss: result?.reason }];
    const example = result?.score === 1 ? step.exampleIn(input, result.outputs) : undefined;
    return example ? [{ key, example }] : [];
  });
}
