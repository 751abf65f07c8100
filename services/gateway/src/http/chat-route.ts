import { type ChatOptions, Session } from "@weir/client";
import { BudgetSchema, LabelsSchema, parse, type Reply, ReplySchema, TurnRequestSchema } from "@weir/core";
import type { Transport } from "@weir/messages";
import { z } from "zod";
import { eventStream, wantsEvents } from "./event-stream.ts";
import { bodyOf } from "./read-body.ts";
import type { Route } from "./route.ts";

const ChatBodySchema = TurnRequestSchema.extend({
  /** Makes a retry safe: a known id gives that turn's reply. */
  id: z.string().min(1).max(200).optional(),
  budget: BudgetSchema.optional(),
  labels: LabelsSchema.partial().optional(),
});

/** `session.chat` for a request from outside. */
export function chatWith(
  api: Transport,
  session: string,
  body: unknown,
  controls: Pick<ChatOptions, "signal" | "onText"> = {},
): Promise<Reply> {
  return new Session(api, session).chat({ ...parse(ChatBodySchema, body, { what: "The message" }), ...controls });
}

/** The turn goes on if the client leaves, so that it can send the same `id` again and get the reply. */
export const CHAT_ROUTE: Route = {
  method: "post",
  path: "/sessions/:id/chat",
  summary:
    "Says something to the assistant, and gives its reply. As server-sent events, `text` events come before `reply`.",
  body: ChatBodySchema,
  reply: ReplySchema,
  async handle(c, api) {
    const [session, body] = [c.req.param("id") as string, await bodyOf<unknown>(c)];
    if (!wantsEvents(c)) return c.json((await chatWith(api, session, body)) as object);
    return eventStream(c, async (send) => {
      await send("reply", await chatWith(api, session, body, { onText: (text) => void send("text", text) }));
      return "end";
    });
  },
};
