import { execFile } from "node:child_process";
import { describe, expect, it } from "vitest";
import { bundleSimulator } from "./bundle.ts";
import { GUARDS, type Guard } from "./guards.ts";

/** What `npm run simulate` prints. A process of its own is quicker than vitest's module loader. */
async function printedBy(args: string, guard?: Guard): Promise<string> {
  const command = [await bundleSimulator(guard), ...args.split(" "), ...(guard ? ["--until", guard.check] : [])];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { maxBuffer: 2 ** 26 }, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}

describe("the simulator", { timeout: 600_000 }, () => {
  it("finds the guarantees kept on 50 seeds, of agents that listen and of conversations and plans", async () => {
    expect(await printedBy("--count 50")).toBe("50 of 50 runs passed.\n");
  });

  it("finds them kept with a crash before and after every 20th append of a history of each kind", async () => {
    expect(await printedBy("--count 2 --every-crash --stride 20")).toMatch(/^(\d\d) of \1 runs passed.\n$/);
  });

  it("finds them kept where one kind of fault keeps striking", async () => {
    expect(await printedBy("--scenario rivals,takeovers,lost-wake-ups --count 12")).toBe("12 of 12 runs passed.\n");
  });

  it("holds 200 parallel paid calls to a budget for 50, of a run and of a tenant", async () => {
    expect(await printedBy("--scenario one-run-spree,tenant-spree --count 2")).toBe("2 of 2 runs passed.\n");
  });

  it("makes the same history from the same seed, and another from another", async () => {
    const [three, lastTwo] = [await printedBy("--seed 7 --count 3 --log"), await printedBy("--seed 8 --count 2 --log")];
    const log = lastTwo.replace("2 of 2 runs passed.\n", "");
    expect([three.endsWith(`${log}3 of 3 runs passed.\n`), three.startsWith(log.slice(0, 5000))]).toEqual([
      true,
      false,
    ]);
  });

  it("has a guard to switch off for every check", async () => {
    const checks = (await printedBy("--checks")).trim().split("\n");
    expect(new Set(Object.values(GUARDS).map(({ check }) => check))).toEqual(new Set(checks));
  });

  it.each(Object.entries(GUARDS))("fails, and prints the seed, unless %s", async (_, guard) => {
    const printed = await printedBy(`--scenario ${guard.scenario ?? "mixed"} --count 1000`, guard);
    expect(printed.split("\n").find((line) => line.includes(`fails "${guard.check}"`)) ?? printed).toMatch(
      /^Seed \d+ fails/,
    );
  });
});
