import type { PlanExample } from "@weir/messages";
import type { Route } from "./experience.ts";

export interface Lesson extends Route, PlanExample {
  /** The steps that `agents` stand for. */
  readonly steps: readonly string[];
}
