import type { LocalApi } from "@weir/api";
import { OPERATOR } from "@weir/api";
import { JsonObjectSchema, ownValue, parse, WeirError } from "@weir/core";
import type { Transport } from "@weir/messages";
import type { Store } from "@weir/store";
import { z } from "zod";
import type { Admitted } from "../../http/admission.ts";
import {
  answeringErrors,
  type RpcCodes,
  type RpcMessage,
  rpcError,
  rpcMessageOf,
  rpcResult,
  unknownMethod,
} from "../json-rpc.ts";
import { publicUrl } from "../public-url.ts";
import { dataStream } from "../streaming.ts";
import type { Model, Models } from "../turn/models.ts";
import { openTurn, respond, startTurn } from "../turn/start-turn.ts";
import { takeOnce } from "../turn/take-once.ts";
import type { Turn } from "../turn/turn.ts";
import { artifactIdOf, idsOf, statusOf, taskOf } from "./task.ts";

/** The JSON-RPC binding of https://a2a-protocol.org/v1.0.0/specification/ */
const PROTOCOL_VERSION = "1.0";
const MEDIA_TYPES = ["text/plain", "application/json"];
const CODES: RpcCodes = {
  not_found: -32001,
  not_cancelable: -32002,
  no_push: -32003,
  unsupported: -32004,
  unsupported_content: -32005,
};

const SendSchema = z.object({
  message: z.object({
    messageId: z.string().optional(),
    taskId: z.string().optional(),
    contextId: z.string().optional(),
    parts: z.array(z.object({ text: z.string().optional(), data: JsonObjectSchema.optional() })).min(1),
  }),
  configuration: z.object({ returnImmediately: z.boolean().optional() }).optional(),
});
type Send = z.output<typeof SendSchema>;

interface Call {
  readonly c: Admitted;
  readonly api: Transport;
  readonly store: Store;
  readonly model: Model;
  readonly message: RpcMessage;
}

const isOpen = ({ state }: Turn): boolean => state.status === "working" || state.status === "waiting";
const sendOf = ({ message }: Call): Send => parse(SendSchema, message.params, { what: "The message" });

export const METHODS: Readonly<Record<string, (call: Call) => Promise<Response>>> = {
  async SendMessage(call) {
    const { signal } = call.c.req.raw;
    const send = sendOf(call);
    const turn = await turnOf(call, send);
    await (send.configuration?.returnImmediately ? turn.catchUp() : turn.settle(signal));
    return call.c.json(rpcResult(call.message, { task: taskOf(turn) }));
  },
  async SendStreamingMessage(call) {
    return streamTask(call, await turnOf(call, sendOf(call)));
  },
  async GetTask(call) {
    return call.c.json(rpcResult(call.message, taskOf(await namedTask(call))));
  },
  async SubscribeToTask(call) {
    const turn = await namedTask(call);
    if (isOpen(turn)) return streamTask(call, turn);
    throw new WeirError("unsupported", "The task has ended. Read it with GetTask.");
  },
  async CancelTask(call) {
    const turn = await namedTask(call);
    if (isOpen(turn)) await turn.cancel();
    await turn.catchUp();
    if (turn.state.status === "cancelled") return call.c.json(rpcResult(call.message, taskOf(turn)));
    throw new WeirError("not_cancelable", "The task has ended already.");
  },
};

export async function receive(c: Admitted, models: Models, { env }: LocalApi): Promise<Response> {
  const message = await rpcMessageOf(c);
  const model = await models.find(c.req.param("model") as string);
  const { method = "" } = message;
  return answeringErrors(c, message, CODES, async () => {
    const handle = ownValue(METHODS, method);
    if (handle) return handle({ c, api: c.var.admission.api, store: env.store, model, message });
    if (method.includes("PushNotification"))
      throw new WeirError("no_push", "Weir sends no push notifications. Use SubscribeToTask.");
    if (method === "ListTasks" || method === "GetExtendedAgentCard")
      throw new WeirError("unsupported", `Weir does not serve ${method}.`);
    throw unknownMethod(message, METHODS);
  });
}

export async function showCard(c: Admitted, models: Models): Promise<Response> {
  const model = await models.find(c.req.param("model") as string);
  const { name, description } = model;
  const url = publicUrl(c, `/v1/a2a/${encodeURIComponent(name)}`);
  const security = {
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
  };
  return c.json({
    name,
    description,
    version: String(model.kind === "agent" ? model.agent.version : 1),
    supportedInterfaces: [{ url: url.href, protocolBinding: "JSONRPC", protocolVersion: PROTOCOL_VERSION }],
    capabilities: { streaming: true, pushNotifications: false },
    defaultInputModes: MEDIA_TYPES,
    defaultOutputModes: MEDIA_TYPES,
    skills: [{ id: name, name, description, tags: [model.kind] }],
    ...(c.var.admission.visitor !== OPERATOR && security),
  });
}

async function taskById({ api, model }: Call, id: string): Promise<Turn> {
  const { turn } = await openTurn(api, model, id);
  await turn.catchUp();
  return turn;
}

function namedTask(call: Call): Promise<Turn> {
  return taskById(call, parse(z.object({ id: z.string() }), call.message.params, { what: "The request" }).id);
}

/** A message that is sent again, as after a lost connection, gets the task that it got the first time. */
async function turnOf(call: Call, send: Send): Promise<Turn> {
  const { messageId, contextId = "", taskId = "", parts } = send.message;
  if (!messageId) return takeMessage(call, send);
  const identity = [call.c.var.admission.who, messageId, contextId, taskId, parts];
  let isRepeat = true;
  const turn = await takeOnce({ ...call, identity }, () => {
    isRepeat = false;
    return takeMessage(call, send);
  });
  if (isRepeat) await turn.catchUp();
  return turn;
}

/** A message starts a task, or answers the form of the task that it names. If it is no answer, it starts another. */
async function takeMessage(call: Call, { message: { taskId, contextId, parts } }: Send): Promise<Turn> {
  if (parts.some(({ text, data }) => text === undefined && data === undefined)) {
    throw new WeirError("unsupported_content", "Only text parts and data parts are taken.");
  }
  const objects = parts.flatMap(({ data }) => (data ? [data] : []));
  const said = {
    text: parts.flatMap(({ text }) => text ?? []).join("\n"),
    data: objects.length > 0 ? Object.fromEntries(objects.flatMap(Object.entries)) : undefined,
  };
  if (!taskId) return startTurn(call.api, call.model, said, contextId || undefined);
  const turn = await taskById(call, taskId);
  if (contextId && contextId !== turn.session) throw new WeirError("invalid_input", "The task is of another context.");
  if (turn.state.status !== "waiting")
    throw new WeirError("unsupported", "The task has asked for nothing. Send the message with its contextId alone.");
  const next = await respond(call.api, call.model, turn, said);
  if (next === turn) await turn.catchUp();
  return next;
}

function streamTask({ c, message }: Call, turn: Turn): Response {
  const ids = idsOf(turn);
  return dataStream(
    c,
    async (emit, signal) => {
      const send = (event: object): Promise<void> => emit(rpcResult(message, event));
      let begun = turn.answer.parts.length;
      await send({ task: taskOf(turn) });
      for await (const delta of turn.follow(signal)) {
        if (delta.kind === "progress") continue;
        const artifact = {
          artifactId: artifactIdOf(delta.part),
          parts: [{ text: delta.kind === "text" ? delta.text : "" }],
        };
        await send({ artifactUpdate: { ...ids, artifact, append: delta.kind === "text" && delta.part < begun } });
        begun = delta.part + 1;
      }
      for (const [at, { outputs }] of turn.answer.parts.entries()) {
        if (!outputs) continue;
        const artifact = { artifactId: artifactIdOf(at), parts: [{ data: outputs }] };
        await send({ artifactUpdate: { ...ids, artifact, append: at < begun, lastChunk: true } });
      }
      await send({ statusUpdate: { ...ids, status: statusOf(turn) } });
    },
    (failure) => rpcError(message, failure, CODES),
  );
}
