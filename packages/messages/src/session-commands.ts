import {
  BudgetSchema,
  JsonObjectSchema,
  JsonSchema,
  LabelsSchema,
  MessageSchema,
  PlanSchema,
  PrincipalSchema,
  ReplayDifferenceSchema,
  ScopeSchema,
  SessionSettingsSchema,
  TagFilterSchema,
  TagsSchema,
  TenantSchema,
  TimeZoneSchema,
  TitleSchema,
  TurnRequestSchema,
} from "@weir/core";
import { z } from "zod";

const IdSchema = z.string().min(1).max(200);
const ListenSchema = z.record(z.string(), TagFilterSchema);
/** `session:ID:profile` and `profile` are the same scope. */
const AnyScopeSchema = z
  .string()
  .transform((scope) => scope.replace(/^session:[st]\d+-[^:]*(?::|$)/, ""))
  .pipe(ScopeSchema);

const JoinSchema = z.strictObject({
  agent: z.string().min(1),
  scope: AnyScopeSchema.optional(),
  /** Replaces the agent's own rules, port by port. */
  listen: ListenSchema.optional(),
  properties: JsonObjectSchema.optional(),
});
export type JoinOptions = z.input<typeof JoinSchema>;

const MemberSchema = z.union([z.string().transform((agent): z.output<typeof JoinSchema> => ({ agent })), JoinSchema]);

const sessionSetup = {
  agents: z.array(MemberSchema).default([]),
  /** By agent, then by port. */
  listen: z.record(z.string(), ListenSchema).optional(),
  ...SessionSettingsSchema.pick({
    sources: true,
    riskTier: true,
    budget: true,
    maxDepth: true,
    midRun: true,
    instructions: true,
  }).shape,
  /** The IANA time zone. The default is UTC. */
  timeZone: TimeZoneSchema.optional(),
};

/** A named setting for sessions. */
export const ApplicationSchema = z.strictObject({
  /** Its name for people. */
  title: z.string().max(200).optional(),
  description: z.string().optional(),
  /** Things to say to it, which the console offers. */
  examples: z.array(z.string().min(1).max(500)).max(20).optional(),
  ...sessionSetup,
  /** The tags of the messages that an end user sees. Absent: all. */
  outputs: TagsSchema.optional(),
});
export type Application = z.output<typeof ApplicationSchema>;

/** What is given here is added to the application's agents, and replaces its other settings. */
export const NewSessionSchema = z.strictObject({
  application: z.string().optional(),
  tenant: TenantSchema.optional(),
  user: z.string().min(1).max(200).optional(),
  /** Whom its agents act for. It also sets `user`. */
  principal: PrincipalSchema.optional(),
  /** An agent that writes then fails with `denied`, however it is reached. */
  readOnly: z.boolean().optional(),
  ...sessionSetup,
});
export type NewSession = z.input<typeof NewSessionSchema>;

export const SessionQuerySchema = z.strictObject({
  tenant: TenantSchema.optional(),
  /** Only this user's. */
  user: z.string().min(1).max(200).optional(),
  application: z.string().optional(),
  /** Words that must all be in the title or in what the user typed, in any case and with or without accents. */
  search: z.string().max(500).optional(),
  limit: z.int().min(1).max(1_000).default(100),
  /** The `next` of the page before. */
  after: z.string().optional(),
});
export type SessionQuery = z.input<typeof SessionQuerySchema>;

const SessionSummarySchema = z.object({
  id: z.string(),
  createdAt: z.number(),
  user: z.string().optional(),
  application: z.string().optional(),
  /** As it was renamed, or else the start of its user's first message. */
  title: z.string().optional(),
  /** The session that it was forked from. */
  parent: z.string().optional(),
});
export type SessionSummary = z.infer<typeof SessionSummarySchema>;

export const SessionPageSchema = z.object({ sessions: z.array(SessionSummarySchema), next: z.string().optional() });
export type SessionPage = z.infer<typeof SessionPageSchema>;

function command<const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.strictObject({ kind: z.literal(kind), id: IdSchema.optional(), ...shape });
}

const PresentSchema = JsonSchema.refine((value) => value !== undefined, "give a value (null is one)");
/** A user's own message is trusted and unrestricted. These labels can only restrict it. */
const labels = LabelsSchema.partial().optional();
/** The W3C trace that the work belongs to. The gateway takes it from the header of that name. */
const traceparent = z.string().max(512).optional();

/** What a client can do to a session. Repeating an `id` does nothing, and gives the first `seq`. */
export const SessionCommandSchema = z.discriminatedUnion("kind", [
  command("post", {
    value: PresentSchema,
    tags: TagsSchema.default([]),
    labels,
    scope: AnyScopeSchema.optional(),
    stream: IdSchema.optional(),
    traceparent,
  }),
  /** Starts a turn of the conversation. Its `id` is that of the turn's run. */
  command("turn", { request: TurnRequestSchema, budget: BudgetSchema.default({}), labels, traceparent }),
  command("open", { stream: IdSchema, tags: TagsSchema.default([]), scope: AnyScopeSchema.default("") }),
  command("close", { stream: IdSchema }),
  command("join", JoinSchema.shape),
  command("leave", { agent: z.string(), scope: AnyScopeSchema.optional() }),
  command("share", { key: IdSchema, value: JsonSchema.optional(), labels, scope: AnyScopeSchema.default("") }),
  command("answer", { question: z.string(), value: PresentSchema }),
  command("rename", { title: TitleSchema }),
  command("cancel", { run: z.string().optional(), firing: z.string().optional() }),
]);
export type SessionCommand = z.input<typeof SessionCommandSchema>;
export type CommandOptions<Kind extends SessionCommand["kind"]> = Omit<Extract<SessionCommand, { kind: Kind }>, "kind">;

/** Starts a run at one of its stages. A known `id` names the run that it started before. */
export const RunStartSchema = z.strictObject({
  id: IdSchema,
  tag: z.enum(["ask", "plan.proposed"]),
  value: JsonSchema,
  labels,
  budget: BudgetSchema.default({}),
  traceparent,
});
export type RunStart = z.input<typeof RunStartSchema>;

export const ReadOptionsSchema = z.strictObject({
  ...TagFilterSchema.shape,
  /** Exclusive. `seq` starts at 1. */
  after: z.int().nonnegative().default(0),
  /** Whether to wait for more at the end. */
  follow: z.boolean().default(true),
  /** Adds the provisional chunks of streamed outputs. */
  chunks: z.boolean().default(false),
  /** Only the messages of this run. */
  run: z.string().optional(),
});
export type ReadOptions = z.input<typeof ReadOptionsSchema> & { readonly signal?: AbortSignal };

export const ForkOptionsSchema = z
  .strictObject({
    /** The `seq` of the last message that the fork keeps. */
    at: z.int().positive(),
    /** Replaces that message's value. */
    value: JsonSchema.optional(),
    /** Replaces the plan of that message's run. */
    plan: PlanSchema.optional(),
    /** Keeps only what came before that message, which must be the user's, so that they can say something else. */
    rewind: z.boolean().optional(),
  })
  .refine(
    ({ value, plan, rewind }) => [value, plan, rewind || undefined].filter((given) => given !== undefined).length <= 1,
    "give only one of value, plan and rewind",
  );
export type ForkOptions = z.input<typeof ForkOptionsSchema>;

export const ReplayOptionsSchema = z.strictObject({
  /** Runs today's `read` agents and models on what the session's client did. Agents that write give their recorded outputs. */
  live: z.boolean().default(false),
});
export type ReplayOptions = z.input<typeof ReplayOptionsSchema>;

export const ReplaySchema = z.object({
  /** The session in which a live replay ran. */
  session: z.string().optional(),
  messages: z.array(MessageSchema),
  differences: z.array(ReplayDifferenceSchema),
});
export type Replay = z.infer<typeof ReplaySchema>;
