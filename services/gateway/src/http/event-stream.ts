import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import type { Admitted } from "./admission.ts";
import { publicFailure } from "./problems.ts";

const HEARTBEAT_MS = 10_000;

export type Send = (event: string, data: unknown, id?: number) => Promise<void>;

export const wantsEvents = (c: Context): boolean => c.req.header("accept")?.includes("text/event-stream") === true;

/**
 * Answers with server-sent events. The last is `end` or `failure`; without either, the client should reconnect from
 * the last id that it got. That is also how a slow reader is cut off, and a revoked one learns why.
 */
export function eventStream(c: Admitted, work: (send: Send, signal: AbortSignal) => Promise<"end" | "cut">): Response {
  const { admission, settings } = c.var;
  const uncount = admission.openStream();
  return streamSSE(c, async (stream) => {
    const gone = new AbortController();
    let writingSince: number | undefined;
    const cutOff = (): void => {
      gone.abort();
      c.env.outgoing.destroy();
    };
    const beat = (): void => {
      if (writingSince === undefined) void stream.write(":\n\n");
      else if (Date.now() - writingSince >= settings.slowReaderMs) cutOff();
      admission.recheck().catch(cutOff);
    };
    const send: Send = async (event, data, id) => {
      writingSince ??= Date.now();
      await stream.writeSSE({ event, data: JSON.stringify(data ?? null), id: id?.toString() });
      writingSince = undefined;
    };
    const heartbeat = setInterval(beat, Math.min(HEARTBEAT_MS, settings.slowReaderMs));
    const ended = (): void => {
      clearInterval(heartbeat);
      gone.abort();
    };
    // A write to a socket that has closed never returns, so the count does not wait for the work.
    c.env.outgoing.once("close", () => {
      ended();
      uncount();
      stream.abort();
    });
    try {
      await stream.write(":\n\n");
      if ((await work(send, gone.signal)) === "end") await send("end", null);
    } catch (error) {
      await send("failure", publicFailure(error));
    } finally {
      ended();
    }
  });
}
