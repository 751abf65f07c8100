import type { Plan } from "../plan/plan.ts";

export interface Option {
  readonly name: string;
  readonly plan: Plan;
}
