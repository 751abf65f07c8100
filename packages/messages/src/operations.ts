import { FailureSchema } from "@weir/core";
import { z } from "zod";
import { defineRequest } from "./define-request.ts";
import { InstantSchema } from "./governance.ts";

/** How long a run with work to do must have been silent to count as stuck. */
const IdleMinutesSchema = z.number().nonnegative().default(5);
const runAddress = { session: z.string(), run: z.string() };

export const TroubledRunSchema = z.object({
  ...runAddress,
  status: z.enum(["failed", "aborted", "stuck"]),
  user: z.string().optional(),
  /** When it ended, or last made progress. */
  at: z.number(),
  error: FailureSchema.optional(),
  /** The agents that failed in it, or that it waits for. */
  agents: z.array(z.string()),
  /** The agents that write, and that were started in it. */
  writers: z.array(z.string()),
});
export type TroubledRun = z.infer<typeof TroubledRunSchema>;

export const runList = defineRequest({
  tag: "run.list",
  summary: "Lists the runs that have failed or are stuck, and have not been retried, a page of sessions at a time.",
  access: "admin",
  mode: "lookup",
  request: () =>
    z.strictObject({
      /** `failed` includes the runs that a budget aborted. */
      status: z.enum(["failed", "stuck"]).default("failed"),
      since: InstantSchema.optional(),
      session: z.string().optional(),
      agent: z.string().optional(),
      code: z.string().optional(),
      idleMinutes: IdleMinutesSchema,
      /** The `next` of the page before. */
      after: z.string().optional(),
    }),
  /** A page may be empty and still have a `next`. */
  reply: () => z.object({ runs: z.array(TroubledRunSchema), next: z.string().optional() }),
});

export const runRetry = defineRequest({
  tag: "run.retry",
  summary: "Starts failed or stuck runs again in their sessions, each at most once.",
  access: "admin",
  mode: "write",
  request: () =>
    z.strictObject({
      runs: z.array(z.object(runAddress)).max(1_000),
      /** Also retries runs in which an agent that writes was started. A person is then asked before each `once` action. */
      repeatWrites: z.boolean().default(false),
      idleMinutes: IdleMinutesSchema,
    }),
  /** Each has the id of the new run, or why there is none. */
  reply: () => z.array(z.object({ ...runAddress, retry: z.string().optional(), skipped: z.string().optional() })),
});

const ErasedSchema = z.object({
  sessions: z.int(),
  /** False while the archiver has still to delete them. They cannot be read meanwhile. */
  deleted: z.boolean(),
  /** The services that were not running, and so still hold what they held of the user. Erase again once they run. */
  missed: z.array(z.string()).optional(),
});

export const sessionErase = defineRequest({
  tag: "session.erase",
  summary: "Cancels and deletes one session, or all of one user's.",
  access: "admin",
  mode: "write",
  request: () =>
    z
      .strictObject({ session: z.string().optional(), user: z.string().min(1).max(200).optional() })
      .refine(({ session, user }) => (session === undefined) !== (user === undefined), "give a session or a user"),
  reply: () => ErasedSchema,
});

export const sessionDelete = defineRequest({
  tag: "session.delete",
  summary: "Cancels and deletes a session, for its own user or an admin. The audit keeps its lines.",
  access: "member",
  mode: "write",
  request: () => z.strictObject({ session: z.string() }),
  reply: () => z.null(),
});

export const sessionExpire = defineRequest({
  tag: "session.expire",
  summary: "Deletes the sessions that have no open work, and have been idle for some days.",
  access: "admin",
  mode: "write",
  request: () => z.strictObject({ days: z.number().positive(), dryRun: z.boolean().default(false) }),
  reply: () => ErasedSchema,
});

export const asideList = defineRequest({
  tag: "aside.list",
  summary: "Lists the records that could not be decoded. They belong to no tenant, so only the operator may ask.",
  access: "admin",
  mode: "lookup",
  request: () => z.strictObject({ limit: z.int().min(1).max(100).default(100), after: z.string().optional() }),
  reply: () =>
    z.object({
      records: z.array(
        z.object({ partition: z.int(), offset: z.int(), session: z.string(), reason: z.string(), body: z.string() }),
      ),
      next: z.string().optional(),
    }),
});

export const planErase = defineRequest({
  tag: "plan.erase",
  summary: "Makes the planner and the registry forget what they learned from these runs of the asking session.",
  access: "internal",
  mode: "lookup",
  request: () => z.object({ runs: z.array(z.string()) }),
  reply: () => z.null(),
});

export const agentErase = defineRequest({
  tag: "agent.erase",
  summary: "Takes these requests out of every agent's past uses.",
  access: "internal",
  mode: "lookup",
  request: () => z.object({ requests: z.array(z.string()) }),
  reply: () => z.null(),
});

/** Stands for the name of a user who has been erased. */
export const ERASED_USER = "(erased)";

export const usageErase = defineRequest({
  tag: "usage.erase",
  summary:
    "Takes a user's name off what they spent, deletes the examples from their sessions, and empties the tenant's cache of agents' results.",
  access: "internal",
  mode: "lookup",
  request: () => z.object({ userSha256: z.string().describe("In hex, since this request is logged too") }),
  reply: () => z.null(),
});

export const dataErase = defineRequest({
  tag: "data.erase",
  summary: "Empties the tenant's cache of what models answered in queries.",
  access: "internal",
  mode: "lookup",
  request: () => z.object({}),
  reply: () => z.null(),
});

/** The requests that no agent answers, since they reach across sessions. */
export const OPERATION_TAGS: ReadonlySet<string> = new Set(
  [runList, runRetry, sessionErase, sessionExpire, asideList].map(({ tag }) => tag),
);
