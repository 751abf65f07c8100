import { type Failure, parse, type Transport, WeirError } from "@weir/core";
import { z } from "zod";
import type { Admitted } from "../../http/admission.ts";
import { problem, publicFailure } from "../../http/problems.ts";
import { bodyOf } from "../../http/read-body.ts";
import { cancelOnHangUp, dataStream } from "../streaming.ts";
import type { Model, Models } from "../turn/models.ts";
import { openTurn, startTurn } from "../turn/start-turn.ts";
import type { Turn } from "../turn/turn.ts";
import { ContentSchema } from "../turn/utterance.ts";
import { bookmarkIn, streamCompletion, wholeCompletion } from "./completion.ts";

const SESSION_HEADER = "weir-session";

/** https://platform.openai.com/docs/api-reference/chat. Sampling and tools are an agent's own affair, and are passed over. */
const ChatRequestSchema = z.object({
  model: z.string().min(1),
  messages: z
    .array(z.object({ role: z.string(), content: ContentSchema }))
    .refine((messages) => messages.at(-1)?.role === "user", "end with a message whose role is user"),
  n: z.literal(1, "only one choice is given").nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});
type Messages = z.output<typeof ChatRequestSchema>["messages"];

const errorBody = ({ code, message }: Failure): object => ({
  error: { message, type: "weir_error", param: null, code },
});

/** Errors in OpenAI's shape. Its clients repeat a failed call by themselves, which must not run an agent twice. */
function endpoint(handle: (c: Admitted, models: Models) => Promise<Response>): typeof handle {
  return (c, models) =>
    handle(c, models).catch((error: unknown) => {
      if (!(error instanceof WeirError)) throw error;
      const failure = publicFailure(error);
      return Response.json(errorBody(failure), {
        status: problem(failure).status,
        headers: { "x-should-retry": "false" },
      });
    });
}

const describe = ({ name, kind, description }: Model): object => ({
  id: name,
  object: "model",
  created: 0,
  owned_by: "weir",
  kind,
  description,
});

export const listModels = endpoint(async (c, models) =>
  c.json({ object: "list", data: (await models.list()).map(describe) }),
);

export const showModel = endpoint(async (c, models) =>
  c.json(describe(await models.find(c.req.param("model") as string))),
);

export const completeChat = endpoint(async (c, models) => {
  const { model, messages, stream, stream_options } = parse(ChatRequestSchema, await bodyOf(c), {
    what: "The request",
  });
  const turn = await turnOf(c.var.admission.desk, await models.find(model), messages, c.req.header(SESSION_HEADER));
  cancelOnHangUp(c, turn);
  c.header(SESSION_HEADER, turn.session);
  if (!stream) return c.json(await wholeCompletion(turn, model));
  const options = { model, withUsage: stream_options?.include_usage === true };
  return endingWithDone(dataStream(c, (emit, signal) => streamCompletion(turn, options, emit, signal), errorBody));
});

/** The last message starts a turn, unless the assistant had just asked something: then it is the answer. */
async function turnOf(desk: Transport, model: Model, history: Messages, session: string | undefined): Promise<Turn> {
  const text = history.at(-1)?.content;
  const bookmark = bookmarkIn(history.findLast(({ role }) => role === "assistant")?.content ?? "");
  if (bookmark === undefined) return startTurn(desk, model, { text, history }, session);
  const { turn, question } = await openTurn(desk, model, bookmark);
  await turn.reply({ text }, question);
  return turn;
}

function endingWithDone(events: Response): Response {
  const done = new TransformStream({ flush: (out) => out.enqueue(new TextEncoder().encode("data: [DONE]\n\n")) });
  return new Response(events.body?.pipeThrough(done), events);
}
