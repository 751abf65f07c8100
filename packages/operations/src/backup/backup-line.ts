import { z } from "zod";

export const BACKUP_FORMAT = 1;
/** Large, since zlib waits for a turn of the event loop for each chunk, and turns are slow in a busy process. */
export const CHUNK_SIZE = 1024 * 1024;

const CountsSchema = z.object({ sessions: z.int(), records: z.int(), documents: z.int(), blobs: z.int() });
export type BackupCounts = z.infer<typeof CountsSchema>;

/** A backup is gzipped JSON Lines: a header, documents and blobs, each session's records in order, and an end. */
export const BackupLineSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("weir-backup"), format: z.int(), dataFormat: z.int(), takenAt: z.number() }),
  z.object({
    kind: z.literal("document"),
    collection: z.string(),
    id: z.string(),
    revision: z.int(),
    value: z.unknown(),
  }),
  z.object({ kind: z.literal("blob"), id: z.string(), base64: z.string() }),
  z.object({ kind: z.literal("record"), session: z.string(), text: z.string() }),
  z.object({ kind: z.literal("end"), ...CountsSchema.shape }),
]);
export type BackupLine = z.infer<typeof BackupLineSchema>;

/** Counts lines as they pass, so that a reader can check the writer's last line. */
export class LineCounter {
  readonly counts: BackupCounts = { sessions: 0, records: 0, documents: 0, blobs: 0 };
  #session: string | undefined;

  add(line: BackupLine): void {
    if (line.kind === "document") this.counts.documents++;
    else if (line.kind === "blob") this.counts.blobs++;
    else if (line.kind === "record") {
      this.counts.records++;
      if (line.session !== this.#session) this.counts.sessions++;
      this.#session = line.session;
    }
  }
}
