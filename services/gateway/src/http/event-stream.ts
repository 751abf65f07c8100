import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { publicFailure } from "./problems.ts";

const HEARTBEAT_MS = 15_000;

export type Send = (event: string, data: unknown, id?: number) => Promise<void>;

export const wantsEvents = (c: Context): boolean => c.req.header("accept")?.includes("text/event-stream") === true;

/** Answers with server-sent events. The last is `end` or `failure`; without either, the client should reconnect. */
export function eventStream(c: Context, work: (send: Send, signal: AbortSignal) => Promise<"end" | "cut">): Response {
  return streamSSE(c, async (stream) => {
    const gone = new AbortController();
    stream.onAbort(() => gone.abort());
    const heartbeat = setInterval(() => void stream.write(":\n\n"), HEARTBEAT_MS);
    const send: Send = (event, data, id) =>
      stream.writeSSE({ event, data: JSON.stringify(data ?? null), id: id?.toString() });
    try {
      await stream.write(":\n\n");
      if ((await work(send, gone.signal)) === "end") await send("end", null);
    } catch (error) {
      await send("failure", publicFailure(error));
    } finally {
      clearInterval(heartbeat);
    }
  });
}
