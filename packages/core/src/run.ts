import { z } from "zod";
import { ProjectionSchema, UsageSchema } from "./budget.ts";
import { FailureSchema } from "./errors.ts";
import { JsonObjectSchema } from "./json.ts";
import { LabelsSchema } from "./labels.ts";
import { PlanSchema } from "./plan/plan.ts";

/** What the coordinator outputs as `run.finished`. */
export const RunEndSchema = z.object({
  status: z.enum(["done", "failed", "aborted", "cancelled"]),
  outputs: JsonObjectSchema.default({}),
  error: FailureSchema.optional(),
  /** Steps whose condition did not hold. */
  skipped: z.array(z.string()).optional(),
  /** The plan that ran, where the caller did not write it. */
  plan: PlanSchema.optional(),
  projection: ProjectionSchema.optional(),
});
export type RunEnd = z.output<typeof RunEndSchema>;

/** The value of a `run.finished` message. The fold adds the id and the usage, which no agent can misreport. */
export const RunSchema = RunEndSchema.extend({
  id: z.string(),
  usage: UsageSchema,
  /** Present only where the outputs are untrusted or restricted. */
  labels: LabelsSchema.optional(),
});
export type Run = z.output<typeof RunSchema>;
