import { pipeline, Readable } from "node:stream";
import { createGzip } from "node:zlib";
import {
  CRASHES_COLLECTION,
  decodeRecord,
  type Environment,
  readDataFormat,
  readHistory,
  SET_ASIDE_COLLECTION,
  textOf,
} from "@weir/agent";
import { isJsonObject, ledgerSessionId, partitionOf, WeirError } from "@weir/core";
import type { Store, Stored } from "@weir/store";
import { documentsOf } from "@weir/store";
import { erasures } from "../erasure/purge.ts";
import { activeSessions, listedSessions } from "../stored-sessions.ts";
import { BACKUP_FORMAT, type BackupLine, CHUNK_SIZE, LineCounter } from "./backup-line.ts";

/**
 * The collections that a backup skips, since they describe one log's offsets or the running processes. A restore
 * rebuilds them from the records.
 */
const DERIVED: ReadonlySet<string> = new Set([
  "archiver.pages",
  "archiver.watermarks",
  "gateway.idempotency",
  "runtime.approval-notices",
  "runtime.approvals",
  "runtime.checkpoints",
  "runtime.erasures",
  "runtime.factories",
  "runtime.format",
  "runtime.sessions",
  CRASHES_COLLECTION,
  SET_ASIDE_COLLECTION,
]);
const DOCUMENTS_PER_READ = 200;
const MAX_BLOB_ATTEMPTS = 10;

/** The end offsets of the partitions, read twice because they cannot all be read at one instant. */
interface EndOffsets {
  readonly first: readonly number[];
  readonly last: readonly number[];
}

/**
 * Streams a backup while Weir runs. The log's end is fixed first and the documents are read afterwards, so they may be
 * ahead of the log. That is the same as after a crash: the work that wrote them is still open, and runs again.
 */
export function takeBackup(env: Environment): Readable {
  // The gzip stream is destroyed with any error, which is how its reader hears of it.
  return pipeline(
    Readable.from(chunksOf(linesOf(env)), { objectMode: false }),
    createGzip({ chunkSize: CHUNK_SIZE }),
    () => undefined,
  );
}

async function* chunksOf(lines: AsyncIterable<BackupLine>): AsyncGenerator<string> {
  const counter = new LineCounter();
  let chunk = "";
  for await (const line of lines) {
    counter.add(line);
    chunk += `${JSON.stringify(line)}\n`;
    if (chunk.length < CHUNK_SIZE) continue;
    yield chunk;
    chunk = "";
  }
  yield `${chunk}${JSON.stringify({ kind: "end", ...counter.counts })}\n`;
}

async function* linesOf(env: Environment): AsyncGenerator<BackupLine> {
  const { log, store, clock } = env;
  const ends = (): Promise<number[]> =>
    Promise.all(Array.from({ length: log.partitions }, (_, index) => log.end(index)));
  const [dataFormat, takenAt] = [await readDataFormat(store), clock.now()];
  const cut = { first: await ends(), last: await ends() };
  await log.flushed();
  const unlisted = await activeSessions(env);
  yield { kind: "weir-backup", format: BACKUP_FORMAT, dataFormat, takenAt };
  for (const collection of await store.collections())
    if (!DERIVED.has(collection)) yield* documentLines(store, collection);
  for await (const { id, tenant } of listedSessions(env)) {
    unlisted.delete(id);
    unlisted.add(ledgerSessionId(tenant));
    yield* recordLines(env, id, cut);
  }
  for (const id of unlisted) yield* recordLines(env, id, cut);
}

async function* documentLines(store: Store, collection: string): AsyncGenerator<BackupLine> {
  for await (const listed of documentsOf(store.collection(collection), { limit: DOCUMENTS_PER_READ }))
    yield* await withItsBlob(store, collection, listed);
}

/** Reads a document together with its blob. A concurrent write may replace both between the two reads. */
async function withItsBlob(store: Store, collection: string, listed: Stored<unknown>): Promise<BackupLine[]> {
  let stored: Stored<unknown> | undefined = listed;
  for (let attempt = 0; attempt < MAX_BLOB_ATTEMPTS; attempt++) {
    if (!stored) return [];
    const line = { kind: "document", collection, ...stored } as const;
    const id: unknown = isJsonObject(stored.value) ? stored.value.blob : undefined;
    if (typeof id !== "string" || !id.startsWith(`${collection.split(".")[0]}/`)) return [line];
    const bytes = await store.blobs.get(id);
    if (bytes) return [{ kind: "blob", id, base64: Buffer.from(bytes).toString("base64") }, line];
    stored = await store.collection(collection).get(listed.id);
  }
  throw new WeirError(
    "conflict",
    `The blob of "${listed.id}" in ${collection} is missing, or keeps changing. Try again.`,
  );
}

async function* recordLines(
  env: Environment,
  session: string,
  { first, last }: EndOffsets,
): AsyncGenerator<BackupLine> {
  if (await erasures(env.store).get(session)) return;
  const partition = partitionOf(session, env.log.partitions);
  for await (const page of readHistory(env, { session, partition, from: 0, to: last[partition] ?? 0 })) {
    for (const entry of page) {
      const text = await textOf(env, entry);
      // Skip a late record that marks a message to another session as sent. Its delivery may lie just past the other
      // partition's cut, so a restore must send it again.
      if (entry.offset >= (first[partition] ?? 0) && marksLetterSent(text)) continue;
      yield { kind: "record", session, text };
    }
  }
}

function marksLetterSent(text: string): boolean {
  const record = decodeRecord(text);
  return typeof record !== "string" && record.kind === "sent";
}
