import { z } from "zod";
import { toUsd } from "../budget.ts";
import { OpenFormSchema } from "../form-view.ts";
import { JsonObjectSchema, JsonSchema } from "../json.ts";
import { LabelsSchema } from "../labels.ts";
import { TagFilterSchema } from "../tags.ts";
import { chunksOf } from "./feeds.ts";
import { SessionSettingsSchema } from "./record.ts";
import type { Firing, Member, Place, SessionState } from "./state.ts";
import { sessionTitle } from "./title.ts";

const PlaceStatusSchema = z.object({
  port: z.string(),
  listen: TagFilterSchema,
  optional: z.boolean(),
  /** The `seq` of each message that waits in it. */
  holds: z.array(z.int()),
});

const JoinStatusSchema = z.object({
  agent: z.string(),
  scope: z.string(),
  places: z.array(PlaceStatusSchema),
  /** The inputs that keep it from firing. */
  missing: z.array(z.string()),
});
export type JoinStatus = z.infer<typeof JoinStatusSchema>;

const QuestionSchema = z.object({
  id: z.string(),
  /** On the confirmation of a write, which takes true or false. Its value describes the action. */
  kind: z.literal("confirm").optional(),
  agent: z.string(),
  run: z.string().optional(),
  prompt: z.string(),
  schema: JsonObjectSchema,
  value: JsonSchema.optional(),
  labels: LabelsSchema,
  dueAt: z.number().optional(),
});
export type OpenQuestion = z.infer<typeof QuestionSchema>;

export const SessionStatusSchema = z.object({
  id: z.string(),
  title: z.string().optional(),
  settings: SessionSettingsSchema,
  seq: z.int(),
  agents: z.array(JoinStatusSchema),
  firings: z.array(
    z.object({
      id: z.string(),
      agent: z.string(),
      run: z.string().optional(),
      openedAt: z.number(),
      waiting: z.boolean(),
    }),
  ),
  runs: z.array(z.string()),
  questions: z.array(QuestionSchema),
  /** The standing forms that are open. */
  forms: z.array(OpenFormSchema.extend({ agent: z.string(), labels: LabelsSchema })),
  usage: z.object({ costUsd: z.number(), tokens: z.int(), steps: z.int() }),
});
export type SessionStatus = z.infer<typeof SessionStatusSchema>;

/** A created session as a person would ask about it: who has joined, what runs, and what everything waits for. */
export function sessionStatus(state: SessionState): SessionStatus | undefined {
  const { id, settings, seq, account } = state;
  if (!settings) return undefined;
  return {
    id,
    title: sessionTitle(state),
    settings,
    seq,
    agents: [...state.members.values()].map(joinStatus),
    firings: [...state.firings.values()].map(({ id, agent, run, openedAt, openSteps, heldBy }) => ({
      id,
      agent,
      run,
      openedAt,
      waiting: openSteps > 0 || heldBy !== undefined,
    })),
    runs: [...state.runs.keys()],
    questions: [...state.waits.values()].flatMap(({ id, firing, form, dueAt, labels }) => {
      const { agent, run } = state.firings.get(firing) as Firing;
      return form ? [{ id, agent, run, dueAt, labels, ...form, schema: form.schema as OpenQuestion["schema"] }] : [];
    }),
    forms: [...state.streams.values()].flatMap(({ form }) => form ?? []),
    usage: { costUsd: toUsd(account.spent.costNanos), tokens: account.spent.tokens, steps: account.steps },
  };
}

function joinStatus(member: Member): JoinStatus {
  return {
    agent: member.agent,
    scope: member.scope,
    places: member.places.map(({ port, filter, optional, tokens }) => ({
      port,
      listen: filter,
      optional,
      holds: tokens.map(({ seq }) => seq),
    })),
    missing: member.places.filter((place) => !place.optional && lacks(member, place)).map(({ port }) => port),
  };
}

function lacks({ pairing, places }: Member, { tokens, gathers }: Place): boolean {
  if (tokens.length === 0 || typeof pairing === "string") return tokens.length === 0;
  if (pairing.kind === "collect") return gathers && tokens.length < (pairing.count ?? Number.POSITIVE_INFINITY);
  const keys = new Set(tokens.map(({ key }) => key));
  return places.some((other) => other.tokens.some(({ key }) => !keys.has(key)));
}

/** Whether a worker should be running this firing now. */
export function isRunnable(state: SessionState, firing: Firing): boolean {
  if (firing.parked || firing.heldBy !== undefined) return false;
  return (
    !firing.feeds ||
    Object.values(firing.feeds).every((feed) => feed.chunks !== undefined || chunksOf(state, feed).length > 0)
  );
}

/** Whether the session has work that no further record or timer would wake. */
export function hasOpenWork(state: SessionState): boolean {
  if (state.outbox.size > 0) return true;
  for (const firing of state.firings.values()) if (isRunnable(state, firing)) return true;
  return false;
}
