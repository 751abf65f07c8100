import { execFile } from "node:child_process";
import { describe, expect, it } from "vitest";
import { CHECKS } from "./checks.ts";
import { GUARDS, type Guard } from "./guards.ts";
import { digestOf, simulate } from "./simulate.ts";

/** What `npm run simulate` prints. A process of its own is quicker than vitest's module loader. */
function printedBy(args: string[], guard?: Guard): Promise<string> {
  const hooks = [...(guard ? ["./test/simulator/switch-off.mjs"] : []), "tsx"].flatMap((hook) => ["--import", hook]);
  const env = { ...process.env, WEIR_TEST_GUARD: JSON.stringify(guard) };
  return new Promise((resolve) => {
    const command = [...hooks, "test/simulator/run.ts", ...args];
    execFile(process.execPath, command, { env, maxBuffer: 2 ** 26 }, (_, stdout, stderr) => resolve(stdout + stderr));
  });
}

describe("the simulator", { timeout: 600_000 }, () => {
  it("finds the promise kept on 200 seeds", async () => {
    expect(await printedBy(["--count", "200"])).toBe("200 of 200 runs passed.\n");
  });

  it("finds it kept with a crash before and after every append of one history", async () => {
    expect(await printedBy(["--every-crash"])).toMatch(/^(\d{3}) of \1 runs passed.\n$/);
  });

  it.each(["rivals", "takeovers"])("finds it kept where one kind of fault keeps striking: %s", async (scenario) => {
    expect(await printedBy(["--scenario", scenario, "--count", "30"])).toBe("30 of 30 runs passed.\n");
  });

  it.each(["one-run-spree", "tenant-spree"])(
    "holds 200 parallel paid calls to a budget for 50: %s",
    async (scenario) => {
      expect(await printedBy(["--scenario", scenario, "--count", "5"])).toBe("5 of 5 runs passed.\n");
    },
  );

  it("makes the same history from the same seed, and another from another", async () => {
    const digests = [];
    for (const seed of [7, 7, 8]) digests.push(digestOf(await simulate(seed, "mixed")));
    expect([digests[1] === digests[0], digests[2] === digests[0]]).toEqual([true, false]);
  });

  it("has a guard to switch off for every check", () => {
    expect(new Set(Object.values(GUARDS).map(({ check }) => check))).toEqual(new Set(Object.keys(CHECKS)));
  });

  it.each(Object.entries(GUARDS))("fails, and prints the seed, unless %s", async (_, guard) => {
    const printed = await printedBy(
      ["--scenario", guard.scenario ?? "mixed", "--count", "1000", "--until", guard.check],
      guard,
    );
    expect(printed.split("\n").find((line) => line.includes(`fails "${guard.check}"`)) ?? printed).toMatch(
      /^Seed \d+ fails/,
    );
  });
});
