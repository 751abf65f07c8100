import { tieToSession } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { Store } from "@weir/store";
import type { Admitted } from "../../http/admission.ts";
import { digestOf, wasRefused } from "../turn/take-once.ts";
import type { Turn } from "../turn/turn.ts";

const CALLS = "runtime.gateway-write-calls";
/** Longer than the ten minutes that OpenAI's clients wait for a response. */
const RETRY_WINDOW_MS = 15 * 60_000;

/** The latest call that had a given content. */
interface WriteCall {
  readonly atMs: number;
  readonly session?: string;
  /** True if the client was still connected when the response was ready. */
  readonly isAnswered?: boolean;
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
    await calls.put(id, { ...earlier, isAnswered: true });
    const where = earlier.session ? ` Its outcome is in the session ${earlier.session}.` : "";
    const why = `The same call was made a moment ago and may have written, so this one, which looks like a retry, did not run.`;
    const mend = "Send it again to run it anew, or give each call an Idempotency-Key header.";
    throw new WeirError("repeated_call", `${why}${where} ${mend}`);
  }
  await calls.put(id, { atMs: Date.now() });
  const turn = await start().catch(async (error: unknown) => {
    if (wasRefused(error)) await (earlier ? calls.put(id, earlier) : calls.delete([id]));
    throw error;
  });
  const note = (isAnswered: boolean): Promise<unknown> =>
    calls.put(id, { atMs: Date.now(), session: turn.session, isAnswered });
  await Promise.all([note(false), tieToSession(store, turn.session, { collection: CALLS, id })]);
  return { turn, answered: async () => void (c.env.outgoing.destroyed || (await note(true))) };
}

/**
 * Whether a call may be a retry of this earlier one. OpenAI's clients count their retries in a header. For other
 * clients, it may be if the earlier call got no response.
 */
function mayRepeat({ atMs, isAnswered }: WriteCall, retryCount: string | undefined): boolean {
  return Date.now() - atMs < RETRY_WINDOW_MS && (retryCount === undefined ? !isAnswered : Number(retryCount) > 0);
}
