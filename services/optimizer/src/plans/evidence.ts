import type { Goal } from "../search/goal.ts";
import type { Profile } from "../stats/profile.ts";
import type { Subject } from "../stats/statistics.ts";
import type { LearnedStrategies } from "../strategies/strategy-learner.ts";
import type { Candidate, Task } from "./resolved-plan.ts";

/** The measurements and prices that a step is priced from. */
export interface Evidence {
  readonly tenant: string;
  readonly goal: Goal;
  readonly nowMs: number;
  readonly learner: ReadonlyMap<Task, LearnedStrategies | undefined>;
  profileOf(subject: Subject): Profile;
  /** Whether a run may use it now. */
  isAvailable(candidate: Candidate): boolean;
  /** The list price of one call to a model. */
  modelCost(model: string, size: number | undefined): number | undefined;
}
