import { tieToSession } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { Store } from "@weir/store";
import type { Admitted } from "../../http/admission.ts";
import { digestOf, wasRefused } from "../turn/take-once.ts";
import type { Turn } from "../turn/turn.ts";

const CALLS = "runtime.gateway-write-calls";
/** Longer than the ten minutes that OpenAI's clients wait for a response. */
const RETRY_WINDOW_MS = 15 * 60_000;
/** A response can be lost after it was sent, unseen by the gateway. A client then retries within this time. */
const LOST_RESPONSE_MS = 2 * 60_000;

/** The latest call that had a given content. */
interface WriteCall {
  readonly atMs: number;
  readonly session?: string;
  /** Until this time, the same call from a client that does not mark its retries is taken for one. */
  readonly suspectUntilMs: number;
}

export interface GuardedWrite {
  readonly turn: Turn;
  /** Call it before the response ends, since the client's next call may be the same again. */
  answered(): Promise<void>;
}

/**
 * Starts a call to an agent that writes, unless it may be a client's automatic retry of one that has started. It then
 * throws `repeated_call`, and does not replay the first result, since the two could also be separate calls.
 */
export async function startUnlessRetried(
  c: Admitted,
  store: Store,
  identity: unknown,
  start: () => Promise<Turn>,
): Promise<GuardedWrite> {
  const calls = store.collection<WriteCall>(CALLS);
  const id = digestOf(identity);
  const earlier = (await calls.get(id))?.value;
  if (earlier && mayRepeat(earlier, c.req.header("x-stainless-retry-count"))) {
    await calls.put(id, { ...earlier, suspectUntilMs: 0 });
    const where = earlier.session ? ` Its outcome is in the session ${earlier.session}.` : "";
    const why = `The same call was made a moment ago and may have written, so this one, which looks like a retry, did not run.`;
    const mend = "Send it again to run it anew, or give each call an Idempotency-Key header.";
    throw new WeirError("repeated_call", `${why}${where} ${mend}`);
  }
  const note = (forMs: number, session?: string): Promise<unknown> =>
    calls.put(id, { atMs: Date.now(), session, suspectUntilMs: Date.now() + forMs });
  await note(RETRY_WINDOW_MS);
  const turn = await start().catch(async (error: unknown) => {
    if (wasRefused(error)) await (earlier ? calls.put(id, earlier) : calls.delete([id]));
    throw error;
  });
  const { session } = turn;
  await Promise.all([note(RETRY_WINDOW_MS, session), tieToSession(store, session, { collection: CALLS, id })]);
  return { turn, answered: async () => void (c.env.outgoing.destroyed || (await note(LOST_RESPONSE_MS, session))) };
}

/** Whether a call may be a retry of this earlier one. OpenAI's clients count their retries in a header. */
function mayRepeat({ atMs, suspectUntilMs }: WriteCall, retryCount: string | undefined): boolean {
  if (retryCount === undefined) return Date.now() < suspectUntilMs;
  return Number(retryCount) > 0 && Date.now() - atMs < RETRY_WINDOW_MS;
}
