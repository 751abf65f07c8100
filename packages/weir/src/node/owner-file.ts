import { statSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

const OwnerSchema = z.object({ url: z.string(), token: z.string(), passive: z.boolean().optional() });

/** How to reach the process that owns a data folder. Only the folder's user can read it. */
export type Owner = z.infer<typeof OwnerSchema>;

const pathIn = (dataDir: string): string => join(dataDir, "owner.json");

export async function writeOwner(dataDir: string, owner: Owner): Promise<void> {
  await writeFile(`${pathIn(dataDir)}.new`, JSON.stringify(owner), { mode: 0o600 });
  await rename(`${pathIn(dataDir)}.new`, pathIn(dataDir));
  if (!owner.passive) await rm(wantedIn(dataDir), { force: true });
}

export async function readOwner(dataDir: string): Promise<Owner | undefined> {
  try {
    return OwnerSchema.parse(JSON.parse(await readFile(pathIn(dataDir), "utf8")));
  } catch {
    return undefined;
  }
}

export async function removeOwner(dataDir: string): Promise<void> {
  await rm(pathIn(dataDir), { force: true });
}

/** A request lapses by itself, so that a command that was killed while it waited holds no one up. */
const WANTED_FOR_MS = 2_000;
const wantedIn = (dataDir: string): string => join(dataDir, "owner.wanted");

/** Asks a passive owner to let go of the folder. Repeat it for as long as you wait. */
export const wantFolder = (dataDir: string): Promise<void> => writeFile(wantedIn(dataDir), "");

export function isFolderWanted(dataDir: string): boolean {
  return Date.now() - (statSync(wantedIn(dataDir), { throwIfNoEntry: false })?.mtimeMs ?? 0) < WANTED_FOR_MS;
}
