import { z } from "zod";
import { EffectSchema, PairingSchema, RiskTierSchema } from "../agent-spec.ts";
import { BudgetSchema, SpendSchema } from "../budget.ts";
import { ActionToConfirmSchema, PlannedSchema } from "../confirmation.ts";
import { FailureSchema } from "../errors.ts";
import { ArgumentOriginsSchema, GateDecisionSchema, GrantSchema, HeldActionSchema } from "../gate.ts";
import { JsonObjectSchema, JsonSchema } from "../json.ts";
import { LabelsSchema, LiftSchema } from "../labels.ts";
import { PrincipalSchema } from "../principal.ts";
import { TagFilterSchema } from "../tags.ts";
import { InstructionsSchema } from "../turn.ts";

export const DEFAULT_TENANT = "default";
export const TenantSchema = z.string().regex(/^[\w-]{1,64}$/, "use up to 64 letters, digits, - and _");
export const ScopeSchema = z
  .string()
  .max(500)
  .regex(/^(?:[^:]+(?::[^:]+)*)?$/, 'a scope is a path such as "profile:draft"');

export const SessionSettingsSchema = z.object({
  tenant: TenantSchema,
  user: z.string().optional(),
  principal: PrincipalSchema.optional(),
  application: z.string().optional(),
  /** The only sources that its queries may use. Absent: all. */
  sources: z.array(z.string()).optional(),
  /** What its assistant is for, and how it should behave. */
  instructions: InstructionsSchema.optional(),
  /** The IANA time zone. The default is UTC. */
  timeZone: z.string().optional(),
  riskTier: RiskTierSchema.optional(),
  /** Cost, tokens and steps limit the session as a whole. The rest are defaults for each run. */
  budget: BudgetSchema.optional(),
  /** Set to the request's tag, where Weir made the session only to answer that request. */
  purpose: z.string().optional(),
  /** What a new request or user message does while earlier work is open. The default is "parallel". */
  midRun: z.enum(["parallel", "queue", "interrupt"]).optional(),
  maxDepth: z.int().positive().optional(),
  /** No agent that writes may run in it. */
  readOnly: z.boolean().optional(),
  /** The session that it was forked from. */
  parent: z.string().optional(),
});
export type SessionSettings = z.infer<typeof SessionSettingsSchema>;

const PlaceRuleSchema = z.object({
  port: z.string(),
  filter: TagFilterSchema,
  optional: z.boolean(),
  /** Under `collect` pairing, whether this place takes many messages rather than one. */
  gathers: z.boolean(),
  streaming: z.boolean(),
});
export type PlaceRule = z.infer<typeof PlaceRuleSchema>;

/** All that the fold needs of an agent that joins. It never reads a registry. */
const JoiningSchema = z.object({
  agent: z.string(),
  version: z.int().optional(),
  scope: ScopeSchema,
  pairing: PairingSchema,
  places: z.array(PlaceRuleSchema),
  properties: JsonObjectSchema.optional(),
});
export type Joining = z.output<typeof JoiningSchema>;

/** A budget that several sessions share, for one period. */
const PoolSchema = z.object({ key: z.string(), limit: SpendSchema.partial(), until: z.number() });
export type Pool = z.infer<typeof PoolSchema>;

/** Why work may already have been done although the log does not show it. Its `once` actions then wait for a person. */
const DoubtSchema = z.enum(["restored", "retried", "diverged"]);
export type Doubt = z.infer<typeof DoubtSchema>;

const tags = z.array(z.string());
const at = z.number();
/** The fields of a record from a client. The id makes a retry safe. */
const posted = { at, id: z.string() };
/** The W3C trace that the work belongs to. */
const traced = { traceparent: z.string().max(512).optional() };
/**
 * The fields of a record from a worker. Only the epoch that holds the firing may write. Epoch 0 is work that needed no
 * claim.
 */
const worked = { at, firing: z.string(), epoch: z.int() };
/** A question that this record opens stops the clocks of the work that waits for it. Older logs lack it. */
const pausing = { pauses: z.boolean().optional() };
const instruction = {
  agent: z.string(),
  version: z.int().optional(),
  inputs: JsonObjectSchema,
  properties: JsonObjectSchema.optional(),
  timeoutMs: z.number().optional(),
  labels: LabelsSchema,
};
const metered = {
  ...posted,
  firing: z.string(),
  agent: z.string(),
  run: z.string().optional(),
  model: z.string().optional(),
  pools: z.array(PoolSchema).optional(),
};

function record<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.object({ kind: z.literal(kind), ...shape });
}

const writes = z.array(z.object({ key: z.string(), value: JsonSchema.optional() })).optional();

/** An outcome from another session, which a fork reuses for a firing with the same key. */
const RecalledSchema = z.object({
  key: z.string(),
  outputs: JsonObjectSchema,
  labels: LabelsSchema,
  tags: tags.optional(),
  writes,
});
export type Recalled = z.infer<typeof RecalledSchema>;

/** Follows `create` in a fork. Its whole history is folded in one step, so that no worker acts on a part of it. */
const forkRecord = record("fork", {
  ...posted,
  ...pausing,
  history: z.array(JsonSchema),
  recalled: z.array(RecalledSchema),
  /** The `once` agents that acted in the original. A person is asked before one acts again. */
  guarded: z.array(z.string()),
  /** A live replay, in which no agent that writes may run. */
  dry: z.boolean(),
});

const clientRecords = [
  record("create", {
    ...posted,
    fold: z.int(),
    settings: SessionSettingsSchema,
    members: z.array(JoiningSchema),
    /** The session has no record before this log offset, so readers need not search earlier ones. */
    notBefore: z.number().optional(),
  }),
  record("post", {
    ...posted,
    ...traced,
    value: JsonSchema,
    tags,
    labels: LabelsSchema,
    scope: z.string().optional(),
    stream: z.string().optional(),
    /** Set on a message from another session, which must be of the same tenant. */
    sender: z.object({ agent: z.string(), tenant: z.string(), depth: z.int() }).optional(),
    doubt: DoubtSchema.optional(),
  }),
  record("start", {
    ...posted,
    ...traced,
    tag: z.string(),
    value: JsonSchema,
    labels: LabelsSchema,
    budget: BudgetSchema,
    doubt: DoubtSchema.optional(),
  }),
  /** `by` is the person who sent it, for the audit. */
  record("execute", { ...posted, ...traced, ...instruction, by: z.string().optional() }),
  record("open", { ...posted, stream: z.string(), tags, scope: z.string() }),
  record("close", { ...posted, stream: z.string() }),
  record("join", { ...posted, member: JoiningSchema }),
  record("leave", { ...posted, agent: z.string(), scope: z.string().optional() }),
  record("share", {
    ...posted,
    scope: z.string(),
    key: z.string(),
    value: JsonSchema.optional(),
    labels: LabelsSchema,
  }),
  record("answer", {
    ...posted,
    question: z.string(),
    value: JsonSchema,
    by: z.string().optional(),
    /** False where the sender is no approver, and so may not decide the outcome of a `once` action. */
    approver: z.boolean().optional(),
  }),
  record("decide", {
    ...posted,
    question: z.string(),
    decision: z.enum(["allow", "edit", "reject"]),
    arguments: JsonObjectSchema.optional(),
    lift: LiftSchema.optional(),
    note: z.string().optional(),
    by: z.string().optional(),
  }),
  /** Without a run or a firing, it cancels all open work. */
  record("cancel", {
    ...posted,
    run: z.string().optional(),
    firing: z.string().optional(),
    error: FailureSchema.optional(),
  }),
  /** It makes no message, so an older Weir that sets it aside still numbers the session's messages alike. */
  record("rename", { ...posted, title: z.string() }),
  /** The audit's lines for a session that has been deleted. */
  record("audit", {
    ...posted,
    entries: z.array(
      z.looseObject({ at: z.string(), agent: z.string(), user: z.string().optional(), by: z.string().optional() }),
    ),
  }),
  /** Cancels all open work, and leaves a session that does not exist and cannot be created again. */
  record("erase", posted),
] as const;

const workerRecords = [
  /** `id` is the nonce that tells two claims of one epoch apart. */
  record("claim", { ...worked, ...pausing, id: z.string(), effect: EffectSchema }),
  /**
   * The gate's verdict on the firing or on one of its model calls. An `ask` verdict comes with `held` or with
   * `confirm`.
   */
  record("verdict", {
    ...worked,
    ...pausing,
    id: z.string(),
    decision: GateDecisionSchema,
    rule: z.string(),
    reason: z.string().optional(),
    model: z.string().optional(),
    labels: LabelsSchema,
    held: HeldActionSchema.optional(),
    confirm: ActionToConfirmSchema.optional(),
  }),
  /** Takes a confirmation that the person has already given for these arguments, if one is left. */
  record("confirmed", { ...worked, id: z.string(), arguments: JsonObjectSchema }),
  /** Chunks and progress notes, in order. `index` counts the batches of this epoch. */
  record("emit", {
    ...worked,
    index: z.int(),
    labels: LabelsSchema,
    tags: tags.optional(),
    parts: z.array(
      z.union([z.object({ output: z.string(), chunks: z.array(JsonSchema) }), z.object({ note: JsonSchema, tags })]),
    ),
  }),
  record("step", {
    ...worked,
    name: z.string(),
    value: JsonSchema.optional(),
    labels: LabelsSchema,
    /** For a model call: its prompt and parameters. */
    modelCall: JsonSchema.optional(),
  }),
  record("call", {
    ...worked,
    ...instruction,
    name: z.string(),
    key: z.string().optional(),
    grant: GrantSchema.optional(),
    planned: PlannedSchema.optional(),
    origins: ArgumentOriginsSchema.optional(),
    doubt: DoubtSchema.optional(),
    streams: z.record(z.string(), z.object({ call: z.string(), output: z.string() })).optional(),
  }),
  /** A question to a person, or with no form a sleep. */
  record("wait", {
    ...worked,
    ...pausing,
    name: z.string(),
    labels: LabelsSchema,
    timeoutMs: z.number().optional(),
    form: z.object({ prompt: z.string(), schema: JsonObjectSchema, value: JsonSchema.optional() }).optional(),
  }),
  record("abandon", { ...worked, name: z.string() }),
  /** The worker releases a firing that only waits. `settled` is how many of its steps the worker had seen end. */
  record("park", { ...worked, settled: z.int() }),
  /** The next attempt repeats the calls that failed, except those in `kept`. */
  record("retry", { ...worked, failures: z.int(), error: FailureSchema, kept: z.array(z.string()).optional() }),
  /** The worker will not run the firing until an approver says so. */
  record("suspend", { ...worked, id: z.string(), reason: z.string() }),
  record("commit", {
    ...worked,
    labels: LabelsSchema,
    outputs: JsonObjectSchema.optional(),
    error: FailureSchema.optional(),
    tags: tags.optional(),
    writes,
    /** The handler read shared values or history, so its inputs alone do not decide its outputs. */
    stateful: z.boolean().optional(),
    /** The agent is one of the policy's validators. */
    lift: LiftSchema.optional(),
    letters: z.array(z.object({ session: z.string(), value: JsonSchema, tags })).optional(),
  }),
] as const;

const budgetRecords = [
  record("reserve", { ...metered, epoch: z.int(), max: SpendSchema }),
  /** Accepted from any epoch, so that an attempt which lost its claim is charged too. It needs no reservation. */
  record("settle", { ...metered, spend: SpendSchema }),
  /** On a ledger session: an allowance for one reservation. */
  record("draw", { ...posted, pools: z.array(PoolSchema), max: SpendSchema }),
  record("release", { ...posted, pools: z.array(PoolSchema), spend: SpendSchema, drawn: z.boolean() }),
] as const;

const supervisorRecords = [
  /** Ends whatever was due by `at`. */
  record("tick", { at }),
  record("sent", { at, letter: z.string() }),
  /** Marks a gap: the records before this one came from a backup, or the log lost some. Later work may be missing. */
  record("restore", posted),
] as const;

/** What a session's log holds. Messages, and all other state, come from folding these. */
export const RecordSchema = z.discriminatedUnion("kind", [
  ...clientRecords,
  forkRecord,
  ...workerRecords,
  ...budgetRecords,
  ...supervisorRecords,
]);
export type SessionRecord = z.output<typeof RecordSchema>;
export type RecordOf<Kind extends SessionRecord["kind"]> = Extract<SessionRecord, { kind: Kind }>;
export type ClientRecord = z.output<(typeof clientRecords)[number]>;
export type WorkerRecord = z.output<(typeof workerRecords)[number]>;
