import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Secrets } from "@weir/agent";
import { WeirError } from "@weir/core";
import {
  emptyWriteAheadLog,
  lockFolder,
  openMongoStore,
  openQdrantVectors,
  openSqliteStore,
  type Store,
  storedVectors,
  type Vectors,
} from "@weir/store";
import { type KafkaLogOptions, type Log, openKafkaLog, openSqliteLog } from "@weir/streams";
import type { Settings } from "../settings/index.ts";
import type { Closers } from "./closers.ts";
import { kafkaLogin } from "./kafka-login.ts";

export interface BackEnds {
  readonly log: Log;
  readonly store: Store;
  readonly vectors: Vectors;
}

/** Whether the log and the store are both on servers, so that other processes can share the work. */
export const isCluster = ({ kafka, mongodb }: Settings): boolean => kafka !== undefined && mongodb !== undefined;

/** Opens the log, the store and the vectors that the settings name. No other code knows which back ends are in use. */
export async function openBackEnds(settings: Settings, secrets: Secrets, closers: Closers): Promise<BackEnds> {
  const { dataDir, kafka, mongodb, qdrant } = settings;
  if (!isCluster(settings)) {
    const lock = await lockDataFolder(dataDir);
    closers.add(() => lock.release());
  }
  const store = closers.own(
    await (mongodb ? openMongoStore(mongodb) : openSqliteStore({ path: join(dataDir, "store.sqlite") })),
  );
  const apiKey = qdrant?.apiKey && (await secrets.resolve(qdrant.apiKey));
  const vectors = closers.own(qdrant ? await openQdrantVectors({ ...qdrant, apiKey }) : storedVectors(store));
  const log = closers.own(
    await (kafka
      ? openKafkaLog(await kafkaOptions(kafka, secrets))
      : openSqliteLog({ path: join(dataDir, "log.sqlite") })),
  );
  return { log, store, vectors };
}

/** SQLite's write-ahead logs keep old copies of what has been deleted, until they are emptied. */
export function scrubDataFolder({ dataDir, kafka, mongodb }: Settings): void {
  if (!kafka) emptyWriteAheadLog(join(dataDir, "log.sqlite"));
  if (!mongodb) emptyWriteAheadLog(join(dataDir, "store.sqlite"));
}

/** Nothing outlasts the process. */
export async function openInMemory(closers: Closers): Promise<BackEnds> {
  const store = closers.own(await openSqliteStore({ path: ":memory:" }));
  const vectors = closers.own(storedVectors(store));
  return { log: closers.own(await openSqliteLog({ path: ":memory:" })), store, vectors };
}

async function lockDataFolder(dataDir: string): Promise<{ release(): unknown }> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 }).catch((cause: NodeJS.ErrnoException) => {
    throw new WeirError(
      "invalid_settings",
      `The data folder ${dataDir} cannot be made (${cause.code}). Choose another with --data-dir.`,
      { cause },
    );
  });
  const lock = await lockFolder(dataDir);
  if (lock) return lock;
  const mend = "Close it first, reach it with connect({ url }) or the CLI, or choose another dataDir.";
  throw new WeirError("folder_in_use", `The data folder ${dataDir} is in use: another Weir has it locked. ${mend}`, {
    retryable: true,
  });
}

/** The settings with their files read and their secret resolved. */
export async function kafkaOptions(
  { ssl, sasl, ...rest }: NonNullable<Settings["kafka"]>,
  secrets: Secrets,
): Promise<KafkaLogOptions> {
  const files = Object.entries(typeof ssl === "object" ? ssl : {}).map(async ([part, path]) => {
    const pem = await readFile(path, "utf8").catch((cause: NodeJS.ErrnoException) => {
      throw new WeirError(
        "invalid_settings",
        `kafka.ssl.${part} names ${path}, which cannot be read (${cause.code}).`,
        { cause },
      );
    });
    return [part, pem] as const;
  });
  return {
    ...rest,
    ssl: typeof ssl === "object" ? Object.fromEntries(await Promise.all(files)) : ssl,
    sasl: sasl && (await kafkaLogin(sasl, secrets)),
  };
}
