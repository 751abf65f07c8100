import { buffer } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { WeirError } from "@weir/core";
import { type Db, type Filter, GridFSBucket, type GridFSFile } from "mongodb";
import type { Blobs } from "../store.ts";
import { explained } from "./mongo-failure.ts";
import { startingWith } from "./starting-with.ts";

const CHUNK_BYTES = 1024 * 1024;
const MAX_READ_ATTEMPTS = 5;

/** Each owner of blobs has a GridFS bucket of its name, to which rights can be granted. */
export function gridBlobs(db: Db): Blobs {
  const buckets = new Map<string, Blobs>();
  function bucketFor(id: string): Blobs {
    const owner = /^[a-z][\w-]{0,63}(?=\/)/.exec(id)?.[0] ?? "blobs";
    const bucket = buckets.get(owner) ?? bucketOf(db, owner);
    buckets.set(owner, bucket);
    return bucket;
  }
  return {
    put: (id, bytes) => bucketFor(id).put(id, bytes),
    get: (id) => bucketFor(id).get(id),
    deletePrefix: (prefix) => bucketFor(prefix).deletePrefix(prefix),
  };
}

/** A blob is the newest file of its name. A file shows only once whole, so a reader never sees half of one. */
function bucketOf(db: Db, bucketName: string): Blobs {
  const bucket = new GridFSBucket(db, { bucketName, chunkSizeBytes: CHUNK_BYTES });
  const newestFirst = (filter: Filter<GridFSFile>) => bucket.find(filter).sort({ uploadDate: -1, _id: -1 }).toArray();

  async function remove(files: readonly GridFSFile[]): Promise<void> {
    if (files.length === 0) return;
    const ids = files.map((file) => file._id);
    await db.collection(`${bucketName}.files`).deleteMany({ _id: { $in: ids } });
    await db.collection(`${bucketName}.chunks`).deleteMany({ files_id: { $in: ids } });
  }

  async function read(id: string, attempt: number): Promise<Uint8Array | undefined> {
    const [file] = await newestFirst({ filename: id });
    if (!file) return undefined;
    try {
      const bytes = await buffer(bucket.openDownloadStream(file._id));
      if (bytes.length !== file.length)
        throw new WeirError("storage_failed", `A blob has ${bytes.length} of its ${file.length} bytes.`);
      return bytes;
    } catch (error) {
      // It may have been replaced while it was read.
      if (attempt >= MAX_READ_ATTEMPTS) throw error;
      return read(id, attempt + 1);
    }
  }

  return {
    put: (id, bytes) =>
      explained(async () => {
        const replaced = await newestFirst({ filename: id });
        await finished(bucket.openUploadStream(id).end(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)));
        await remove(replaced);
      }),
    get: (id) => explained(() => read(id, 1)),
    deletePrefix: (prefix) =>
      explained(async () => remove(await bucket.find({ filename: startingWith(prefix) }).toArray())),
  };
}
