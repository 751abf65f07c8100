import type { Option } from "../search/slot.ts";
import type { Strategy } from "../strategies/strategy.ts";
import type { Candidate } from "./resolved-plan.ts";

/** A way to make one call of a step: one agent, or a strategy over several. */
export interface StepOption extends Option {
  readonly candidates: readonly Candidate[];
  readonly strategy?: Strategy;
}

/** The agent of a plain option, or the first that a strategy asks. */
export const candidateOf = ({ candidates }: StepOption): Candidate => candidates[0] as Candidate;
