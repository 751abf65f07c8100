import type { Goal } from "../search/goal.ts";
import type { Profile } from "../stats/profile.ts";
import type { Subject } from "../stats/statistics.ts";
import type { Lesson } from "../strategies/lessons.ts";
import type { Candidate, Task } from "./outline.ts";

/** What pricing a step draws on. */
export interface Evidence {
  readonly tenant: string;
  readonly goal: Goal;
  readonly nowMs: number;
  readonly lessons: ReadonlyMap<Task, Lesson | undefined>;
  profileOf(subject: Subject): Profile;
  /** Whether a run may use it now. */
  isAvailable(candidate: Candidate): boolean;
  /** The list price of one call to a model. */
  modelCost(model: string, size: number | undefined): number | undefined;
}
