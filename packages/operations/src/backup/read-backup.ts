import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import { DATA_FORMAT } from "@weir/agent";
import { isJsonObject, partitionOf, WeirError } from "@weir/core";
import { parseOrNothing } from "@weir/models";
import { refuseNewerFormat } from "@weir/store";
import {
  BACKUP_FORMAT,
  type BackupCounts,
  type BackupLine,
  BackupLineSchema,
  CHUNK_SIZE,
  LineCounter,
} from "./backup-line.ts";

/**
 * The longest line accepted. It is above the largest record with every character escaped, and below Node's longest
 * string.
 */
const MAX_LINE_BYTES = 400 * 2 ** 20;
const LINE_FEED = 0x0a;

export interface BackupSummary extends BackupCounts {
  readonly takenAt: number;
  readonly dataFormat: number;
  /** The number of partitions that a log needs to hold the backup's sessions. */
  readonly partitions: number;
}

const damaged = (path: string, why: string): WeirError =>
  new WeirError("invalid_backup", `${path} is not a whole Weir backup: ${why}. Give a file as weir backup wrote it.`);

/** Reads a backup to its end. Throws unless it is whole, and of a format that this version reads. */
export async function verifyBackup(path: string): Promise<BackupSummary> {
  const counter = new LineCounter();
  let header: Extract<BackupLine, { kind: "weir-backup" }> | undefined;
  let last: BackupLine | undefined;
  let partitions = 0;
  for await (const line of readBackup(path)) {
    if ((line.kind === "weir-backup") !== (last === undefined)) throw damaged(path, "it must have one header, first");
    if (line.kind === "weir-backup") {
      header = line;
      refuseNewerFormat({ place: `The data in ${path}`, found: line.dataFormat, supported: DATA_FORMAT });
    } else if (line.kind === "record")
      partitions = Math.max(partitions, partitionOf(line.session, Number.POSITIVE_INFINITY) + 1);
    counter.add(line);
    last = line;
  }
  if (!header || !isDeepStrictEqual(last, { kind: "end", ...counter.counts }))
    throw damaged(path, "its end is missing, or counts other lines than it has");
  return { ...counter.counts, takenAt: header.takenAt, dataFormat: header.dataFormat, partitions };
}

export async function* readBackup(path: string): AsyncGenerator<BackupLine> {
  let number = 0;
  for await (const text of linesIn(path)) {
    number++;
    const value = parseOrNothing(text);
    // A later format may change all but these two fields of the header.
    if (isJsonObject(value) && value.kind === "weir-backup" && typeof value.format === "number")
      refuseNewerFormat({ place: path, found: value.format, supported: BACKUP_FORMAT });
    const line = BackupLineSchema.safeParse(value).data;
    if (!line) throw damaged(path, `line ${number} cannot be read`);
    yield line;
  }
}

async function* linesIn(path: string): AsyncGenerator<string> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  try {
    for await (const chunk of pipeline(
      createReadStream(path),
      createGunzip({ chunkSize: CHUNK_SIZE }),
      () => undefined,
    ) as AsyncIterable<Buffer>) {
      let start = 0;
      for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
        yield Buffer.concat([...held, chunk.subarray(start, end)]).toString();
        [held, heldBytes, start] = [[], 0, end + 1];
      }
      held.push(chunk.subarray(start));
      heldBytes += chunk.length - start;
      if (heldBytes > MAX_LINE_BYTES) throw damaged(path, `a line is longer than ${MAX_LINE_BYTES / 2 ** 20} MB`);
    }
  } catch (cause) {
    if (cause instanceof WeirError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code?.startsWith("Z_")) throw damaged(path, `it cannot be unzipped (${message})`);
    throw new WeirError("not_found", `${path} cannot be read (${code}). Check the path.`, { cause });
  }
  if (heldBytes > 0) yield Buffer.concat(held).toString();
}
