import { WeirError } from "@weir/core";
import type { Requester, Transport } from "@weir/messages";

const FIRST_WAIT_MS = 50;
const MAX_WAIT_MS = 2_000;
const DEFAULT_PATIENCE_MS = 30_000;

export interface ReconnectOptions {
  /** Gives a transport. It is called again each time the last one is lost. */
  connect(): Promise<Transport>;
  /** How long a Weir that has answered before may stay out of reach until a call fails. */
  readonly patienceMs?: number;
  /**
   * Whether the server is known to have been up. If not, a first call that fails is not retried, since the URL may be
   * wrong.
   */
  readonly hasAnswered?: boolean;
}

/** Whether a call failed because its Weir went away, so that another connection may serve it. */
export const isLost = (error: unknown): boolean =>
  error instanceof WeirError && (error.code === "unreachable" || error.code === "closed");

/** Retries calls whose connection was lost. Commands and runs have ids, and reads a cursor, so nothing is done twice. */
export function reconnecting({
  connect,
  patienceMs = DEFAULT_PATIENCE_MS,
  hasAnswered = false,
}: ReconnectOptions): Transport {
  let current: Promise<Transport> | undefined;
  let answered = hasAnswered;
  let closed = false;

  /** Gives a function that waits before the next try at one call, or throws if there should be none. */
  function retryDelays(): (used: Promise<Transport>, error: unknown) => Promise<void> {
    let waitedMs = 0;
    let lastLossAt = 0;
    return async (used, error) => {
      if (!isLost(error) || closed || !answered) throw error;
      if (Date.now() - lastLossAt > 2 * MAX_WAIT_MS) waitedMs = 0;
      if (waitedMs >= patienceMs) throw error;
      if (current === used) current = undefined;
      const waitMs = Math.min(Math.max(waitedMs, FIRST_WAIT_MS), MAX_WAIT_MS);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
      waitedMs += waitMs;
      lastLossAt = Date.now();
      if (closed) throw error;
    };
  }

  async function attempt<T>(call: (transport: Transport) => Promise<T>, repeatable = true): Promise<T> {
    for (const wait = retryDelays(); ; ) {
      current ??= connect();
      const used = current;
      try {
        const result = await call(await used);
        answered = true;
        return result;
      } catch (error) {
        if (!repeatable) throw error;
        await wait(used, error);
      }
    }
  }

  // A request that may spend has no id to make a retry safe, so it is not retried here.
  const request: Requester = (type, payload, options) =>
    attempt((transport) => transport.request(type, payload, options), type.mode !== "work");

  return {
    request,
    createSession: (options) => attempt((transport) => transport.createSession(options)),
    listSessions: (query) => attempt((transport) => transport.listSessions(query)),
    status: (id) => attempt((transport) => transport.status(id)),
    send: (id, command) => attempt((transport) => transport.send(id, command)),
    run: (id, start) => attempt((transport) => transport.run(id, start)),
    fork: (id, options) => attempt((transport) => transport.fork(id, options), false),
    replay: (id, options) => attempt((transport) => transport.replay(id, options), !options.live),
    async *read(id, options) {
      let { after } = options;
      for (const wait = retryDelays(); ; ) {
        current ??= connect();
        const used = current;
        try {
          for await (const message of (await used).read(id, { ...options, after })) {
            after = message.seq;
            yield message;
          }
          return;
        } catch (error) {
          await wait(used, error);
        }
      }
    },
    async close() {
      closed = true;
      await (await current?.catch(() => undefined))?.close();
    },
  };
}
