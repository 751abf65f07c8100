import { type Environment, setDataFormat } from "@weir/agent";
import { WeirError } from "@weir/core";
import type { BackupLine } from "./backup-line.ts";
import { type BackupSummary, readBackup } from "./read-backup.ts";
import { SessionLoader } from "./session-loader.ts";

const DOCUMENTS_PER_WRITE = 200;

export interface RestoreOptions {
  readonly path: string;
  /** The result of `verifyBackup` for the file. */
  readonly summary: BackupSummary;
}

/**
 * Restores a backup into an empty log and store, on which no service may be running. Weir refuses to start on them
 * until it has finished.
 */
export async function restoreBackup(env: Environment, { path, summary }: RestoreOptions): Promise<void> {
  const { store } = env;
  await requireEmptyTarget(env, summary);
  await setDataFormat(store, { version: summary.dataFormat, restoring: true });
  const sessions = new SessionLoader(env);
  const documents: Extract<BackupLine, { kind: "document" }>[] = [];
  const writeDocuments = async (): Promise<void> => {
    if (documents[0]) await store.collection(documents[0].collection).restore(documents.splice(0));
  };
  for await (const line of readBackup(path)) {
    if (line.kind === "record") await sessions.add(line.session, line.text);
    else if (line.kind === "blob") await store.blobs.put(line.id, Buffer.from(line.base64, "base64"));
    else if (line.kind === "document") {
      if (line.collection !== documents[0]?.collection || documents.length >= DOCUMENTS_PER_WRITE)
        await writeDocuments();
      documents.push(line);
    }
  }
  await writeDocuments();
  await sessions.finish();
  await setDataFormat(store, { version: summary.dataFormat });
}

async function requireEmptyTarget({ log, store }: Environment, { partitions }: BackupSummary): Promise<void> {
  const ends = await Promise.all(Array.from({ length: log.partitions }, (_, partition) => log.end(partition)));
  if (ends.some((end) => end > 0) || (await store.collections()).length > 0) {
    const mend =
      "Give a new --data-dir, or a new Kafka prefix and MongoDB database, and start Weir on it only afterwards.";
    throw new WeirError("conflict", `Weir has run here, and a restore never overwrites. ${mend}`);
  }
  if (partitions <= log.partitions) return;
  const need = `The backup's sessions need ${partitions} partitions, and this log has ${log.partitions}.`;
  throw new WeirError("invalid_settings", `${need} Restore it on Kafka, with WEIR_KAFKA_PARTITIONS=${partitions}.`);
}
