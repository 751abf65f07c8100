import {
  BudgetSchema,
  fileValueOf,
  type Message,
  parse,
  RunSchema,
  SessionStatusSchema,
  TagsSchema,
  TenantSchema,
} from "@weir/core";
import {
  ForkOptionsSchema,
  NewSessionSchema,
  REQUEST_TYPES,
  type ReadOptions,
  ReadOptionsSchema,
  type ReplayOptions,
  ReplayOptionsSchema,
  ReplaySchema,
  type RequestType,
  type RunStart,
  RunStartSchema,
  SessionCommandSchema,
  SessionPageSchema,
  SessionQuerySchema,
} from "@weir/messages";
import { z } from "zod";
import type { Admitted } from "./admission.ts";
import { CHAT_ROUTE } from "./chat-route.ts";
import { eventStream, wantsEvents } from "./event-stream.ts";
import { jsonResponse } from "./json-pieces.ts";
import { BACKUP_ROUTE } from "./operator-routes.ts";
import { bodyOf, queryOf } from "./read-body.ts";
import type { Route } from "./route.ts";

const FileQuerySchema = z.strictObject({
  name: z.string().max(500).default("file"),
  tags: TagsSchema.default(["file"]),
  id: z.string().optional(),
});

const RequestQuerySchema = z.strictObject({
  tenant: TenantSchema.optional(),
  budget: BudgetSchema.optional(),
  /** For a reply that is a list: how many items to give, and how many to pass over. */
  limit: z.int().positive().optional(),
  offset: z.int().nonnegative().default(0),
});

const sessionOf = (c: Admitted): string => c.req.param("id") as string;

/** Gives one reply, as JSON or as the last event of a stream that carries progress and heartbeats. */
async function reply(
  c: Admitted,
  work: (signal: AbortSignal, onProgress?: (message: Message) => void) => Promise<unknown>,
): Promise<Response> {
  if (!wantsEvents(c)) return jsonResponse(c, await work(c.req.raw.signal));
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
    handle: async (c, api) => c.json({ id: await api.createSession(await bodyOf(c)) }),
  },
  {
    method: "get",
    path: "/sessions",
    summary: "Lists sessions, the newest first.",
    query: SessionQuerySchema,
    reply: SessionPageSchema,
    handle: async (c, api) =>
      c.json(await api.listSessions(queryOf(c, ["tenant", "user", "application", "search", "after"]))),
  },
  {
    method: "get",
    path: "/sessions/:id",
    summary: "Shows who has joined a session, what runs, and what waits.",
    reply: SessionStatusSchema,
    handle: async (c, api) => c.json((await api.status(sessionOf(c))) as object),
  },
  {
    method: "post",
    path: "/sessions/:id/commands",
    summary: "Posts a message, answers a question, cancels work, renames the session, or changes who has joined.",
    body: SessionCommandSchema,
    reply: z.object({ seq: z.int() }),
    handle: async (c, api) => c.json(await api.send(sessionOf(c), await bodyOf(c))),
  },
  {
    method: "post",
    path: "/sessions/:id/files",
    summary: "Posts the body as a file. Its message is untrusted.",
    query: FileQuerySchema,
    reply: z.object({ seq: z.int() }),
    async handle(c, api) {
      const { name, tags, id } = parse(FileQuerySchema, queryOf(c, ["name", "id"]), { what: "The query" });
      const bytes = new Uint8Array(await c.req.arrayBuffer());
      const value = fileValueOf({ name, bytes, mediaType: c.req.header("content-type") });
      return c.json(await api.send(sessionOf(c), { kind: "post", id, tags, value, labels: { trusted: false } }));
    },
  },
  {
    method: "post",
    path: "/sessions/:id/runs",
    summary: "Starts a run from a request or a plan, and waits for its end.",
    body: RunStartSchema,
    reply: RunSchema,
    async handle(c, api) {
      const start = await bodyOf<RunStart>(c);
      return reply(c, () => api.run(sessionOf(c), start));
    },
  },
  {
    method: "post",
    path: "/sessions/:id/forks",
    summary: "Starts a new session from one of this session's messages, with an edited value or plan.",
    body: ForkOptionsSchema,
    reply: z.object({ id: z.string() }),
    handle: async (c, api) => c.json({ id: await api.fork(sessionOf(c), await bodyOf(c)) }),
  },
  {
    method: "post",
    path: "/sessions/:id/replays",
    summary: "Reproduces a session from its log, or runs it again and reports the differences.",
    body: ReplayOptionsSchema,
    reply: ReplaySchema,
    async handle(c, api) {
      const options = await bodyOf<ReplayOptions>(c);
      return reply(c, () => api.replay(sessionOf(c), options));
    },
  },
  {
    method: "get",
    path: "/sessions/:id/messages",
    summary: "Streams a session's messages as server-sent events, from `after` or `Last-Event-ID`.",
    query: ReadOptionsSchema,
    async handle(c, api) {
      const options = queryOf<ReadOptions>(c, ["run"]);
      const resumed = c.req.header("last-event-id");
      const after = resumed === undefined ? options.after : Number(resumed);
      await api.status(sessionOf(c));
      return eventStream(c, async (send, signal) => {
        for await (const message of api.read(sessionOf(c), { ...options, after, signal }))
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
    query: RequestQuerySchema,
    body: type.request,
    reply: type.reply,
    async handle(c, api) {
      const body = await bodyOf<unknown>(c);
      const { tenant, budget, limit, offset } = parse(RequestQuerySchema, queryOf(c, ["tenant"]), {
        what: "The query",
      });
      return reply(c, async (signal, onProgress) => {
        const whole = await api.request(type, body, { tenant, budget, signal, onProgress });
        if (!Array.isArray(whole) || limit === undefined) return whole;
        const next = new URLSearchParams({ ...c.req.query(), offset: String(offset + limit) });
        if (whole.length > offset + limit) c.header("link", `<${c.req.path}?${next}>; rel="next"`);
        return whole.slice(offset, offset + limit);
      });
    },
  };
}

/** The API under `/v1`. */
export const ROUTES: readonly Route[] = [
  ...sessionRoutes,
  CHAT_ROUTE,
  BACKUP_ROUTE,
  ...[...REQUEST_TYPES.values()].filter(({ access }) => access !== "internal").map(requestRoute),
];
