/**
 * The SDK's transports use `JSON.parse` and `JSON.stringify`, which round a 64-bit id. These rewrite the text on its way:
 * numerals that `markLongNumerals` marked lose their quotes, and those in a tool's result gain them.
 */
import type { ChildProcess } from "node:child_process";
import { StringDecoder } from "node:string_decoder";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ReadBuffer } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { FetchLike } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { quoteLongNumerals, unquoteMarkedNumerals } from "@weir/core";

/** The SDK's own limit on a message over stdio. A longer line is passed on as it is. */
const MAX_LINE_LENGTH = 10 * 2 ** 20;

/** Other messages stay as they are, since a list of tools has schemas whose bounds must remain numbers. */
const exactResult = (json: string): string => (json.includes('"structuredContent"') ? quoteLongNumerals(json) : json);

/** Takes text in pieces, and gives back the lines that are whole, each of which holds one message. */
function lineRewriter(): (piece: string) => string {
  let rest = "";
  return (piece) => {
    const end = piece.lastIndexOf("\n") + 1;
    const whole = end === 0 ? "" : rest + piece.slice(0, end);
    rest = end === 0 ? rest + piece : piece.slice(end);
    const ready = whole.split("\n").map(exactResult).join("\n");
    if (rest.length <= MAX_LINE_LENGTH) return ready;
    const overlong = rest;
    rest = "";
    return ready + overlong;
  };
}

export function exactFetch(fetch: FetchLike): FetchLike {
  return async (url, init) => {
    const body = typeof init?.body === "string" ? unquoteMarkedNumerals(init.body) : init?.body;
    const response = await fetch(url, { ...init, body });
    if (!response.ok || !response.body || response.status === 202) return response;
    if (!response.headers.get("content-type")?.includes("text/event-stream"))
      return new Response(exactResult(await response.text()), response);
    const rewrite = lineRewriter();
    const lines = new TransformStream<string, string>({ transform: (piece, out) => out.enqueue(rewrite(piece)) });
    const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(lines);
    return new Response(text.pipeThrough(new TextEncoderStream()), response);
  };
}

class ExactReadBuffer extends ReadBuffer {
  readonly #decoder = new StringDecoder();
  readonly #rewrite = lineRewriter();

  override append(chunk: Buffer): void {
    super.append(Buffer.from(this.#rewrite(this.#decoder.write(chunk))));
  }
}

/** The SDK has no hook for a message's text, so this uses two of its private fields. A test fails if they change. */
interface StdioPrivateFields {
  _readBuffer: ReadBuffer;
  readonly _process?: ChildProcess;
}

export class ExactStdioTransport extends StdioClientTransport {
  constructor(server: StdioServerParameters) {
    super(server);
    (this as unknown as StdioPrivateFields)._readBuffer = new ExactReadBuffer();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    const json = JSON.stringify(message);
    const exact = unquoteMarkedNumerals(json);
    const stdin = (this as unknown as StdioPrivateFields)._process?.stdin;
    if (exact === json || !stdin) return super.send(message);
    await new Promise((resolve) => stdin.write(`${exact}\n`, resolve));
  }
}
