import { type EventEmitter, once } from "node:events";
import { promisify } from "node:util";
import {
  type handleUnaryCall,
  Metadata,
  Server,
  ServerCredentials,
  type ServerWritableStream,
  type StatusObject,
  status,
} from "@grpc/grpc-js";
import { type Logger, MAX_RECORD_BYTES } from "@weir/agent";
import { messageOf, ownValue, WeirError } from "@weir/core";
import type { Admission, Authenticator } from "../../auth/authenticator.ts";
import { chatWith } from "../../http/chat-route.ts";
import { publicFailure } from "../../http/problems.ts";
import { bracketed } from "../../serve-http.ts";
import {
  type ChatRequest,
  type ChatResponse,
  type ReadRequest,
  type ReadResponse,
  SessionServiceService,
} from "./generated/weir/v1/sessions.ts";
import { objectFromJson, toMessage, UNARY, type UnaryHandler } from "./handlers.ts";

const RECHECK_MS = 10_000;
const KEEPALIVE_MS = 30_000;
/** Caps an error's details, since they travel in a header and clients limit its size. */
const MAX_DETAILS_BYTES = 2_000;

const STATUS_BY_CODE: Readonly<Record<string, status>> = {
  invalid_input: status.INVALID_ARGUMENT,
  invalid_plan: status.INVALID_ARGUMENT,
  unauthorized: status.UNAUTHENTICATED,
  forbidden: status.PERMISSION_DENIED,
  not_found: status.NOT_FOUND,
  conflict: status.ABORTED,
  too_large: status.RESOURCE_EXHAUSTED,
  overloaded: status.RESOURCE_EXHAUSTED,
  timeout: status.DEADLINE_EXCEEDED,
  closed: status.UNAVAILABLE,
  internal: status.INTERNAL,
};

export interface SessionServerOptions {
  readonly host: string;
  /** The port to listen on. With 0, any free port is used. */
  readonly port: number;
  readonly authenticator: Authenticator;
  readonly slowReaderMs: number;
  readonly logger: Logger;
}

export interface SessionServer {
  /** `HOST:PORT`, as a gRPC client takes it. */
  readonly address: string;
  close(): void;
}

/** Serves `weir.v1.SessionService`. */
export async function startSessionServer(options: SessionServerOptions): Promise<SessionServer> {
  const server = new Server({
    "grpc.max_receive_message_length": MAX_RECORD_BYTES,
    "grpc.keepalive_time_ms": KEEPALIVE_MS,
  });
  const closing = new AbortController();
  const unaries = Object.entries(UNARY).map(([name, handle]) => [
    name,
    unary(handle as UnaryHandler<unknown, unknown>, options, closing.signal),
  ]);
  server.addService(SessionServiceService, {
    ...Object.fromEntries(unaries),
    read: (call: ReadCall) =>
      read(call, options).catch((error: unknown) => call.emit("error", statusOf(error, options))),
    chat: (call: ChatCall) =>
      chat(call, options, closing.signal).catch((error: unknown) => call.emit("error", statusOf(error, options))),
  });
  const host = bracketed(options.host);
  const bind = promisify(server.bindAsync.bind(server));
  const port = await bind(`${host}:${options.port}`, ServerCredentials.createInsecure()).catch((cause: unknown) => {
    throw new WeirError(
      "unavailable",
      `Port ${options.port} cannot be used (${messageOf(cause)}). Choose another as sessionsGrpcPort.`,
      { cause },
    );
  });
  return {
    address: `${host}:${port}`,
    close() {
      closing.abort();
      server.forceShutdown();
    },
  };
}

const admit = (
  { metadata }: { readonly metadata: Metadata },
  { authenticator }: SessionServerOptions,
): Promise<Admission> => authenticator.admit(metadata.get("authorization")[0]?.toString());

function statusOf(error: unknown, { logger }: SessionServerOptions): StatusObject {
  if (!(error instanceof WeirError)) logger.warn(`A gRPC call failed: ${messageOf(error)}`);
  const { code, message, retryable } = publicFailure(error);
  const metadata = new Metadata();
  metadata.set("weir-code", encodeURIComponent(code));
  const otherwise = retryable ? status.UNAVAILABLE : status.FAILED_PRECONDITION;
  return {
    code: ownValue(STATUS_BY_CODE, code) ?? otherwise,
    details: Buffer.from(message).toString("utf8", 0, MAX_DETAILS_BYTES),
    metadata,
  };
}

/** Aborts if the client cancels. A gateway that shuts down also ends its calls, but their runs go on. */
function cancellationOf(call: EventEmitter, closing: AbortSignal): AbortSignal {
  const cancelled = new AbortController();
  call.once("cancelled", () => closing.aborted || cancelled.abort());
  return cancelled.signal;
}

function unary(
  handle: UnaryHandler<unknown, unknown>,
  options: SessionServerOptions,
  closing: AbortSignal,
): handleUnaryCall<unknown, unknown> {
  return (call, respond) => {
    const signal = cancellationOf(call, closing);
    admit(call, options)
      .then(({ api }) => handle(api, call.request, signal))
      .then(
        (response) => respond(null, response),
        (error: unknown) => respond(statusOf(error, options)),
      );
  };
}

type ChatCall = ServerWritableStream<ChatRequest, ChatResponse>;

async function chat(call: ChatCall, options: SessionServerOptions, closing: AbortSignal): Promise<void> {
  const signal = cancellationOf(call, closing);
  const { api } = await admit(call, options);
  const { session, message, id, optionsJson } = call.request;
  const body = { ...objectFromJson("options_json", optionsJson), message, id };
  const onText = (value: string): void => void call.write({ event: { $case: "text", value } });
  const reply = await chatWith(api, session, body, { signal, onText });
  call.write({
    event: { $case: "reply", value: { kind: reply.kind, text: reply.text, replyJson: JSON.stringify(reply) } },
  });
  call.end();
}

type ReadCall = ServerWritableStream<ReadRequest, ReadResponse>;

async function read(call: ReadCall, options: SessionServerOptions): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  call.once("cancelled", () => stop.abort(new WeirError("cancelled", "The read was cancelled.")));
  const { api, recheck, openStream } = await admit(call, options);
  const { session, include, exclude, ...rest } = call.request;
  const filter = { ...(include.length > 0 && { include }), ...(exclude.length > 0 && { exclude }) };
  const closeStream = openStream();
  const rechecking = setInterval(() => recheck().catch((error: unknown) => stop.abort(error)), RECHECK_MS);
  try {
    for await (const message of api.read(session, { ...rest, ...filter, signal })) {
      if (call.write({ message: toMessage(message) })) continue;
      await once(call, "drain", { signal: AbortSignal.any([signal, AbortSignal.timeout(options.slowReaderMs)]) }).catch(
        () => {
          throw (
            signal.reason ??
            new WeirError("slow_reader", `The reader fell behind. Go on with after = ${message.seq}.`, {
              retryable: true,
            })
          );
        },
      );
    }
    signal.throwIfAborted();
    if (rest.follow !== false) throw new WeirError("closed", "The gateway is stopping. Go on from the last seq.");
    call.end();
  } finally {
    clearInterval(rechecking);
    closeStream();
  }
}
