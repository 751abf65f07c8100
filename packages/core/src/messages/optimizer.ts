import { z } from "zod";
import { AgentNameSchema } from "../agent-spec.ts";
import { BudgetSchema, EstimateSchema, ProjectionSchema, UsageSchema } from "../budget.ts";
import { JsonObjectSchema, JsonSchema } from "../json.ts";
import { PlanSchema } from "../plan/plan.ts";
import { defineRequest } from "./define-request.ts";

export const MAX_STATS_OBSERVATIONS = 100_000;
export const MAX_PRICED_SLOTS = 1000;
export const MAX_SLOT_OPTIONS = 1000;

const AmountSchema = z.number().nonnegative();

/** What one use of an agent showed. Whatever is left out teaches nothing: a verdict alone is `{ agent, quality }`. */
export const StatsObservationSchema = z.object({
  agent: AgentNameSchema,
  /** Kept apart within an agent: the model that a step was given, or one of the data planner's operators. */
  variant: z.string().min(1).max(500).optional(),
  request: z.string().optional(),
  /** Equal inputs mark the answers of several agents to one problem, from which cascades and routers are learned. */
  input: JsonSchema.optional(),
  output: JsonSchema.optional(),
  /** The length of the inputs as JSON text, or rows for an operator. Taken from `input` unless said. */
  inputSize: AmountSchema.optional(),
  /** A validator's verdict or a person's feedback, from 0 (wrong) to 1 (right). */
  quality: z.number().min(0).max(1).optional(),
  costUsd: AmountSchema.optional(),
  tokens: AmountSchema.optional(),
  latencyMs: AmountSchema.optional(),
  /** Whether the call failed. Leave out calls that were cancelled, or that a budget refused. */
  failed: z.boolean().optional(),
});
export type StatsObservation = z.infer<typeof StatsObservationSchema>;

/** The payload of the one-way tag `stats.observe`. The coordinator sends one for each run, with an entry per call. */
export const StatsReportSchema = z.object({
  observations: z.array(StatsObservationSchema).max(MAX_STATS_OBSERVATIONS),
});
export type StatsReport = z.infer<typeof StatsReportSchema>;

export const statsRecord = defineRequest({
  tag: "stats.record",
  summary: "Teaches the optimizer from observations, and answers once they are stored",
  request: StatsReportSchema,
  reply: z.object({ recorded: z.int() }),
  access: "developer",
  mode: "lookup",
});

/** One way to run a plan: an option's name for each step that had a choice. */
export const FrontierPointSchema = EstimateSchema.extend({
  choices: z.record(z.string(), z.string()),
  chosen: z.boolean(),
});
export type FrontierPoint = z.infer<typeof FrontierPointSchema>;

/** An option that was not taken, with its own figures. */
export const LostOptionSchema = EstimateSchema.extend({ step: z.string(), option: z.string(), reason: z.string() });
export type LostOption = z.infer<typeof LostOptionSchema>;

const PricingSchema = z.object({
  /** The option taken at each step. */
  choices: z.record(z.string(), z.string()),
  /** Of the whole run, with what it has already spent. */
  projection: ProjectionSchema,
  frontier: z.array(FrontierPointSchema),
  lost: z.array(LostOptionSchema),
  /** Says which limit no plan can meet. The choice is then the plan that comes nearest. */
  refusal: z.string().optional(),
});
export type Pricing = z.infer<typeof PricingSchema>;

export const planPrice = defineRequest({
  tag: "plan.price",
  summary: "Chooses how to run a plan and projects what it will take, without running it",
  request: z.object({
    plan: PlanSchema,
    input: JsonObjectSchema.default({}),
    budget: BudgetSchema.default({}),
    /** For a replan: what the run has taken so far, and the steps that need not run again. */
    spent: UsageSchema.optional(),
    finished: z.array(z.string()).default([]),
    /** Agents that no capability may resolve to, such as one that has just failed. */
    avoid: z.array(z.string()).default([]),
  }),
  /** `plan` names an agent and a version at every step. */
  reply: PricingSchema.extend({ plan: PlanSchema }),
  access: "member",
  mode: "lookup",
});

/** A piece of work that can be done in several ways. */
export const PricedSlotSchema = z.object({
  id: z.string(),
  /** The slots that must end before this one starts. */
  after: z.array(z.string()).default([]),
  options: z
    .array(
      z.object({
        name: z.string(),
        /** What is assumed for this `inputSize` until measurements say otherwise. */
        expected: EstimateSchema,
        /** Whose measurements apply: those observed under the same `agent` and `variant`. */
        agent: AgentNameSchema.optional(),
        variant: z.string().optional(),
        inputSize: AmountSchema.optional(),
      }),
    )
    .min(1)
    .max(MAX_SLOT_OPTIONS),
});
export type PricedSlot = z.input<typeof PricedSlotSchema>;

export const planChoose = defineRequest({
  tag: "plan.choose",
  summary:
    "Chooses a source, an operator or a model for each part of a data plan, by the search that prices task plans",
  request: z.object({
    slots: z.array(PricedSlotSchema).max(MAX_PRICED_SLOTS),
    /** Within a run, its budget and spend apply unless these are given. */
    budget: BudgetSchema.optional(),
    spent: UsageSchema.optional(),
  }),
  reply: PricingSchema,
  access: "internal",
  mode: "lookup",
});
