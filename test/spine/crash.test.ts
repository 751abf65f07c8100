import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { createWeir } from "weir";
import { scratchFolder } from "../support/scratch.ts";
import { crashAgents, crashPlan } from "./crash-victim.ts";
import { all, openWeir, take, values } from "./harness.ts";

/** Runs the victim until it has printed that many lines after its session's id, kills it, and reopens its folder. */
async function killedAfter(scene: string, count: number, beforeKill = async (_folder: string) => {}) {
  const folder = scratchFolder();
  const victim = fileURLToPath(new URL("crash-victim.ts", import.meta.url));
  const child = spawn(process.execPath, ["--import", "tsx", victim, folder, scene], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = new Promise((resolve) => child.once("exit", (_code, signal) => resolve(signal)));
  const lines: string[] = [];
  for await (const line of createInterface(child.stdout)) {
    if (lines.push(line) === count + 1) await beforeKill(folder).finally(() => child.kill("SIGKILL"));
  }
  expect(await exited).toBe("SIGKILL");
  const [id, ...printed] = lines;
  const session = await (await openWeir(crashAgents(folder), { dataDir: folder })).sessions.open(id);
  return { session, printed, calls: () => readFileSync(join(folder, "calls"), "utf8").trim().split("\n") };
}

describe("after kill -9", () => {
  it("a half-filled join still holds its message, and no second process could open the folder meanwhile", async () => {
    const { session } = await killedAfter("join", 1, (dataDir) =>
      expect(createWeir({ dataDir, config: false })).rejects.toMatchObject({ code: "folder_in_use" }),
    );
    await session.post({ value: "R", tags: ["right"] });
    expect(await values(session, "pair")).toEqual(["LR"]);
  });

  it("a plan finishes on reopening, and no committed step is done again", async () => {
    const { session, calls } = await killedAfter("two", 1);
    expect(await values(session, "run.finished")).toMatchObject([
      { status: "done", outputs: { text: ">one>two>pay" } },
    ]);
    expect(await session.run({ id: "run", plan: crashPlan })).toMatchObject({ status: "done" });
    expect(calls()).toEqual(["one", "two", "two", "pay"]);
  });

  it("a once action of unknown outcome is not issued again, and a person says what happened", async () => {
    const { session, calls } = await killedAfter("pay", 1);
    await take(session, "form");
    await session.answer({
      question: (await session.questions())[0].id,
      value: { action: "done", outputs: { text: "paid" } },
    });
    expect(await values(session, "run.finished")).toMatchObject([{ status: "done", outputs: { text: "paid" } }]);
    expect(calls()).toEqual(["one", "two", "pay"]);
  });

  it("every acknowledged message is there once, under the seq that it was given", async () => {
    const { session, printed } = await killedAfter("flood", 3_000);
    const stored = (await all(session)).map(({ value, seq }) => `${value} ${seq}`);
    const known = new Set(stored);
    expect(printed.filter((line) => !known.has(line))).toEqual([]);
    expect(new Set(stored.map((line) => line.split(" ")[0])).size).toBe(stored.length);
  });
});
