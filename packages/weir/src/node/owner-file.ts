import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";

const OwnerSchema = z.object({ url: z.string(), token: z.string() });

/** How to reach the process that owns a data folder. Only the folder's user can read it. */
export type Owner = z.infer<typeof OwnerSchema>;

const pathIn = (dataDir: string): string => join(dataDir, "owner.json");

export async function writeOwner(dataDir: string, owner: Owner): Promise<void> {
  await writeFile(`${pathIn(dataDir)}.new`, JSON.stringify(owner), { mode: 0o600 });
  await rename(`${pathIn(dataDir)}.new`, pathIn(dataDir));
}

export async function readOwner(dataDir: string): Promise<Owner | undefined> {
  try {
    return OwnerSchema.parse(JSON.parse(await readFile(pathIn(dataDir), "utf8")));
  } catch {
    return undefined;
  }
}

export const removeOwner = (dataDir: string): Promise<void> => rm(pathIn(dataDir), { force: true });
