import { randomUUID } from "node:crypto";
import { type JsonObject, parse } from "@weir/core";
import { z } from "zod";
import { bodyOf } from "../../http/read-body.ts";
import type { Handler } from "../handler.ts";
import { dataStream } from "../streaming.ts";
import { ClientMessageSchema, utteranceOf } from "../turn/chat-messages.ts";
import { errorBody, runFailure } from "./errors.ts";
import { beginExchange, type Completed } from "./exchange.ts";

/**
 * https://platform.openai.com/docs/api-reference/chat. Sampling options and tools are ignored, since each agent sets
 * its own.
 */
const RequestSchema = z.object({
  model: z.string().min(1),
  messages: z.array(ClientMessageSchema),
  user: z.string().nullish(),
  n: z.literal(1, "only one choice is given").nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

const usageOf = ({ tokens }: Completed): JsonObject => ({
  prompt_tokens: 0,
  completion_tokens: tokens,
  total_tokens: tokens,
});

export const completeChat: Handler = async (c, models, api) => {
  const { model, messages, user, stream, stream_options } = parse(RequestSchema, await bodyOf(c), {
    what: "The request",
  });
  const exchange = await beginExchange(c, models, api, { model, user, said: utteranceOf(messages) });
  const head = { id: `chatcmpl-${randomUUID()}`, created: Math.floor(Date.now() / 1000), model };
  if (!stream) {
    return exchange().then((completed) => {
      const message = { role: "assistant", content: completed.text, refusal: null };
      const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" }];
      const body: object = {
        ...head,
        object: "chat.completion",
        choices,
        usage: usageOf(completed),
        weir: completed.extension,
      };
      return c.json(body);
    }, runFailure);
  }
  const chunk = { ...head, object: "chat.completion.chunk" };
  const events = dataStream(
    c,
    async (emit, signal) => {
      const send = (delta: JsonObject): Promise<void> =>
        emit({ ...chunk, choices: [{ index: 0, delta, finish_reason: null }] });
      await send({ role: "assistant", content: "" });
      const completed = await exchange({ signal, write: (content) => send({ content }) });
      await emit({ ...chunk, choices: [{ index: 0, delta: {}, finish_reason: "stop" }], weir: completed.extension });
      if (stream_options?.include_usage) await emit({ ...chunk, choices: [], usage: usageOf(completed) });
    },
    errorBody,
  );
  const done = new TransformStream({ flush: (out) => out.enqueue(new TextEncoder().encode("data: [DONE]\n\n")) });
  return new Response(events.body?.pipeThrough(done), events);
};
