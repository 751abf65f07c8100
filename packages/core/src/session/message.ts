import { z } from "zod";
import { JsonSchema } from "../json.ts";
import { LabelsSchema } from "../labels.ts";

export const MessageSchema = z.object({
  /** Dense within a session, from 1. It is the public cursor. */
  seq: z.int(),
  /** Milliseconds since 1970, by the sender's clock. */
  at: z.number(),
  /** A `chunk` is provisional: `stream.reset` withdraws it. A `control` message's first tag says what it is. */
  kind: z.enum(["data", "chunk", "control"]),
  value: JsonSchema,
  tags: z.array(z.string()).readonly(),
  labels: LabelsSchema,
  /** The agent that sent it, or "user". */
  from: z.string(),
  /** The `seq` of each message that caused it. */
  causes: z.array(z.int()).readonly(),
  /** A path such as `profile:draft`. Empty for the whole session. */
  scope: z.string(),
  stream: z.string().optional(),
  firing: z.string().optional(),
  run: z.string().optional(),
});
export type Message = z.infer<typeof MessageSchema>;

/** The first tag of each kind of control message. */
export type ControlTag =
  | "join"
  | "leave"
  | "execute"
  | "cancel"
  | "error"
  | "retry"
  | "progress"
  | "model.call"
  | "verdict"
  | "label.lifted"
  | "form"
  | "form.closed"
  | "scope.set"
  | "stream.open"
  | "stream.close"
  | "stream.reset";
