import { z } from "zod";
import { JsonObjectSchema, JsonSchema } from "../json.ts";

export const MAX_PLAN_STEPS = 10_000;
const MAX_LOOP_ROUNDS = 10_000;
const MAX_MAP_CONCURRENCY = 1024;
const MAX_WAIT_MS = 2 ** 31 - 1;

const ReferenceSchema = z.string().min(1).describe("input.NAME or STEP.OUTPUT, either with a further path");

const transform = z.boolean().optional().describe("Has the data planner turn the value into the input's type");

/** Where a value comes from: the run's input, a step's output, or the plan itself. */
export const BindingSchema = z.union(
  [
    z.strictObject({
      from: ReferenceSchema,
      or: z.array(ReferenceSchema).optional().describe("Tried in order where `from` has no value"),
      default: JsonSchema.optional().describe("Used where no reference has a value"),
      transform,
    }),
    z.strictObject({ value: JsonSchema.refine((value) => value !== undefined), transform }),
  ],
  { error: 'expected { from: "STEP.OUTPUT" }, { from: "input.NAME" } or { value: ... }' },
);
export type Binding = z.infer<typeof BindingSchema>;

const BindingsSchema = z.record(z.string(), BindingSchema).default({});

/** Holds if every comparison in it does. With none, it holds unless the value is false, null, 0 or empty. */
export const PlanTestSchema = z.strictObject({
  from: ReferenceSchema,
  is: JsonSchema.optional(),
  isNot: JsonSchema.optional(),
  oneOf: z.array(JsonSchema).optional(),
  above: z.number().optional(),
  below: z.number().optional(),
  exists: z.boolean().optional(),
});
export type PlanTest = z.infer<typeof PlanTestSchema>;

const PlanConditionSchema = z.union([PlanTestSchema, z.array(PlanTestSchema).min(1)], {
  error: "expected { from } with any of is, isNot, oneOf, above, below and exists, or a list of these",
});
export type PlanCondition = z.infer<typeof PlanConditionSchema>;

const MapSchema = z.strictObject({
  over: z.string().describe("The input that is fed a list"),
  concurrency: z.int().min(1).max(MAX_MAP_CONCURRENCY).optional().describe("16 by default"),
});

const LoopSchema = z.strictObject({
  max: z.int().min(1).max(MAX_LOOP_ROUNDS),
  until: PlanConditionSchema.optional().describe("Tested after each round. It may name this step's own outputs"),
  feed: z.record(z.string(), z.string()).optional().describe("Input -> the output of the round before"),
  onMax: z.enum(["fail", "continue"]).optional().describe('Where `until` never held. "fail" by default'),
});

/** A step does one of three things: calls an agent (by name or capability), runs a sub-plan, or asks a person. */
export const StepSchema = z.strictObject({
  agent: z.string().optional(),
  capability: z.string().optional().describe("The optimizer chooses among the agents that have it"),
  plan: z.string().optional().describe("A sub-plan, by its name under `plans`"),
  ask: z
    .strictObject({ prompt: z.string().min(1), schema: JsonObjectSchema.optional() })
    .optional()
    .describe("A question to a person, who is shown the inputs. Its output is `answer`"),
  version: z.int().positive().optional(),
  properties: JsonObjectSchema.optional(),
  inputs: BindingsSchema,
  after: z.array(z.string()).optional().describe("Steps to wait for, beside those that feed it"),
  when: PlanConditionSchema.optional().describe("The step is skipped unless this holds"),
  map: MapSchema.optional().describe("Runs once for each item. Each output becomes a list, in the items' order"),
  loop: LoopSchema.optional(),
  timeoutMs: z.int().positive().max(MAX_WAIT_MS).optional().describe("For each attempt"),
  retries: z.int().min(0).max(100).optional(),
  backoffMs: z.int().min(0).max(MAX_WAIT_MS).optional().describe("The first wait before a retry. It then doubles"),
  fallback: z.array(z.string()).max(32).optional().describe("Agents with the same ports, tried in order"),
  compensate: z
    .strictObject({ agent: z.string(), inputs: BindingsSchema })
    .optional()
    .describe("Undoes this step if the run fails later. It may read this step's outputs"),
});
export type Step = z.output<typeof StepSchema>;
export type StepInput = z.input<typeof StepSchema>;

export const PlanBodySchema = z.strictObject({ steps: z.record(z.string(), StepSchema), outputs: BindingsSchema });
export type PlanBody = z.output<typeof PlanBodySchema>;

export const PlanSchema = z.strictObject({
  $schema: z.string().optional(),
  description: z.string().optional(),
  ...PlanBodySchema.shape,
  plans: z.record(z.string(), PlanBodySchema).optional().describe("Sub-plans. In one, `input` is its step's inputs"),
  onFailure: z.enum(["stop", "replan"]).optional().describe('Once retries and fallbacks are spent. "stop" by default'),
});
export type Plan = z.output<typeof PlanSchema>;
export type PlanInput = z.input<typeof PlanSchema>;

/** What `schemas/plan.schema.json` holds, for editors to check a plan's YAML against. */
export function planJsonSchema(): Record<string, unknown> {
  return { title: "Weir plan", ...z.toJSONSchema(PlanSchema, { io: "input", target: "draft-7", reused: "ref" }) };
}
