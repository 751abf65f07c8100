import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdtemp, rename, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { type Environment, randomUniques, systemClock } from "@weir/agent";
import { FailureSchema, messageOf, WeirError } from "@weir/core";
import { type BackupSummary, restoreBackup, takeBackup, verifyBackup } from "@weir/operations";
import type { Settings } from "../settings/index.ts";
import { isCluster, openBackEnds } from "./back-ends.ts";
import { Closers } from "./closers.ts";
import { stderrLogger } from "./logger.ts";
import { readOwner } from "./owner-file.ts";
import { readKeyFile, type SecretKey } from "./secret-key.ts";
import { SecretResolver } from "./secrets.ts";
import { openStoredSecrets } from "./stored-secrets.ts";

type Save = (bytes: Readable) => Promise<void>;

/** The file appears only once it is whole, on the disk, and has been read back. Only its owner may read it. */
export async function backUpTo(path: string, settings: Settings): Promise<BackupSummary> {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await readBackupOf(settings, (bytes) => pipeline(bytes, createWriteStream(partial, { mode: 0o600, flush: true })));
    const summary = await verifyBackup(partial);
    await rename(partial, path);
    return summary;
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (cause instanceof WeirError) throw cause;
    const { code, syscall } = cause as NodeJS.ErrnoException;
    const why = syscall ? `${code}. Check its folder and the disk's free space` : `${messageOf(cause)}. See Weir's log`;
    throw new WeirError("storage_failed", `No backup was written to ${path}: ${why}.`, { cause });
  }
}

/** `source` is a backup, or a data folder. Nothing is written before all of it has been read once. */
export async function restoreFrom(source: string, settings: Settings): Promise<BackupSummary> {
  if (settings.url !== undefined)
    throw new WeirError("usage", "A restore fills storage on which no Weir runs, so it takes no --url or WEIR_URL.");
  if ((await stat(source).catch(() => undefined))?.isDirectory()) return moveFolder(source, settings);
  return restoreFile(source, settings);
}

async function restoreFile(path: string, settings: Settings, formerKeys?: SecretKey[]): Promise<BackupSummary> {
  const summary = await verifyBackup(path);
  await withStorage(settings, async (env) => {
    await restoreBackup(env, { path, summary });
    await encryptPasswords(env, settings, formerKeys);
  });
  return summary;
}

/** Moves a data folder to other storage. No process may be running on it, or both would continue its open work. */
async function moveFolder(dataDir: string, target: Settings): Promise<BackupSummary> {
  const source = { ...target, dataDir, kafka: undefined, mongodb: undefined };
  requireData(source);
  const scratch = await mkdtemp(join(tmpdir(), "weir-move-"));
  try {
    const path = join(scratch, "backup");
    await withStorage(source, (env) => pipeline(takeBackup(env), createWriteStream(path)));
    return await restoreFile(path, target, await readKeyFile(dataDir));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** From the gateway at `url`, else from the storage itself, else from the process that has the data folder locked. */
async function readBackupOf(settings: Settings, save: Save): Promise<void> {
  if (settings.url !== undefined) return save(await download(settings.url, process.env.WEIR_TOKEN));
  requireData(settings);
  try {
    await withStorage(settings, (env) => encryptPasswords(env, settings).then(() => save(takeBackup(env))));
  } catch (error) {
    const isLocked = error instanceof WeirError && error.code === "folder_in_use";
    const owner = isLocked ? await readOwner(settings.dataDir) : undefined;
    if (!owner) throw error;
    await save(await download(owner.url, owner.token));
  }
}

/** No Weir may have started on this storage yet, so its passwords may be in plain text, or under `formerKeys`. */
async function encryptPasswords(env: Environment, settings: Settings, formerKeys?: SecretKey[]): Promise<void> {
  await openStoredSecrets(env, { settings, secrets: new SecretResolver(process.env), formerKeys });
}

function requireData(settings: Settings): void {
  if (isCluster(settings) || existsSync(join(settings.dataDir, settings.kafka ? "store.sqlite" : "log.sqlite"))) return;
  throw new WeirError("not_found", `${settings.dataDir} holds no data of Weir's. Name the data folder, often .weir.`);
}

async function download(url: string, token: string | undefined): Promise<Readable> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(`${url.replace(/\/+$/, "")}/v1/backup`, { headers }).catch((cause: unknown) => {
    throw new WeirError("unavailable", `No Weir answers at ${url}. Start it, or check the address.`, { cause });
  });
  if (response.ok) return Readable.fromWeb(response.body as ReadableStream);
  const failure = FailureSchema.safeParse(await response.json().catch(() => undefined)).data;
  throw WeirError.from(
    failure ?? { code: "unavailable", message: `${url} answered ${response.status}, not as Weir does.` },
  );
}

/** Opens the log and the store with no service on them, so that no open work goes on. */
export async function withStorage(settings: Settings, work: (env: Environment) => Promise<void>): Promise<void> {
  const closers = new Closers();
  try {
    const { log, store } = await openBackEnds(
      { ...settings, qdrant: undefined },
      new SecretResolver(process.env),
      closers,
    );
    await work({ log, store, logger: stderrLogger, clock: systemClock, unique: randomUniques() });
  } finally {
    await closers.close();
  }
}
