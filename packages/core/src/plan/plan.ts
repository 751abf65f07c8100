import { z } from "zod";
import { JsonObjectSchema, JsonSchema } from "../json.ts";

/** Where a value comes from: `input.NAME`, `STEP.OUTPUT` (either with a further path), or the plan itself. */
export const BindingSchema = z.union([z.strictObject({ from: z.string() }), z.strictObject({ value: JsonSchema })]);
export type Binding = z.infer<typeof BindingSchema>;

export const StepSchema = z.strictObject({
  agent: z.string().optional(),
  capability: z.string().optional(),
  version: z.int().positive().optional(),
  properties: JsonObjectSchema.optional(),
  inputs: z.record(z.string(), BindingSchema).default({}),
});
export type Step = z.output<typeof StepSchema>;

export const PlanSchema = z.strictObject({
  steps: z.record(z.string(), StepSchema),
  outputs: z.record(z.string(), BindingSchema).default({}),
});
export type Plan = z.output<typeof PlanSchema>;
export type PlanInput = z.input<typeof PlanSchema>;
