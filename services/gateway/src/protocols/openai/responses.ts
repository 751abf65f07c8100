import { randomUUID } from "node:crypto";
import { type Failure, type JsonObject, parse } from "@weir/core";
import { z } from "zod";
import { eventStream } from "../../http/event-stream.ts";
import { publicFailure } from "../../http/problems.ts";
import { bodyOf } from "../../http/read-body.ts";
import type { Handler } from "../handler.ts";
import { ClientMessageSchema, utteranceOf } from "../turn/chat-messages.ts";
import { runFailure } from "./errors.ts";
import { beginExchange, type Completed, type Exchange } from "./exchange.ts";

/** A response and its one message share an id, after their prefixes. */
const PREFIX = /^(?:resp|msg)_/;

/** An input item. One with no role refers to an earlier item, or belongs to the client's own tools. */
const ItemSchema = ClientMessageSchema.extend({
  role: z.string().default(""),
  type: z.string().nullish(),
  id: z.string().nullish(),
});

/** https://platform.openai.com/docs/api-reference/responses/create */
const RequestSchema = z.object({
  model: z.string().min(1),
  input: z.union([
    z.string().transform((content) => [ItemSchema.parse({ role: "user", content })]),
    z.array(ItemSchema),
  ]),
  instructions: z.string().nullish(),
  previous_response_id: z.string().nullish(),
  user: z.string().nullish(),
  stream: z.boolean().nullish(),
  background: z.literal(false, "a response is given only to the request that waits for it").nullish(),
  conversation: z.null("use previous_response_id, or send the earlier messages").optional(),
});

interface Head {
  readonly id: string;
  readonly model: string;
  readonly createdAt: number;
}

export const createResponse: Handler = async (c, models, api) => {
  const { model, input, instructions, previous_response_id, user, stream } = parse(RequestSchema, await bodyOf(c), {
    what: "The request",
  });
  const said = utteranceOf(instructions ? [{ role: "system", content: instructions }, ...input] : input);
  const lastReply = input.findLast(({ role, type }) => role === "assistant" || type === "item_reference");
  const named = lastReply?.type === "item_reference" ? lastReply.id : previous_response_id;
  const head = { id: randomUUID().replaceAll("-", ""), model, createdAt: Math.floor(Date.now() / 1000) };
  const exchange = await beginExchange(c, models, api, {
    model,
    user,
    said,
    id: head.id,
    follows: named?.replace(PREFIX, ""),
  });
  if (!stream) return exchange().then((completed) => c.json(responseOf(head, completed) as object), runFailure);
  return eventStream(c, async (send, signal) => {
    let count = 0;
    await streamResponse(head, exchange, signal, (type, fields) =>
      send(type, { type, sequence_number: count++, ...fields }),
    );
    return "cut";
  });
};

const partOf = (text: string): JsonObject => ({ type: "output_text", text, annotations: [], logprobs: [] });

function messageOf({ id }: Head, text?: string): JsonObject {
  const content = text === undefined ? [] : [partOf(text)];
  return {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    status: text === undefined ? "in_progress" : "completed",
    content,
  };
}

function responseOf(head: Head, completed?: Completed): JsonObject {
  const tokens = completed?.tokens ?? 0;
  return {
    id: `resp_${head.id}`,
    object: "response",
    created_at: head.createdAt,
    model: head.model,
    status: completed ? "completed" : "in_progress",
    error: null,
    incomplete_details: null,
    output: completed ? [messageOf(head, completed.text)] : [],
    usage: {
      input_tokens: 0,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: tokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: tokens,
    },
    weir: completed?.extension,
  };
}

type SendEvent = (type: string, fields: JsonObject) => Promise<void>;

async function streamResponse(head: Head, exchange: Exchange, signal: AbortSignal, send: SendEvent): Promise<void> {
  const place = { item_id: `msg_${head.id}`, output_index: 0, content_index: 0 };
  await send("response.created", { response: responseOf(head) });
  await send("response.output_item.added", { output_index: 0, item: messageOf(head) });
  await send("response.content_part.added", { ...place, part: partOf("") });
  try {
    const completed = await exchange({
      signal,
      write: (delta) => send("response.output_text.delta", { ...place, delta, logprobs: [] }),
    });
    const { text } = completed;
    await send("response.output_text.done", { ...place, text, logprobs: [] });
    await send("response.content_part.done", { ...place, part: partOf(text) });
    await send("response.output_item.done", { output_index: 0, item: messageOf(head, text) });
    await send("response.completed", { response: responseOf(head, completed) });
  } catch (thrown) {
    const { code, message }: Failure = publicFailure(thrown);
    // The API's reference has these fields at the top, and its clients look for them under `error`.
    await send("error", { code, message, param: null, error: { type: "weir_error", code, message, param: null } });
    await send("response.failed", { response: { ...responseOf(head), status: "failed", error: { code, message } } });
  }
}
