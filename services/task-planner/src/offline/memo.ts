import { isJsonObject, type JsonObject, JsonObjectSchema, JsonSchema, PlanSchema } from "@weir/core";
import { z } from "zod";

/** A plan over agents, with the request that it was read from and the values given for its questions so far. */
const AgentTaskSchema = z.object({ request: z.string(), plan: PlanSchema, input: JsonObjectSchema });
export type AgentTask = z.output<typeof AgentTaskSchema>;

/** Rows of one table, by their keys, in the order in which they were shown. `count` may exceed the keys that are kept. */
const RowsSchema = z.object({
  source: z.string(),
  table: z.string(),
  key: z.array(z.string()),
  keys: z.array(z.array(JsonSchema)),
  count: z.int(),
});
export type Rows = z.output<typeof RowsSchema>;

const MemoSchema = z.object({
  /** How many step names have been used. */
  steps: z.int().default(0),
  /** What handled the last part of a message that was served. */
  last: z.enum(["data", "agents", "documents"]).optional(),
  /** The data planner's reading of the last question, which a follow-up edits. */
  reading: JsonObjectSchema.optional(),
  /** What "the second one" and "them" refer to. */
  rows: RowsSchema.optional(),
  /** The last question, if the data gave it no answer. A follow-up must not edit the answer before it. */
  unanswered: z.string().optional(),
  /** A question that may mean one of `choices`, if the last reply asked which. */
  unsure: z
    .object({
      question: z.string(),
      previous: z.custom<JsonObject>(isJsonObject).optional(),
      choices: z.array(z.string()),
    })
    .optional(),
  /** A request that waits for the user to choose the row that the conversation is about. */
  waiting: z.string().optional(),
  /** Whether the last question named values of its own, which a fragment may replace. */
  hasValues: z.boolean().optional(),
  /** The selection that the conversation is about, and the revision of the session's selections that was last seen. */
  selection: z.string().optional(),
  selectionsRevision: z.int().optional(),
  /** The last question that a document answered. */
  question: z.string().optional(),
  task: AgentTaskSchema.optional(),
  /** Whether the last reply asked for a value that `task` lacks. */
  isAsking: z.boolean().optional(),
});

/** What the offline decider keeps from one turn to the next. */
export type Memo = z.output<typeof MemoSchema>;

export const readMemo = (stored: unknown): Memo => MemoSchema.safeParse(stored).data ?? { steps: 0 };
