import { setImmediate as nextTurn } from "node:timers/promises";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { Admitted } from "./admission.ts";
import { jsonPieces } from "./json-pieces.ts";
import { publicFailure } from "./problems.ts";

const HEARTBEAT_MS = 10_000;
const MAX_PENDING_LENGTH = 64 * 1024;

export type Send = (event: string, data: unknown, id?: number) => Promise<void>;

export const wantsEvents = (c: Context): boolean => c.req.header("accept")?.includes("text/event-stream") === true;

/**
 * Answers with server-sent events. The last is `end` or `failure`; without either, the client should reconnect from
 * the last id that it got. That is also how a slow reader is cut off, and a revoked one learns why.
 */
export function eventStream(c: Admitted, work: (send: Send, signal: AbortSignal) => Promise<"end" | "cut">): Response {
  const { admission, settings } = c.var;
  const closeStream = admission.openStream();
  return streamSSE(c, async (stream) => {
    const gone = new AbortController();
    let writingSince: number | undefined;
    let isInEvent = false;
    const cutOff = (): void => {
      gone.abort();
      c.env.outgoing.destroy();
    };
    const beat = (): void => {
      if (writingSince === undefined && !isInEvent) void stream.write(":\n\n");
      if (writingSince !== undefined && Date.now() - writingSince >= settings.slowReaderMs) cutOff();
      admission.recheck().catch(cutOff);
    };
    // Events that come in one turn of the event loop share a write, which makes a long history cheap to send.
    let pending = "";
    let flushing: Promise<void> | undefined;
    const flush = async (): Promise<void> => {
      await nextTurn();
      while (pending !== "") {
        const text = pending;
        pending = "";
        writingSince = Date.now();
        await stream.write(text);
        writingSince = undefined;
      }
      flushing = undefined;
    };
    const write = async (text: string): Promise<void> => {
      pending += text;
      flushing ??= flush();
      if (pending.length >= MAX_PENDING_LENGTH) await flushing;
    };
    const send: Send = async (event, data, id) => {
      const [head, tail] = [`${event && `event: ${event}\n`}data: `, `\n${id === undefined ? "" : `id: ${id}\n`}\n`];
      const pieces = jsonPieces(data);
      if (!pieces) return write(head + JSON.stringify(data ?? null) + tail);
      isInEvent = true;
      await write(head);
      for await (const piece of pieces) await write(piece);
      await write(tail);
      await flushing;
      isInEvent = false;
    };
    const heartbeat = setInterval(beat, Math.min(HEARTBEAT_MS, settings.slowReaderMs));
    const ended = (): void => {
      clearInterval(heartbeat);
      gone.abort();
    };
    // A write to a socket that has closed never returns, so the count does not wait for the work.
    c.env.outgoing.once("close", () => {
      ended();
      closeStream();
      stream.abort();
    });
    try {
      await stream.write(":\n\n");
      if ((await work(send, gone.signal)) === "end") await send("end", null);
    } catch (error) {
      await send("failure", publicFailure(error));
    } finally {
      await flushing;
      ended();
    }
  });
}
