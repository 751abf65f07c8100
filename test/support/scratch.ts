import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes when the current test ends. */
export function scratchFolder(): string {
  const dir = mkdtempSync(join(tmpdir(), "weir-test-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Closes the thing when the current test ends. */
export function closedAfterTest<T extends { close(): Promise<unknown> }>(thing: T): T {
  onTestFinished(async () => void (await thing.close()));
  return thing;
}
