import { ArgumentOriginsSchema, HeldActionSchema, JsonObjectSchema, LabelsSchema, LiftSchema } from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";

/** A firing that waits for someone who may approve. */
export const ApprovalSchema = z.object({
  /** `SESSION:QUESTION`. */
  id: z.string(),
  /** `outcome`: a `once` action may already have happened, and must be looked into. */
  kind: z.enum(["action", "outcome"]),
  session: z.string(),
  run: z.string().optional(),
  firing: z.string(),
  requester: z.string().optional(),
  /** The message or request that led to it, or else its plan's description. */
  request: z.string().optional(),
  /** In a conversation: the requester's last few messages, the oldest first, up to the one that set it off. */
  conversation: z.array(z.string()).optional(),
  agent: z.string(),
  labels: LabelsSchema,
  ...HeldActionSchema.pick({ reason: true, arguments: true, properties: true, ports: true, dryRun: true }).shape,
  origins: ArgumentOriginsSchema,
  rules: z.array(z.string()),
  /** The approver must belong to each of these. */
  groups: z.array(z.string()),
  otherThanRequester: z.boolean(),
  openedAt: z.number(),
  expiresAt: z.number().optional(),
});
export type Approval = z.infer<typeof ApprovalSchema>;

export const ApprovalQuerySchema = z.strictObject({
  /** Only this session's approvals. That list is current, while the list across sessions lags by about a second. */
  session: z.string().optional(),
  limit: z.int().min(1).max(1_000).default(100),
  /** The `next` of the page before. */
  after: z.string().optional(),
});
export type ApprovalQuery = z.input<typeof ApprovalQuerySchema>;

export const ApprovalPageSchema = z.object({ approvals: z.array(ApprovalSchema), next: z.string().optional() });
export type ApprovalPage = z.infer<typeof ApprovalPageSchema>;

export const ApprovalDecisionSchema = z
  .strictObject({
    approval: z.string().regex(/^[^:]+:[^:]+$/, "give an id from the list of approvals, such as s3-9f2c:q12"),
    /** On an `outcome`, `allow` issues the action again, and `done` says that it did happen. */
    decision: z.enum(["allow", "edit", "reject", "done"]),
    /** With `edit`: the arguments to replace. */
    arguments: JsonObjectSchema.optional(),
    /** With `done`: what the action gave. */
    outputs: JsonObjectSchema.optional(),
    /** Also weakens the labels of the action, and so of its outputs. */
    lift: LiftSchema.optional(),
    note: z.string().max(2_000).optional(),
    /** Who decides, where the caller is the program that opened Weir. A principal's own name always wins. */
    by: z.string().min(1).max(200).optional(),
    /** Makes a retry safe. */
    id: z.string().min(1).max(200).optional(),
  })
  .refine((given) => (given.decision === "edit") === (given.arguments !== undefined), {
    path: ["arguments"],
    error: 'give arguments with "edit", and only then',
  });
export type ApprovalDecision = z.input<typeof ApprovalDecisionSchema>;

/** One line of the audit: who did what, on which data, under which decision. */
export const AuditEntrySchema = z.object({
  at: z.iso.datetime(),
  session: z.string(),
  run: z.string().optional(),
  /** The lines about one firing share it. */
  firing: z.string(),
  /** Whom the session acts for, or who made a change. Absent for the operator. */
  user: z.string().optional(),
  kind: z.enum(["action", "model", "verdict", "approval", "lift"]),
  agent: z.string(),
  caller: z.string().optional(),
  model: z.string().optional(),
  /** Left out where they are restricted. */
  arguments: JsonObjectSchema.optional(),
  /** The sources that a query read. */
  sources: z.array(z.string()).optional(),
  labels: LabelsSchema,
  decision: z.string().optional(),
  rule: z.string().optional(),
  /** The person who approved, rejected or lifted, or the validator that lifted. */
  by: z.string().optional(),
  /** For an action: "done", or the code of its failure. */
  outcome: z.string().optional(),
  detail: z.string().optional(),
});
export type AuditEntry = z.infer<typeof AuditEntrySchema>;

export const InstantSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: "give a day or a time, as in 2026-01-31 or 2026-01-31T09:00:00Z",
});

export const AuditQuerySchema = z.strictObject({
  session: z.string().optional(),
  user: z.string().optional(),
  agent: z.string().optional(),
  from: InstantSchema.optional(),
  /** Exclusive. */
  to: InstantSchema.optional(),
  /** Gives the newest entries first, about this many to a page. Otherwise they come session by session. */
  newest: z.int().min(1).max(10_000).optional(),
  /** The `next` of the page before. */
  after: z.string().optional(),
});
export type AuditQuery = z.input<typeof AuditQuerySchema>;

/** A page may be empty and still have a `next`. */
export const AuditPageSchema = z.object({ entries: z.array(AuditEntrySchema), next: z.string().optional() });
export type AuditPage = z.infer<typeof AuditPageSchema>;

export const approvalList = defineRequest({
  tag: "approval.list",
  summary: "Lists the open approvals that the caller may decide, the oldest first.",
  access: "approver",
  mode: "lookup",
  request: () => ApprovalQuerySchema,
  reply: () => ApprovalPageSchema,
});

export const approvalDecide = defineRequest({
  tag: "approval.decide",
  summary: "Allows, edits or rejects an action that waits. Of two decisions, only the first counts.",
  access: "approver",
  mode: "write",
  request: () => ApprovalDecisionSchema,
  reply: () => z.object({ seq: z.int() }),
});

/** A decision on an approval, and what came of it. */
export const PastApprovalSchema = AuditEntrySchema.pick({
  at: true,
  session: true,
  firing: true,
  user: true,
  agent: true,
  arguments: true,
  decision: true,
  by: true,
  /** Absent while the action is under way. */
  outcome: true,
  detail: true,
});
export type PastApproval = z.infer<typeof PastApprovalSchema>;

export const approvalHistory = defineRequest({
  tag: "approval.history",
  summary: "Lists the approvals that the caller has decided and what came of each, the newest first.",
  access: "approver",
  mode: "lookup",
  request: () => AuditQuerySchema.pick({ session: true, after: true }),
  reply: () => z.object({ decisions: z.array(PastApprovalSchema), next: z.string().optional() }),
});

export const auditRead = defineRequest({
  tag: "audit.read",
  summary: "Says who did what, on which data, under which decision, a page of sessions at a time.",
  access: "admin",
  mode: "lookup",
  request: () => AuditQuerySchema,
  reply: () => AuditPageSchema,
});

/** What an operator has switched off for one tenant. */
export const SwitchesSchema = z.object({
  agents: z.array(z.string()),
  sources: z.array(z.string()),
  stopped: z.boolean(),
});
export type TenantSwitches = z.infer<typeof SwitchesSchema>;

export const dataDisable = defineRequest({
  tag: "data.disable",
  summary: "Keeps every query from reading a source, or lets them again.",
  access: "admin",
  mode: "write",
  request: () => z.object({ name: z.string(), disabled: z.boolean().default(true) }),
  reply: () => SwitchesSchema,
});

export const planStop = defineRequest({
  tag: "plan.stop",
  summary: "Stops all of a tenant's runs and agents, and refuses new ones, or lets them start again.",
  access: "admin",
  mode: "write",
  request: () => z.object({ stopped: z.boolean().default(true) }),
  reply: () => SwitchesSchema,
});
