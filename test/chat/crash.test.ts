import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { createWeir } from "weir";
import { all } from "../spine/harness.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { converse, crashSetup } from "./crash-victim.ts";

/** With WEIR_TEST_EVERY_KILL=COUNT, it is killed at each of the session's first COUNT messages instead. */
const every = Number(process.env.WEIR_TEST_EVERY_KILL ?? 0);
const POINTS = every
  ? Array.from({ length: every }, (_, at) => ["any", at + 1])
  : [
      ["model.call", 1],
      ["form", 1],
      ["form.closed", 1],
      ["waived", 1],
      ["model.call", 2],
    ];

it.each(POINTS)(
  "after kill -9 at %s %d, the reply arrives, and no write or recorded model call is repeated",
  async (tag, nth) => {
    const folder = scratchFolder();
    const victim = fileURLToPath(new URL("crash-victim.ts", import.meta.url));
    const { stdout, signal } = spawnSync(
      process.execPath,
      ["--import", "tsx", victim, folder, String(tag), String(nth)],
      { timeout: 100_000 },
    );
    expect(signal).toBe("SIGKILL");
    const calls = () =>
      existsSync(join(folder, "calls")) ? readFileSync(join(folder, "calls"), "utf8").trim().split("\n") : [];
    const [before, killedAt] = [calls(), Date.now()];

    const weir = closedAfterTest(await createWeir(crashSetup(folder)));
    const session = await weir.sessions.open(String(stdout));
    const reply = await converse(session);
    // A write that was claimed and has no outcome is not issued again, and a person is asked about it.
    if (reply.awaitsApproval) expect([reply.text, calls()]).toEqual([expect.stringContaining("cannot tell"), before]);
    else
      expect([reply.text, calls().filter((call) => call.startsWith("waive"))]).toEqual([
        "That is done! I waived 4.5.",
        ["waive 501 4.5"],
      ]);
    const recorded = (await all(session, { include: ["model.call"] })).filter(({ at }) => at < killedAt).length;
    const repeatable = ["model plan", "model reply"].slice(recorded);
    expect(
      calls()
        .slice(before.length)
        .filter((call) => call.startsWith("model") && !repeatable.includes(call)),
    ).toEqual([]);
  },
);
