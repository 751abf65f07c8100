import type { PlanExample } from "@weir/messages";
import type { AgentSequence } from "./example-model.ts";

export interface TrainingExample extends AgentSequence, PlanExample {
  /** The steps that `agents` stand for. */
  readonly steps: readonly string[];
}
