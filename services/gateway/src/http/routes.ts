import {
  type Budget,
  type ForkOptions,
  ForkOptionsSchema,
  type Message,
  type NewSession,
  NewSessionSchema,
  REQUEST_TYPES,
  type ReadOptions,
  type ReplayOptions,
  ReplayOptionsSchema,
  ReplaySchema,
  type RequestType,
  RunSchema,
  type RunStart,
  RunStartSchema,
  type SessionCommand,
  SessionCommandSchema,
  SessionPageSchema,
  type SessionQuery,
  SessionStatusSchema,
  type Transport,
  WeirError,
} from "@weir/core";
import type { Context } from "hono";
import { z } from "zod";
import { eventStream, wantsEvents } from "./event-stream.ts";

export interface Route {
  readonly method: "get" | "post";
  readonly path: string;
  readonly summary: string;
  readonly body?: z.ZodType;
  readonly reply?: z.ZodType;
  /** The desk parses what it is given, so a handler only moves values. */
  handle(c: Context, desk: Transport): Promise<Response> | Response;
}

async function bodyOf<T>(c: Context): Promise<T> {
  try {
    return (await c.req.json()) as T;
  } catch {
    throw new WeirError("invalid_input", "The body is not JSON.");
  }
}

/** The query string. The named parameters are text, and the others JSON. */
function queryOf<T>(c: Context, textual: readonly string[]): T {
  const entries = Object.entries(c.req.query()).map(([name, text]) => {
    try {
      return [name, textual.includes(name) ? text : JSON.parse(text)];
    } catch {
      throw new WeirError("invalid_input", `The parameter "${name}" must be JSON, such as 10, true or ["a"].`);
    }
  });
  return Object.fromEntries(entries) as T;
}

const sessionOf = (c: Context): string => c.req.param("id") as string;

/** Gives one reply, as JSON or as the last event of a stream that carries progress and heartbeats. */
async function reply(
  c: Context,
  work: (signal: AbortSignal, onProgress?: (message: Message) => void) => Promise<unknown>,
): Promise<Response> {
  if (!wantsEvents(c)) return c.json((await work(c.req.raw.signal)) as object);
  return eventStream(c, async (send, signal) => {
    await send("reply", await work(signal, (message) => void send("progress", message)));
    return "end";
  });
}

const sessionRoutes: readonly Route[] = [
  {
    method: "post",
    path: "/sessions",
    summary: "Creates a session.",
    body: NewSessionSchema,
    reply: z.object({ id: z.string() }),
    handle: async (c, desk) => c.json({ id: await desk.createSession(await bodyOf<NewSession>(c)) }),
  },
  {
    method: "get",
    path: "/sessions",
    summary: "Lists sessions, the newest first.",
    reply: SessionPageSchema,
    handle: async (c, desk) => c.json(await desk.listSessions(queryOf<SessionQuery>(c, ["tenant", "after"]))),
  },
  {
    method: "get",
    path: "/sessions/:id",
    summary: "Shows who has joined a session, what runs, and what waits.",
    reply: SessionStatusSchema,
    handle: async (c, desk) => c.json((await desk.status(sessionOf(c))) as object),
  },
  {
    method: "post",
    path: "/sessions/:id/commands",
    summary: "Posts a message, answers a question, cancels work, or changes who has joined.",
    body: SessionCommandSchema,
    reply: z.object({ seq: z.int() }),
    handle: async (c, desk) => c.json(await desk.send(sessionOf(c), await bodyOf<SessionCommand>(c))),
  },
  {
    method: "post",
    path: "/sessions/:id/runs",
    summary: "Starts a run from a request or a plan, and waits for its end.",
    body: RunStartSchema,
    reply: RunSchema,
    async handle(c, desk) {
      const start = await bodyOf<RunStart>(c);
      return reply(c, () => desk.run(sessionOf(c), start));
    },
  },
  {
    method: "post",
    path: "/sessions/:id/forks",
    summary: "Starts a new session from one of this session's messages, with an edited value or plan.",
    body: ForkOptionsSchema,
    reply: z.object({ id: z.string() }),
    handle: async (c, desk) => c.json({ id: await desk.fork(sessionOf(c), await bodyOf<ForkOptions>(c)) }),
  },
  {
    method: "post",
    path: "/sessions/:id/replays",
    summary: "Reproduces a session from its log, or runs it again and reports the differences.",
    body: ReplayOptionsSchema,
    reply: ReplaySchema,
    async handle(c, desk) {
      const options = await bodyOf<ReplayOptions>(c);
      return reply(c, () => desk.replay(sessionOf(c), options));
    },
  },
  {
    method: "get",
    path: "/sessions/:id/messages",
    summary: "Streams a session's messages as server-sent events, from `after` or `Last-Event-ID`.",
    async handle(c, desk) {
      const options = queryOf<ReadOptions>(c, ["run"]);
      const resumed = c.req.header("last-event-id");
      const after = resumed === undefined ? options.after : Number(resumed);
      await desk.status(sessionOf(c));
      return eventStream(c, async (send, signal) => {
        for await (const message of desk.read(sessionOf(c), { ...options, after, signal }))
          await send("message", message, message.seq);
        return options.follow === false ? "end" : "cut";
      });
    },
  },
];

function requestRoute(type: RequestType): Route {
  return {
    method: "post",
    path: `/${type.tag.replaceAll(".", "/")}`,
    summary: type.summary,
    body: type.request,
    reply: type.reply,
    async handle(c, desk) {
      const body = await bodyOf<unknown>(c);
      const { tenant, budget } = queryOf<{ tenant?: string; budget?: Budget }>(c, ["tenant"]);
      return reply(c, (signal, onProgress) => desk.request(type, body, { tenant, budget, signal, onProgress }));
    },
  };
}

/** The API under `/v1`. */
export const ROUTES: readonly Route[] = [
  ...sessionRoutes,
  ...[...REQUEST_TYPES.values()].filter(({ access }) => access !== "internal").map(requestRoute),
];
