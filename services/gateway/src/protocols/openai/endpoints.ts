import type { Handler } from "../handler.ts";
import type { Model } from "../turn/models.ts";
import { completeChat as chatCompletions } from "./chat-completions.ts";
import { refusal } from "./errors.ts";
import { PLAIN_MODEL } from "./plain-model.ts";
import { createResponse as responses } from "./responses.ts";

/** Gives a handler's errors OpenAI's shape. */
const endpoint =
  (handle: Handler): Handler =>
  (...args) =>
    handle(...args).catch(refusal);

const describe = ({ name, kind, description }: Model | typeof PLAIN_MODEL): object => ({
  id: name,
  object: "model",
  created: 0,
  owned_by: "weir",
  kind,
  description,
});

export const listModels = endpoint(async (c, models) => {
  const listed = await models.list();
  const plain = listed.some(({ kind }) => kind === "planner") ? [PLAIN_MODEL] : [];
  return c.json({ object: "list", data: [...listed, ...plain].map(describe) });
});

export const showModel = endpoint(async (c, models) => {
  const name = c.req.param("model") as string;
  return c.json(describe(name === PLAIN_MODEL.name ? PLAIN_MODEL : await models.find(name)));
});

export const completeChat = endpoint(chatCompletions);
export const createResponse = endpoint(responses);
