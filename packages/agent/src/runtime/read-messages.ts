import { emptySession, fold, type Message, type SessionRecord, sessionNotFound, type Verdict } from "@weir/core";
import { readHistory } from "./archive.ts";
import { decodeRecord, isInBlob, textOf } from "./codec.ts";
import type { Environment } from "./environment.ts";
import type { LiveSession } from "./live-session.ts";

export interface MessageRange {
  /** Read the messages after this `seq`, exclusive. */
  readonly after: number;
  /** Whether to wait for more at the end. */
  readonly follow: boolean;
  /** Whether recent messages may be given before they are durable. */
  readonly provisional?: boolean;
  readonly signal?: AbortSignal;
  wanted(message: Message): boolean;
}

/**
 * A session's messages from a cursor, in batches, each once and only when durable. A reader holds no buffer of its
 * own, so a slow one holds nobody up: it is served from the recent messages, or else from the log. Pin the session.
 * A reader that follows a session gets `not_found` once it has been erased.
 */
export async function* readMessages(
  env: Environment,
  session: LiveSession,
  range: MessageRange,
): AsyncGenerator<Message[]> {
  const { follow, signal, wanted } = range;
  let cursor = range.after;
  const existed = session.state.settings !== undefined;
  do {
    const isCaughtUp = follow && cursor >= session.state.seq;
    if (isCaughtUp && existed && !session.state.settings) throw sessionNotFound(session.id);
    if (isCaughtUp) cursor = await nextWanted(session, cursor, range);
    if (signal?.aborted) return;
    if (session.ended) throw session.ended.error;
    const { recent, state } = session;
    const from = cursor;
    cursor = Math.max(cursor, state.seq);
    if (from >= state.seq) continue;
    const skipped = from + 1 - (recent[0]?.seq ?? Number.POSITIVE_INFINITY);
    if (skipped < 0) {
      yield* replayMessages(env, session, (message) => message.seq > from && wanted(message));
      continue;
    }
    const batch = recent.slice(skipped).filter(wanted);
    if (batch.length === 0) continue;
    if (!range.provisional) await env.log.flushed();
    yield batch;
  } while (follow);
}

/** Waits for the next message that the reader wants, and returns the cursor past those that it skipped. */
function nextWanted(session: LiveSession, after: number, { wanted, signal }: MessageRange): Promise<number> {
  let cursor = after;
  return new Promise((resolve) => {
    if (signal?.aborted || session.ended) return resolve(cursor);
    const wake = (): void => {
      unwatch();
      signal?.removeEventListener("abort", wake);
      resolve(cursor);
    };
    const unwatch = session.watch((message) => {
      if (!message || (message.seq > cursor && wanted(message))) wake();
      else cursor = Math.max(cursor, message.seq);
    });
    signal?.addEventListener("abort", wake);
  });
}

async function* replayMessages(
  env: Environment,
  session: LiveSession,
  wanted: MessageRange["wanted"],
): AsyncGenerator<Message[]> {
  for await (const page of replayRecords(env, session)) {
    const effects = page.flatMap(({ verdict }) => verdict.effects);
    const batch = effects.flatMap((effect) =>
      effect.kind === "message" && wanted(effect.message) ? [effect.message] : [],
    );
    if (batch.length > 0) yield batch;
  }
}

export interface FoldedRecord {
  readonly record: SessionRecord;
  readonly verdict: Verdict;
}

/** Folds a session again from its first record up to where it stands now, a page at a time. */
export async function* replayRecords(env: Environment, session: LiveSession): AsyncGenerator<FoldedRecord[]> {
  const range = { session: session.id, partition: session.partition, from: 0, to: session.position };
  const state = emptySession(session.id);
  await env.log.flushed();
  for await (const page of readHistory(env, range)) {
    const folded: FoldedRecord[] = [];
    for (const entry of page) {
      const record = decodeRecord(isInBlob(entry) ? await textOf(env, entry) : entry.body);
      if (typeof record !== "string") folded.push({ record, verdict: fold(state, record) });
    }
    yield folded;
  }
}
