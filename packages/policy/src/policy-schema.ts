import { CONFIRM_WRITE, GateDecisionSchema, LiftSchema } from "@weir/core";
import { SecretReferenceSchema } from "@weir/messages";
import { z } from "zod";

const MAX_RULES = 10_000;

/** The rules that hold with no policy at all, and the name under which `otherwise` decides. */
export const BUILT_IN_RULES = [
  "declared-calls",
  "role",
  "audience",
  "untrusted-write",
  CONFIRM_WRITE,
  "otherwise",
] as const;
export type BuiltInRule = (typeof BUILT_IN_RULES)[number];

const PatternsSchema = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]);

const WaivableSchema = z.enum(["untrusted-write", CONFIRM_WRITE]);

const approval = {
  /** A group that the approver must belong to. */
  approvers: z.string().min(1).optional(),
  otherThanRequester: z.boolean().optional(),
  /** With no decision by then, the action is denied. */
  expiresMs: z.int().positive().optional(),
};

const RuleSchema = z
  .strictObject({
    name: z.string().min(1).max(200),
    /** The agents that it is about, where `*` stands for any text. Absent: all. */
    agent: PatternsSchema.optional(),
    /** With this, it is about calls to these models, and not about firings. */
    model: PatternsSchema.optional(),
    /** A CEL condition. Absent: always. */
    when: z.string().min(1).max(100_000).optional(),
    decision: GateDecisionSchema,
    /** Shown to the approver, or to whoever was denied. */
    reason: z.string().max(2_000).optional(),
    /** The built-in rules that do not ask where this one holds. */
    waives: z.union([WaivableSchema, z.array(WaivableSchema).min(1)]).optional(),
    ...approval,
  })
  .superRefine((rule, ctx) => {
    const wrong = (field: string, message: string): void => ctx.addIssue({ code: "custom", path: [field], message });
    if (rule.model !== undefined && rule.decision === "ask") wrong("decision", "a model call is allowed or denied");
    if (rule.waives && rule.decision !== "allow") wrong("waives", "only a rule that allows can waive");
    for (const field of Object.keys(approval))
      if (field in rule && rule.decision !== "ask") wrong(field, "only a rule that asks has it");
  });
export type Rule = z.output<typeof RuleSchema>;

const WebhookSchema = z.strictObject({ url: z.url({ protocol: /^https?$/ }), secret: SecretReferenceSchema });
export type Webhook = z.output<typeof WebhookSchema>;

/** What a policy file holds. */
export const PolicySchema = z.strictObject({
  rules: z
    .array(RuleSchema)
    .max(MAX_RULES)
    .default([])
    .superRefine((rules, ctx) => {
      const taken = new Set<string>(BUILT_IN_RULES);
      for (const [index, { name }] of rules.entries()) {
        if (taken.has(name)) ctx.addIssue({ code: "custom", path: [index, "name"], message: `"${name}" is taken` });
        taken.add(name);
      }
    }),
  /** For a firing that no rule matches. */
  otherwise: GateDecisionSchema.default("allow"),
  /** An agent that declares no `calls`, or no `sources`, then has none. */
  requireDeclarations: z.boolean().default(false),
  /** By agent: what is lifted from the labels of its outputs. */
  validators: z.record(z.string(), LiftSchema).default({}),
  /** For every approval, beside what its rules say. */
  approvals: z.strictObject({ ...approval, webhook: WebhookSchema.optional() }).default({}),
});
export type PolicySettings = z.output<typeof PolicySchema>;
