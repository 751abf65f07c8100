import { constants, existsSync } from "node:fs";
import { access, stat, statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { isCluster } from "@weir/weir/node/back-ends.ts";
import { type Check, type Installation, ok, problem, type Verdict, warning } from "./check.ts";

const TOO_FEW_BYTES = 50e6;
const FEW_BYTES = 1e9;

export function diskChecks({ settings }: Installation): Check[] {
  const temporary = { name: "temporary folder", run: () => checkFolder(tmpdir(), "TMPDIR") };
  if (isCluster(settings)) return [temporary];
  return [{ name: "data folder", run: () => checkFolder(settings.dataDir, "--data-dir") }, temporary];
}

async function checkFolder(folder: string, setting: string): Promise<Verdict> {
  let nearest = folder;
  while (!existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
  const mend = `choose another with ${setting}.`;
  if (!(await stat(nearest)).isDirectory()) return problem(`${nearest} is a file, not a folder. Move it, or ${mend}`);
  try {
    await access(nearest, constants.W_OK | constants.X_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return problem(`${nearest} cannot be written (${code}). Give this user the right, or ${mend}`);
  }
  const { bavail, bsize } = await statfs(nearest);
  return judgeSpace(folder, bavail * bsize, mend);
}

export function judgeSpace(folder: string, freeBytes: number, mend: string): Verdict {
  if (freeBytes >= FEW_BYTES) return ok(`${folder} has ${(freeBytes / 1e9).toFixed(1)} GB free.`);
  const message = `${folder} has only ${Math.floor(freeBytes / 1e6)} MB free. Make room, or ${mend}`;
  return freeBytes < TOO_FEW_BYTES ? problem(message) : warning(message);
}
