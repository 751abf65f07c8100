import { restoreSession, type SessionState, snapshotSession } from "@weir/core";
import type { Environment } from "./environment.ts";

/**
 * A snapshot is only an optimization, so one of another format is ignored, and the session is replayed from its start.
 */
const SNAPSHOT_FORMAT = 3;

export interface Snapshot {
  readonly state: SessionState;
  /** The snapshot reflects every entry before this offset. */
  readonly position: number;
}

export const snapshotBlobId = (session: string): string => `snapshots/${session}/latest`;

/** Captures the state now, stores it once all its records are durable, and returns the snapshot's size. */
export async function saveSnapshot({ log, store }: Environment, { state, position }: Snapshot): Promise<number> {
  const bytes = Buffer.from(`${SNAPSHOT_FORMAT} ${position}\n${snapshotSession(state)}`);
  await log.flushed();
  await store.blobs.put(snapshotBlobId(state.id), bytes);
  return bytes.length;
}

export async function loadSnapshot({ store }: Environment, session: string): Promise<Snapshot | undefined> {
  const bytes = await store.blobs.get(snapshotBlobId(session));
  if (!bytes) return undefined;
  const text = Buffer.from(bytes).toString();
  const headerEnd = text.indexOf("\n");
  const [format, position] = text.slice(0, headerEnd).split(" ").map(Number);
  if (format !== SNAPSHOT_FORMAT || position === undefined) return undefined;
  return { state: restoreSession(text.slice(headerEnd + 1)), position };
}
