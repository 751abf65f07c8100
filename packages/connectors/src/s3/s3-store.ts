import { createHash, randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import {
  type _Object,
  GetObjectCommand,
  HeadObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from "@aws-sdk/client-s3";
import { WeirError } from "@weir/core";
import type { FileStore } from "../files/file-store.ts";
import { type FoundFile, isIgnored, MAX_FILES } from "../files/list-files.ts";
import { createS3Client, parseS3Url, type S3Address, s3Failure } from "./s3-client.ts";

const DOWNLOADS_AT_ONCE = 16;
const MAX_FETCH_GB = 20;

/** The objects under a prefix. Each is copied to a temporary folder when it is first read, and is removed on closing. */
export class S3Store implements FileStore {
  readonly isRemote = true;
  readonly #source: string;
  readonly #address: S3Address;
  readonly #client: S3Client;
  readonly #folder = join(tmpdir(), `weir-s3-${randomUUID()}`);
  /** The local paths that hold a whole object. A path includes the object's version, so its content never changes. */
  readonly #fetched = new Set<string>();
  #listed: ReadonlySet<string> = new Set();
  #rootPath: string | undefined;

  constructor(source: string, url: string, password: string | undefined) {
    this.#source = source;
    this.#address = parseS3Url(url);
    this.#client = createS3Client(this.#address, password);
  }

  async list(signal: AbortSignal): Promise<FoundFile[]> {
    const { path } = this.#address;
    const prefix = path && `${path}/`;
    const below = await this.#objects(prefix, signal);
    const [root] = below.length === 0 && path ? await this.#objects(path, signal, 1) : [];
    const files =
      root?.Key === path
        ? [this.#fileOf(root, posix.basename(path))]
        : below.map((object) => this.#fileOf(object, object.Key?.slice(prefix.length) ?? "")).filter(isReadable);
    this.#rootPath = root?.Key === path ? files[0]?.path : undefined;
    await this.#dropOldCopies(new Set(files.map((file) => file.path)));
    return files.sort((a, b) => (a.relative < b.relative ? -1 : 1));
  }

  isRoot({ path }: FoundFile): boolean {
    return path === this.#rootPath;
  }

  async hasChanged(file: FoundFile, abortSignal: AbortSignal): Promise<boolean> {
    const head = await this.#client
      .send(new HeadObjectCommand(this.#objectOf(file)), { abortSignal })
      .catch(() => undefined);
    return head?.ETag !== file.etag;
  }

  async fetch(files: readonly FoundFile[], signal: AbortSignal): Promise<void> {
    const missing = files.filter(({ path }) => !this.#fetched.has(path));
    if (missing.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_FETCH_GB * 2 ** 30) {
      const what = `${missing[0]?.relative}${missing.length > 1 ? " and the files beside it hold" : " holds"}`;
      throw new WeirError("too_large", `${what} over ${MAX_FETCH_GB} GB. Add a longer prefix as a source of its own.`);
    }
    const shared = AbortSignal.any([signal]);
    setMaxListeners(0, shared);
    const queue = missing.values();
    const failures: unknown[] = [];
    const drain = async (): Promise<void> => {
      for (const file of queue)
        if (failures.length === 0) await this.#download(file, shared).catch((error) => failures.push(error));
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, drain));
    signal.throwIfAborted();
    if (failures.length > 0) throw s3Failure(failures[0], this.#source);
  }

  withAddresses(text: string): string {
    const { bucket, path } = this.#address;
    const folder = this.#rootPath ? posix.dirname(path) : path;
    const [before = "", ...after] = text.split(this.#folder);
    return (
      before + after.map((rest) => rest.replace(/^[\\/]\w+[\\/]/, () => `s3://${posix.join(bucket, folder)}/`)).join("")
    );
  }

  async close(): Promise<void> {
    this.#client.destroy();
    await rm(this.#folder, { recursive: true, force: true });
  }

  async #objects(Prefix: string, abortSignal: AbortSignal, pageSize?: number): Promise<_Object[]> {
    const objects: _Object[] = [];
    try {
      const request = { Bucket: this.#address.bucket, Prefix };
      for await (const { Contents = [] } of paginateListObjectsV2({ client: this.#client, pageSize }, request, {
        abortSignal,
      })) {
        if (objects.push(...Contents) > MAX_FILES)
          throw new WeirError(
            "too_large",
            `"${this.#source}" holds more than ${MAX_FILES} objects. Give a longer prefix.`,
          );
        if (pageSize !== undefined) break;
      }
    } catch (error) {
      abortSignal.throwIfAborted();
      throw s3Failure(error, this.#source);
    }
    return objects;
  }

  #fileOf({ Key, ETag: etag, Size = 0, LastModified }: _Object, relative: string): FoundFile {
    const version = createHash("sha256").update(`${Key}\n${etag}`).digest("hex").slice(0, 16);
    const path = join(this.#folder, version, relative.replaceAll("\\", "_"));
    return { path, relative, bytes: Size, modifiedMs: LastModified?.getTime() ?? 0, etag };
  }

  #objectOf(file: FoundFile): { Bucket: string; Key: string } {
    const { bucket, path } = this.#address;
    return { Bucket: bucket, Key: this.isRoot(file) ? path : [path, file.relative].filter(Boolean).join("/") };
  }

  /** The copy gets its name only once it is whole, so a read that was cut off is never taken for the object. */
  async #download(file: FoundFile, signal: AbortSignal): Promise<void> {
    const command = new GetObjectCommand({ ...this.#objectOf(file), IfMatch: file.etag });
    const partial = join(this.#folder, randomUUID());
    await mkdir(dirname(file.path), { recursive: true, mode: 0o700 });
    try {
      const { Body } = await this.#client.send(command, { abortSignal: signal });
      await pipeline(Body as Readable, createWriteStream(partial), { signal });
      await rename(partial, file.path);
      this.#fetched.add(file.path);
    } finally {
      await rm(partial, { force: true });
    }
  }

  /** A copy outlasts its object by one listing, for the queries that still read it. */
  async #dropOldCopies(listed: ReadonlySet<string>): Promise<void> {
    const old = [...this.#fetched].filter((path) => !listed.has(path) && !this.#listed.has(path));
    this.#listed = listed;
    for (const path of old) {
      this.#fetched.delete(path);
      await rm(path, { force: true });
    }
  }
}

/** Leaves out the markers of folders, and what a local folder's listing would. That includes any key with a `..` in it. */
function isReadable({ relative }: FoundFile): boolean {
  return relative !== "" && !relative.endsWith("/") && !relative.split("/").some(isIgnored);
}
