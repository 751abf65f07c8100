import { type Json, parseExactJson, unquoteMarkedNumerals, valueAt, WeirError } from "@weir/core";
import { Agent, request } from "undici";
import { CONNECT_TIMEOUT_MS, type DriverTarget } from "../driver.ts";
import { type SourceErrorCode, sourceError } from "../source-errors.ts";
import { tlsOrClearText, tlsSettingsOf } from "../tls-settings.ts";

const DEFAULT_PORT = 6333;
const ERROR_CODES: Readonly<Record<number, SourceErrorCode>> = {
  401: "wrong_password",
  403: "permission_denied",
  404: "not_found",
};

/** One collection's REST API. Qdrant's own client takes no CA and no signal, and rounds 64-bit ids on Node 20. */
export class QdrantHttp {
  readonly collection: string;
  readonly #source: string;
  readonly #base: string;
  readonly #headers: Record<string, string>;
  readonly #agent: Agent;

  constructor({ name, connection, password }: DriverTarget) {
    const mode = /^[^:]*https:/i.test(connection.url) ? "verify-full" : "disable";
    const settings = tlsSettingsOf(connection.url, { mode, isFromScheme: true });
    const tls = tlsOrClearText(settings);
    const { hostname, port, pathname } = new URL(settings.url);
    this.collection = decodeURIComponent(pathname.replace(/^\/(?:collections\/)?|\/$/g, ""));
    if (this.collection === "")
      throw new WeirError("invalid_input", "Name the collection in the URL: qdrant://host:6333/NAME.");
    this.#source = name;
    this.#base = `${tls ? "https" : "http"}://${hostname}:${port || DEFAULT_PORT}/collections/${encodeURIComponent(this.collection)}`;
    this.#headers = { "content-type": "application/json", ...(password !== undefined && { "api-key": password }) };
    this.#agent = new Agent({ connect: { ...tls, timeout: CONNECT_TIMEOUT_MS } });
  }

  /** A GET, or with a body a POST. Gives the reply's `result`. */
  async call<Result>(path: string, signal: AbortSignal, body?: object): Promise<Result> {
    let status: number;
    let reply: Json;
    try {
      const response = await request(this.#base + path, {
        method: body ? "POST" : "GET",
        body: body && unquoteMarkedNumerals(JSON.stringify(body)),
        headers: this.#headers,
        dispatcher: this.#agent,
        signal,
      });
      const text = await response.body.text();
      status = response.statusCode;
      reply = text.startsWith("{") ? parseExactJson(text) : null;
    } catch (error) {
      throw sourceError("unreachable", this.#source, error);
    }
    const result = valueAt(reply, ["result"]);
    if (status === 200 && result !== undefined) return result as Result;
    const errorCode = ERROR_CODES[status] ?? (status >= 400 && status < 500 ? "bad_query" : "unreachable");
    throw sourceError(errorCode, this.#source, valueAt(reply, ["status", "error"]) ?? `it answered ${status}`);
  }

  close(): Promise<void> {
    return this.#agent.close();
  }
}
