/** What must stay flat in embedded mode: a turn's time as a session grows, and memory and reopening as sessions do. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, startContender } from "./support/contenders.ts";

const MESSAGES = 10_000;
const SESSIONS = 100_000;

const talker = startContender("Weir");
const turns = await talker.series({ kind: "turns", messages: MESSAGES }).finally(talker.close);
const [early, late] = [turns.slice(250, 500), turns.slice(-250)].map((part) => median(part).toFixed(2));
console.log(`A post and its reply take ${early} ms up to message 1,000, and ${late} ms up to message ${MESSAGES}.`);

const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
try {
  const host = startContender("Weir", { folder });
  const megabytes = await host.measure({ kind: "idle", sessions: SESSIONS }).finally(host.close);
  const began = performance.now();
  const reopened = startContender("Weir", { folder });
  const afterwards = await reopened.measure({ kind: "first" });
  const ms = performance.now() - began;
  await reopened.close();
  console.log(`${SESSIONS} sessions, each with a half-filled join, were made within ${megabytes?.toFixed()} MB.`);
  console.log(`A new process on that folder finished a run after ${ms.toFixed()} ms, in ${afterwards?.toFixed()} MB.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
