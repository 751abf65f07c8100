import {
  AgentNameSchema,
  BudgetSchema,
  EstimatedFigureSchema,
  EstimateSchema,
  JsonObjectSchema,
  JsonSchema,
  PinnedAgentSchema,
  PlanFlowSchema,
  PlanSchema,
  ProjectionSchema,
  SpendSchema,
  UsageSchema,
} from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";

export const MAX_STATS_OBSERVATIONS = 100_000;
export const MAX_PRICED_SLOTS = 1000;
export const MAX_SLOT_OPTIONS = 1000;

const AmountSchema = z.number().nonnegative();

/** What one use of an agent showed. Whatever is left out teaches nothing: a verdict alone is `{ agent, quality }`. */
export const StatsObservationSchema = z.object({
  agent: AgentNameSchema,
  /** Measurements are kept for each variant of an agent: a step's model, or an operator of the data planner. */
  variant: z.string().min(1).max(500).optional(),
  request: z.string().optional(),
  /** Equal inputs mark the answers of several agents to one problem, from which cascades and routers are learned. */
  input: JsonSchema.optional(),
  output: JsonSchema.optional(),
  /** The length of the inputs as JSON text, or rows for an operator. Taken from `input` by default. */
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
  request: () => StatsReportSchema,
  reply: () => z.object({ recorded: z.int() }),
  access: "developer",
  mode: "lookup",
});

/**
 * `centre` is a median for latency, and otherwise a mean. About nine in ten measurements fall between `low` and `high`.
 */
const SpreadSchema = z.object({ low: z.number(), centre: z.number(), high: z.number(), samples: z.int() }).optional();

const SubjectSchema = StatsObservationSchema.pick({ agent: true, variant: true });

/** A figure that has never been measured is absent. */
export const AgentStatsSchema = SubjectSchema.extend({
  costUsd: SpreadSchema,
  latencyMs: SpreadSchema,
  tokens: SpreadSchema,
  failureRate: SpreadSchema,
  quality: SpreadSchema,
});
export type AgentStats = z.infer<typeof AgentStatsSchema>;

export const statsShow = defineRequest({
  tag: "stats.show",
  summary: "Gives agents' measured cost, latency and quality, optionally for an input of a given size.",
  request: () =>
    z.object({ subjects: z.array(SubjectSchema).max(MAX_SLOT_OPTIONS), inputSize: AmountSchema.optional() }),
  reply: () => z.array(AgentStatsSchema),
  access: "viewer",
  mode: "lookup",
});

/** The figures that the optimizer compared. Those named in `assumed` are defaults, used where nothing was measured. */
const ComparedSchema = EstimateSchema.extend({ assumed: z.array(EstimatedFigureSchema).optional() });

/** One way to run a plan: an option's name for each step that had a choice. */
export const FrontierPointSchema = ComparedSchema.extend({
  choices: z.record(z.string(), z.string()),
  chosen: z.boolean(),
});
export type FrontierPoint = z.infer<typeof FrontierPointSchema>;

/** An option that was not taken, with its own figures. */
export const LostOptionSchema = ComparedSchema.extend({ step: z.string(), option: z.string(), reason: z.string() });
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
  request: () =>
    z.object({
      plan: PlanSchema,
      input: JsonObjectSchema.default({}),
      budget: BudgetSchema.default({}),
      /** For a replan: what the run has taken so far, and the steps that need not run again. */
      spent: UsageSchema.optional(),
      finished: z.array(z.string()).default([]),
      /** Agents that no capability may resolve to, such as one that has just failed. */
      avoid: z.array(z.string()).default([]),
    }),
  /** `plan` and `agents` are as in `plan.ready`. */
  reply: () =>
    PricingSchema.extend({
      plan: PlanSchema,
      agents: z.record(z.string(), PinnedAgentSchema),
      /** Where the gate will ask or deny, as far as the agents' declared labels show. */
      flows: z.array(PlanFlowSchema).optional(),
    }),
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
  request: () =>
    z.object({
      slots: z.array(PricedSlotSchema).max(MAX_PRICED_SLOTS),
      /** Within a run, its budget and spend apply unless these are given. */
      budget: BudgetSchema.optional(),
      spent: UsageSchema.optional(),
    }),
  reply: () => PricingSchema,
  access: "internal",
  mode: "lookup",
});

/** The payload of the one-way tag `usage.record`, which the fold sends for each metered call that spent anything. */
export const UsageRecordSchema = SpendSchema.extend({
  at: z.number(),
  agent: z.string(),
  model: z.string().optional(),
  /** Whether it charged more than was reserved for it. */
  overcharged: z.boolean(),
});
export type UsageRecord = z.infer<typeof UsageRecordSchema>;

/** `overcharged` counts the calls that charged more than their agent had declared. */
const UsageTotalSchema = z.object({ calls: z.int(), costUsd: z.number(), tokens: z.int(), overcharged: z.int() });

const UsageLineSchema = UsageTotalSchema.extend({ name: z.string() });
export type UsageLine = z.infer<typeof UsageLineSchema>;

/** The total, and the same spend by tenant, user, agent and model, the largest first. */
export const SpendReportSchema = UsageTotalSchema.extend({
  tenants: z.array(UsageLineSchema),
  users: z.array(UsageLineSchema),
  agents: z.array(UsageLineSchema),
  models: z.array(UsageLineSchema),
  /** Each UTC day that had spend, the earliest first. */
  days: z.array(UsageLineSchema),
});
export type SpendReport = z.infer<typeof SpendReportSchema>;

const DaySchema = z.iso.date("give a day as YYYY-MM-DD").optional();

export const usageReport = defineRequest({
  tag: "usage.report",
  summary: "Reports what the tenant has spent between two UTC days, both included",
  request: () => z.object({ from: DaySchema, to: DaySchema }),
  reply: () => SpendReportSchema,
  access: "developer",
  mode: "lookup",
});

export const usageAdd = defineRequest({
  tag: "usage.add",
  summary: "Adds a paid call that no session made, such as an embedding, to the tenant's usage",
  request: () => UsageRecordSchema.omit({ at: true, overcharged: true }),
  reply: () => z.object({}),
  access: "admin",
  mode: "lookup",
});

export const usageOfTenants = defineRequest({
  tag: "usage.tenants",
  summary: "Reports what all tenants have spent, to an admin of the default tenant",
  request: () => usageReport.request,
  reply: () => usageReport.reply,
  access: "admin",
  mode: "lookup",
});
