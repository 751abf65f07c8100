import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../../../../test/support/scratch.ts";
import { lockFolder } from "./lock-folder.ts";

async function askInAnotherProcess(dir: string) {
  const script = `const { lockFolder } = await import(${JSON.stringify(new URL("lock-folder.ts", import.meta.url))});
    console.log(await lockFolder(process.argv[1]) ? "held" : "refused");
    setInterval(() => {}, 1000);`;
  const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, dir]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, answer: `${await once(child.stdout, "data")}`.trim() };
}

it("has one holder at a time, and a refused opener in the same process does not loosen the lock", async () => {
  const dir = join(scratchFolder(), "not", "yet");
  const first = await lockFolder(dir);
  expect(await lockFolder(dir)).toBeUndefined();
  expect((await askInAnotherProcess(dir)).answer).toBe("refused");
  first?.release();
  first?.release();
  expect(await lockFolder(dir)).toBeDefined();
});

it("is free again after its holder's kill -9", async () => {
  const dir = scratchFolder();
  const { child, answer } = await askInAnotherProcess(dir);
  expect([answer, await lockFolder(dir)]).toEqual(["held", undefined]);
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(await lockFolder(dir)).toBeDefined();
});

it("says so where the folder is a file", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  await expect(lockFolder(file)).rejects.toThrow(/Cannot use the folder/);
});
