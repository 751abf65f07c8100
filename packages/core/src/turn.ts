import { z } from "zod";
import { UsageSchema } from "./budget.ts";
import { ActionToConfirmSchema } from "./confirmation.ts";
import { FailureSchema } from "./errors.ts";
import { JsonObjectSchema, JsonSchema } from "./json.ts";
import { RunSchema } from "./run.ts";
import { TableSchema } from "./table.ts";

/** The tag that starts a turn of a conversation. A turn is a run, whose output `reply` is its `Reply`. */
export const TURN = "plan.turn";
/** The tag of the chunks of a reply's text. */
export const REPLY_TEXT = "reply.text";
/** The code with which a new turn closes the questions of an earlier one. */
export const MOVED_ON = "moved_on";

export const MAX_MESSAGE_LENGTH = 100_000;
const MAX_HISTORY_MESSAGES = 10_000;

export const InstructionsSchema = z.string().max(100_000);
export const TimeZoneSchema = z.string().refine(isTimeZone, 'give an IANA time zone, such as "Europe/Berlin"');

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** The value of a `plan.turn` message. */
export const TurnRequestSchema = z.strictObject({
  message: z.string().max(MAX_MESSAGE_LENGTH).regex(/\S/, "say something"),
  /**
   * The moment that "today" counts from: a date, or a time with its offset. The default is when the message was sent.
   */
  now: z
    .union([z.iso.datetime({ offset: true }), z.iso.date()], "give a date or a time in ISO 8601, with its offset")
    .optional(),
  /** Added to the session's, for this turn. */
  instructions: InstructionsSchema.optional(),
  /** Earlier messages from another system. They are used only in a session's first turn. */
  history: z
    .array(z.strictObject({ role: z.enum(["user", "assistant"]), content: z.string() }))
    .max(MAX_HISTORY_MESSAGES)
    .optional(),
});
export type TurnRequest = z.input<typeof TurnRequestSchema>;

/** A turn's request as the task planner gets it, with what the fold knows of the session. */
export const TurnInputSchema = TurnRequestSchema.required({ now: true }).extend({
  /** The agents that have joined. */
  members: z.array(z.string()),
  /** The actions of earlier turns that wait for an approver. */
  awaiting: z.array(z.object({ agent: z.string(), arguments: JsonObjectSchema })),
});
export type TurnInput = z.output<typeof TurnInputSchema>;

export const CitationSchema = z.object({
  /** The text cites it as `[ref]`. */
  ref: z.int(),
  source: z.string(),
  file: z.string(),
  heading: z.string().optional(),
  page: z.int().optional(),
  text: z.string(),
});
export type Citation = z.infer<typeof CitationSchema>;

export const ReplySchema = z.object({
  /** The id of the turn's run, by which feedback names it. */
  id: z.string(),
  kind: z.enum(["answer", "question", "confirm", "decline"]),
  /** Markdown, for the end user. */
  text: z.string(),
  /** What the reply is about, the main one last. */
  tables: z.array(TableSchema),
  citations: z.array(CitationSchema),
  /** The main table as Vega-Lite, where a chart helps. */
  chart: JsonObjectSchema.optional(),
  /** Things that the person could say next. */
  suggestions: z.array(z.string()).optional(),
  /** With `confirm`: the writes that a yes would make. */
  actions: z.array(ActionToConfirmSchema).optional(),
  /** The open question that `session.answer` takes, where the turn waits at one. */
  question: z.object({ id: z.string(), schema: JsonObjectSchema, value: JsonSchema.optional() }).optional(),
  /** If true, the turn is waiting for an approver, and goes on once they decide. */
  awaitsApproval: z.boolean().optional(),
  /** For developers: why it declined, or what failed on the way. */
  error: FailureSchema.optional(),
  /** For developers: each query, plan and write that led to it. */
  runs: z.array(RunSchema),
  usage: UsageSchema,
});
export type Reply = z.output<typeof ReplySchema>;
