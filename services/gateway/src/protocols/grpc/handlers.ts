import { Session } from "@weir/client";
import {
  type Budget,
  type Json,
  type JsonObject,
  JsonObjectSchema,
  type Message,
  type PlanInput,
  parse,
  WeirError,
} from "@weir/core";
import type { ForkOptions, SessionCommand, Transport } from "@weir/messages";
import { clientJson } from "../../http/read-body.ts";
import type * as rpc from "./generated/weir/v1/sessions.ts";

type Definition = typeof rpc.SessionServiceService;
export type UnaryName = Exclude<keyof Definition, "read" | "chat">;
export type UnaryHandler<Request, Response> = (
  api: Transport,
  request: Request,
  signal: AbortSignal,
) => Promise<Response>;
type Handlers = {
  readonly [Name in UnaryName]: UnaryHandler<
    ReturnType<Definition[Name]["requestDeserialize"]>,
    ReturnType<Definition[Name]["responseDeserialize"]>
  >;
};

const fromJson = <T = Json>(field: string, text: string | undefined): T | undefined =>
  text === undefined ? undefined : clientJson<T>(field, text);

export const objectFromJson = (field: string, text: string | undefined): JsonObject =>
  parse(JsonObjectSchema, fromJson(field, text) ?? {}, { what: field });

export function toMessage({ value, labels, tags, causes, ...message }: Message): rpc.SessionMessage {
  return {
    ...message,
    tags: [...tags],
    causes: [...causes],
    valueJson: JSON.stringify(value),
    labelsJson: JSON.stringify(labels),
  };
}

function commandOf({ command }: rpc.SendRequest): JsonObject {
  switch (command?.$case) {
    case "post":
    case "answer": {
      const { valueJson, ...fields } = command.value;
      return { kind: command.$case, ...fields, value: fromJson("value_json", valueJson) };
    }
    case "cancel":
      return { kind: "cancel", ...command.value };
    case "commandJson":
      return objectFromJson("command_json", command.value);
    case undefined:
      throw new WeirError("invalid_input", "Set one of post, answer, cancel and command_json.");
  }
}

export const UNARY: Handlers = {
  async createSession(api, { application, agents, settingsJson }) {
    const named = { ...(application !== undefined && { application }), ...(agents.length > 0 && { agents }) };
    return { session: await api.createSession({ ...objectFromJson("settings_json", settingsJson), ...named }) };
  },
  listSessions: (api, query) => api.listSessions(query),
  async getSession(api, { session }) {
    const status = await api.status(session);
    const questions = status.questions.map(({ id, prompt, schema, run }) => ({
      id,
      prompt,
      run,
      schemaJson: JSON.stringify(schema),
    }));
    return { seq: status.seq, runs: status.runs, questions, statusJson: JSON.stringify(status) };
  },
  send: async (api, request) => api.send(request.session, { id: request.id, ...commandOf(request) } as SessionCommand),
  async run(api, { session: sessionId, id, start, inputJson, budgetJson, detach }, signal) {
    if (!start) throw new WeirError("invalid_input", "Set request or plan_json.");
    const session = new Session(api, sessionId);
    const budget = objectFromJson("budget_json", budgetJson) as Budget;
    const options = { id, budget, input: objectFromJson("input_json", inputJson), signal: detach ? undefined : signal };
    const { outputs, usage, status, error, ...run } = await (start.$case === "request"
      ? session.ask({ ...options, request: start.value })
      : session.run({ ...options, plan: fromJson("plan_json", start.value) as PlanInput }));
    return { id: run.id, status, error, ...usage, outputsJson: JSON.stringify(outputs) };
  },
  async fork(api, { session, at, valueJson, planJson }) {
    return {
      session: await api.fork(session, {
        at,
        value: fromJson("value_json", valueJson),
        plan: fromJson<ForkOptions["plan"]>("plan_json", planJson),
      }),
    };
  },
  async replay(api, { session, live }) {
    const replay = await api.replay(session, { live });
    return {
      session: replay.session,
      messages: replay.messages.map(toMessage),
      differencesJson: JSON.stringify(replay.differences),
    };
  },
};
