import { FailureSchema, type Message, messageOf, parse, type Run, WeirError } from "@weir/core";
import type { ReadOptions, Replay, Requester, Transport } from "@weir/messages";
import { type EventSourceMessage, EventSourceParserStream } from "eventsource-parser/stream";
import { OpenCalls } from "./open-calls.ts";

export interface ConnectOptions {
  /** Where the gateway listens, such as `http://127.0.0.1:7411`. */
  readonly url: string;
  /** An API key or a token. A function is asked before each call, so that it can give a fresh token. */
  readonly token?: string | (() => string | Promise<string>);
}

/** A transport over the gateway's HTTP API. A lost connection throws `unreachable`. */
export function httpTransport({ url, token }: ConnectOptions): Transport {
  const calls = new OpenCalls();
  const unreachable = (cause: unknown): WeirError => {
    if (cause instanceof WeirError) return cause;
    if (calls.isClosed) return new WeirError("closed", "This client is closed.");
    const why = messageOf((cause as Error | undefined)?.cause ?? cause);
    return new WeirError(
      "unreachable",
      `Weir does not answer at ${new URL(url).origin} (${why}). Start it with: weir up`,
      { retryable: true, cause },
    );
  };

  async function call(path: string, body: unknown, accept: string, signal: AbortSignal): Promise<Response> {
    const bearer = typeof token === "function" ? await token() : token;
    const response = await fetch(`${url.replace(/\/$/, "")}/v1${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { accept, "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal,
    });
    if (response.ok) return response;
    const failure = FailureSchema.safeParse(await response.json().catch(() => undefined));
    throw failure.success ? WeirError.from(failure.data) : new Error(`it answered ${response.status}`);
  }

  async function json<T>(path: string, body?: unknown): Promise<T> {
    const open = calls.begin();
    try {
      return (await (await call(path, body, "application/json", open.signal)).json()) as T;
    } catch (error) {
      throw unreachable(error);
    } finally {
      open.end();
    }
  }

  /** The data of each event, up to the one named `end`. A stream that stops short of that was cut off. */
  async function* events(path: string, body: unknown, signal?: AbortSignal): AsyncGenerator<[string, unknown]> {
    const open = calls.begin(signal);
    let reader: ReadableStreamDefaultReader<EventSourceMessage> | undefined;
    try {
      const response = await call(path, body, "text/event-stream", open.signal);
      // Safari cannot iterate over a stream.
      reader = response.body
        ?.pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .getReader();
      for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
        const { event = "message", data } = read.value;
        if (event === "end") return;
        if (event === "failure") throw WeirError.from(FailureSchema.parse(JSON.parse(data)));
        yield [event, JSON.parse(data)];
      }
      throw new Error("the connection closed");
    } catch (error) {
      if (!signal?.aborted) throw unreachable(error);
    } finally {
      await reader?.cancel().catch(() => undefined);
      open.end();
    }
  }

  /** Long work is asked for as a stream, whose heartbeats outlast every timeout between here and there. */
  async function replyOf(
    path: string,
    body: unknown,
    onProgress?: (message: Message) => void,
    signal?: AbortSignal,
  ): Promise<unknown> {
    for await (const [event, data] of events(path, body, signal)) {
      if (event === "reply") return data;
      onProgress?.(data as Message);
    }
    throw new WeirError("cancelled", "The request was cancelled.");
  }

  const request: Requester = async (type, payload, { signal, onProgress, tenant, budget } = {}) => {
    const path = `/${type.tag.replaceAll(".", "/")}${queryString({ tenant, budget })}`;
    return parse(type.reply, await replyOf(path, payload, onProgress, signal), { what: "The reply" }) as never;
  };
  const sessionPath = (id: string): string => `/sessions/${encodeURIComponent(id)}`;

  return {
    request,
    createSession: async (options) => (await json<{ id: string }>("/sessions", options)).id,
    listSessions: (query) => json(`/sessions${queryString(query)}`),
    status: (id) => json(sessionPath(id)),
    send: (id, command) => json(`${sessionPath(id)}/commands`, command),
    run: async (id, start) => (await replyOf(`${sessionPath(id)}/runs`, start)) as Run,
    async *read(id, { signal, ...options }: ReadOptions) {
      for await (const [, data] of events(`${sessionPath(id)}/messages${queryString(options)}`, undefined, signal))
        yield data as Message;
    },
    fork: async (id, options) => (await json<{ id: string }>(`${sessionPath(id)}/forks`, options)).id,
    replay: async (id, options) => (await replyOf(`${sessionPath(id)}/replays`, options)) as Replay,
    close: async () => calls.close(),
  };
}

/** Text goes as it is, and anything else as JSON. */
function queryString(values: Readonly<Record<string, unknown>>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(
    given.map(([name, value]): [string, string] => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
  return given.length > 0 ? `?${query}` : "";
}
