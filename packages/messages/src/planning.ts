import {
  AgentNameSchema,
  BudgetSchema,
  JsonObjectSchema,
  JsonSchema,
  PinnedAgentSchema,
  PlanFlowSchema,
  PlannedSchema,
  PlanSchema,
  PortsSchema,
  ProjectionSchema,
  RunEndSchema,
  UsageSchema,
} from "@weir/core";
import { z } from "zod";
import { AgentChangeSchema } from "./agent-registry.ts";
import { defineRequest } from "./define-request.ts";

export const MAX_PLAN_REQUEST_LENGTH = 100_000;
export const MAX_PLAN_EXAMPLES = 100_000;

const RequestTextSchema = z.string().max(MAX_PLAN_REQUEST_LENGTH).regex(/\S/, "say what you want done");

/** Plan and run; show the plan to the user first; or plan in rounds, as a conversation's turn does. */
export const PlanningModeSchema = z.enum(["whole", "interactive", "incremental"]);
export type PlanningMode = z.infer<typeof PlanningModeSchema>;

/** The value of an `ask` message. */
export const AskSchema = z.object({
  request: RequestTextSchema,
  /** Values for the inputs of the same names, and answers to the plan's questions. */
  input: JsonObjectSchema.default({}),
  mode: PlanningModeSchema.default("whole"),
  /** Where a value is missing, or a write needs confirming: the user is asked, or the run fails. */
  onMissing: z.enum(["ask", "fail"]).default("ask"),
});
export type Ask = z.output<typeof AskSchema>;
export type AskInput = z.input<typeof AskSchema>;

/** The value of a `plan.proposed` message. */
export const PlanProposedSchema = z.object({
  plan: PlanSchema,
  input: JsonObjectSchema.default({}),
  /** What the user asked for, where a planner made the plan. */
  request: z.string().optional(),
  /**
   * Set where a planner chose the steps, so that those which write need confirming. A plan for an `ask` counts as
   * planned anyway.
   */
  planned: PlannedSchema.optional(),
});
export type PlanProposed = z.output<typeof PlanProposedSchema>;

/** The value of a `plan.ready` message: a verified plan that names an agent wherever it named a capability. */
export const PlanReadySchema = PlanProposedSchema.extend({
  /** From `pinAgents`. An agent that is left out counts as a `read` one with only required inputs. */
  agents: z.record(z.string(), PinnedAgentSchema).default({}),
  projection: ProjectionSchema.optional(),
  /** What the run had used when the plan was priced. Without it, the coordinator records that itself. */
  spent: UsageSchema.optional(),
});
export type PlanReady = z.output<typeof PlanReadySchema>;

/** The value of a `plan.outcome` message, sent for each run that came from a request. */
export const PlanOutcomeSchema = z.object({
  run: z.string(),
  request: z.string(),
  plan: PlanSchema,
  status: z.enum(["done", "failed", "aborted", "cancelled"]),
  /** The agents whose steps failed for good. */
  failedAgents: z.array(z.string()).default([]),
});
export type PlanOutcome = z.output<typeof PlanOutcomeSchema>;

/** The value of the `progress` messages, tagged `run.projection`, of a run whose budget has limits. */
export const RunProjectionSchema = z.object({
  actual: z.object({ costUsd: z.number(), latencyMs: z.number() }),
  /** What has been taken, and what the steps that are left are expected to take. */
  projected: z.object({ costUsd: z.number(), latencyMs: z.number() }),
  /** Steps still to run whose cost or time is unknown. With any, `projected` is only a lower bound. */
  unknown: z.array(z.string()).optional(),
});
export type RunProjection = z.infer<typeof RunProjectionSchema>;

/** A required value that the request lacks. The plan reads it as `input.NAME`. */
export const PlanQuestionSchema = z.object({ name: z.string(), prompt: z.string(), schema: JsonObjectSchema });
export type PlanQuestion = z.infer<typeof PlanQuestionSchema>;

export const planDraft = defineRequest({
  tag: "plan.draft",
  summary: "Plans and prices a request, and runs nothing.",
  access: "member",
  mode: "work",
  request: () =>
    z.object({
      request: RequestTextSchema,
      input: JsonObjectSchema.default({}),
      budget: BudgetSchema.optional(),
    }),
  reply: () =>
    z.object({
      plan: PlanSchema,
      projection: ProjectionSchema,
      questions: z.array(PlanQuestionSchema),
      strategy: z.enum(["grounded", "model"]),
      /** Present where the plan is a guess that `ask` would not run: the words of the request that it leaves out. */
      leftOut: z.array(z.string()).optional(),
      /** Says which limit of the budget no plan can meet. */
      refusal: z.string().optional(),
      /** Where the gate will ask or deny. */
      flows: z.array(PlanFlowSchema).optional(),
    }),
});
export type PlanDraft = z.output<typeof planDraft.reply>;

export const planComplete = defineRequest({
  tag: "plan.complete",
  summary: "Gives the default chat model's answer to some messages, with no agents and no data.",
  access: "member",
  mode: "work",
  request: () =>
    z.object({
      messages: z.array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() })).min(1),
    }),
  reply: () => z.object({ text: z.string(), tokens: z.int() }),
});

export const PlanExampleSchema = z.object({ request: RequestTextSchema, plan: PlanSchema });
export type PlanExample = z.output<typeof PlanExampleSchema>;

export const planLearn = defineRequest({
  tag: "plan.learn",
  summary: "Teaches the planner from plans that were accepted.",
  access: "developer",
  mode: "write",
  request: () => z.object({ examples: z.array(PlanExampleSchema).max(MAX_PLAN_EXAMPLES) }),
  reply: () => z.object({ learned: z.int() }),
});

export const planFeedback = defineRequest({
  tag: "plan.feedback",
  summary: "Records a thumbs up or down on a run that came from a request.",
  access: "member",
  mode: "write",
  request: () =>
    z.object({
      run: z.string().min(1),
      /** Needed only where runs of several sessions have this id. */
      session: z.string().optional(),
      verdict: z.enum(["up", "down"]),
      /** The step that earned the verdict. It then counts for that step's agent, and not for the plan. */
      step: z.string().optional(),
    }),
  reply: () => z.object({ request: z.string(), agents: z.array(z.string()) }),
});

/** A question of conversations, in any capitals and spacing, that Weir declined or whose answer was voted down. */
export const UnansweredQuestionSchema = z.object({
  question: z.string(),
  declined: z.int(),
  votedDown: z.int(),
  /** The words that meant nothing in the data. */
  unplaced: z.array(z.string()),
  /** When it was last declined or voted down, in which session, and the sources to which that session was limited. */
  at: z.number(),
  session: z.string(),
  sources: z.array(z.string()).optional(),
});
export type UnansweredQuestion = z.infer<typeof UnansweredQuestionSchema>;

export const planUnanswered = defineRequest({
  tag: "plan.unanswered",
  summary: "Lists the questions of the last 30 days that were declined or voted down, the most frequent first.",
  access: "developer",
  mode: "lookup",
  request: () => z.object({}),
  reply: () => z.array(UnansweredQuestionSchema),
});

export const planDismiss = defineRequest({
  tag: "plan.dismiss",
  summary: "Takes a question off the list of unanswered ones, until it is declined or voted down again.",
  access: "developer",
  mode: "write",
  asPrincipal: true,
  request: () => z.object({ question: z.string().min(1).max(MAX_PLAN_REQUEST_LENGTH) }),
  reply: () => z.object({ dismissed: z.int() }),
});

export const planForget = defineRequest({
  tag: "plan.forget",
  summary: "Makes the planner forget what it learned from one request, or from all.",
  access: "developer",
  mode: "write",
  request: () => z.object({ request: RequestTextSchema.optional() }),
  reply: () => z.object({ forgotten: z.int() }),
});

export const planRevise = defineRequest({
  tag: "plan.revise",
  summary: "Gives a new plan for a run in progress. Finished work that it asks for again is not redone.",
  access: "internal",
  mode: "work",
  request: () =>
    z.object({
      request: z.string().optional(),
      plan: PlanSchema,
      input: JsonObjectSchema.default({}),
      /** The outputs of each finished step. Untrusted ones are left out: a planner knows them by their schema alone. */
      finished: z.record(z.string(), z.object({ outputs: z.record(z.string(), JsonSchema).optional() })),
      /** `agents` are all that have failed in this run. */
      failed: z.object({ step: z.string(), code: z.string(), agents: z.array(z.string()) }),
    }),
  /** No plan: nothing else can serve the request. */
  reply: () => z.object({ plan: PlanSchema.optional() }),
});

/** How the registry keeps a saved plan. */
export const PlanAdapterSchema = z.object({ kind: z.literal("plan"), plan: PlanSchema });

export const planSave = defineRequest({
  tag: "plan.save",
  summary: "Checks a plan and registers it as an agent. A changed plan gets a new version.",
  access: "developer",
  mode: "write",
  request: () =>
    z.object({
      name: AgentNameSchema,
      plan: PlanSchema,
      description: z.string().max(20_000).optional(),
      /** Schemas for some of its inputs, in place of those of the ports that they feed. */
      inputs: PortsSchema.default({}),
    }),
  reply: () => AgentChangeSchema,
});

export const planRun = defineRequest({
  tag: "plan.run",
  summary: "Runs a priced plan as a part of the asker's run.",
  access: "internal",
  mode: "work",
  request: () => PlanReadySchema,
  reply: () => RunEndSchema,
});
