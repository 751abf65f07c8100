import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 250;
const MAX_FILES = 2_000;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?(?:\/[^"'\n]*)?)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".json", "/index.ts", "/index.js"];

/** Each file, with what changes when it is saved. A file that is missing has no stamp. */
type Stamps = ReadonlyMap<string, string | undefined>;

/**
 * The files that changed, each time these modules or what they import by a relative path do. It polls, which sees
 * through editors that save by renaming and through mounted folders. A change made while the reader is busy is not lost.
 */
export async function watchModules(modules: readonly string[], signal: AbortSignal): Promise<AsyncIterable<string[]>> {
  let known = await stampImports(modules);
  async function* changes(): AsyncGenerator<string[]> {
    let before = known;
    while (await sleep(POLL_MS, true, { signal }).catch(() => false)) {
      const now = await stampAll([...known.keys()]);
      // A file may be half written, so a change counts once it has stood for one round.
      const changed = differing(before, now).length === 0 ? differing(known, now) : [];
      before = now;
      if (changed.length === 0) continue;
      before = known = await stampImports(modules);
      yield changed;
    }
  }
  return changes();
}

const differing = (a: Stamps, b: Stamps): string[] => [...b.keys()].filter((file) => a.get(file) !== b.get(file));

async function stampOf(file: string): Promise<string | undefined> {
  const found = await stat(file).catch(() => undefined);
  return found?.isFile() ? `${found.ino} ${found.size} ${found.mtimeMs}` : undefined;
}

async function stampAll(files: readonly string[]): Promise<Stamps> {
  return new Map(await Promise.all(files.map(async (file) => [file, await stampOf(file)] as const)));
}

async function stampImports(modules: readonly string[]): Promise<Stamps> {
  const stamps = new Map(await stampAll(modules));
  for (const [file] of stamps) {
    const source = await readFile(file, "utf8").catch(() => "");
    for (const [, specifier = ""] of source.matchAll(RELATIVE_IMPORT)) {
      const path = resolve(dirname(file), specifier);
      const candidates = [...(await stampAll([...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")]))];
      const present = candidates.filter(([, stamp]) => stamp !== undefined);
      // An import that leads nowhere yet is watched under each name that it could come to mean.
      for (const [one, stamp] of present.length > 0 ? present : candidates) {
        if (!stamps.has(one) && stamps.size < MAX_FILES) stamps.set(one, stamp);
      }
    }
  }
  return stamps;
}
