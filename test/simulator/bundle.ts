import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Rolldown } from "tsdown";
import { onTestFinished } from "vitest";
import type { Guard } from "./guards.ts";

/** Inside node_modules, so that the bundle finds the libraries that it leaves out. */
const CACHE = "node_modules/.cache";

/**
 * Bundles the simulator's command for one test, and gives its path. A bundle starts in a fraction of the time that the
 * source takes. A guard is switched off in the bundle alone, so the product needs no such switch.
 */
export async function bundleSimulator(guard?: Guard): Promise<string> {
  mkdirSync(CACHE, { recursive: true });
  const dir = mkdtempSync(join(CACHE, "simulator-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  let matches = 0;
  const switchOff = (source: string): string => {
    const parts = source.split(guard.on);
    matches += parts.length - 1;
    return parts.join(guard.off);
  };
  await Rolldown.build({
    input: "test/simulator/run.ts",
    platform: "node",
    tsconfig: "tsconfig.json",
    external: /^(?![./]|@weir\/|[A-Z]:)/,
    treeshake: false,
    logLevel: "silent",
    plugins: guard
      ? [{ name: "switch-off", transform: { filter: { id: `**/${guard.file}` }, handler: switchOff } }]
      : [],
    output: { dir, entryFileNames: "run.mjs", chunkFileNames: "[name]-[hash].mjs" },
  });
  if (guard && matches !== 1) throw new Error(`${guard.file} must hold "${guard.on}" once. Update guards.ts.`);
  return join(dir, "run.mjs");
}
