import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { connect, defineAgent, type Session } from "weir";
import { listed, open, ROOT } from "../operations/support.ts";
import { CLI } from "../support/deployment.ts";
import { eventually } from "../support/logs.ts";
import { scratchFolder } from "../support/scratch.ts";
import { bystander, killer } from "./careless-agents.ts";

function up(dataDir: string) {
  const env = { ...process.env, WEIR_EMBEDDING: "off", WEIR_AGENTS: "test/spine/careless-agents.ts" };
  const args = [...CLI, "up", "--port", "0", "--json", "--no-reload", "--data-dir", dataDir];
  const child = spawn(process.execPath, args, { cwd: ROOT, env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const client = once(child.stdout, "data").then(([text]) => connect({ url: JSON.parse(text).url }));
  return { client, exited: once(child, "exit") };
}

const heard = (session: Session, ...include: string[]) => listed(session.read({ include, follow: false }));

it("an error that a handler leaves unhandled fails its firing, and no other", async () => {
  const session = await (await up(scratchFolder()).client).sessions.create({ agents: ["careless"] });
  for (const value of ["reject", "throw", "fine"]) await session.post({ value, tags: ["careless"] });
  await eventually(async () => expect(await heard(session, "ok", "error")).toHaveLength(3));
  const messages = (await heard(session, "error")).map(({ value }) => `${value.code} ${value.message}`);
  expect(messages).toHaveLength(2);
  expect(messages).toContainEqual(expect.stringMatching(/^unhandled_error "careless".*nobody awaited me/));
  expect(messages).toContainEqual(expect.stringMatching(/^unhandled_error "careless".*JSON/));
});

it("so it does in a program that uses createWeir, whose own unhandled errors are left to Node", () => {
  const args = ["--import", "tsx", "test/spine/careless-program.ts", scratchFolder()];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  expect(stdout.trim().split("\n")).toEqual([
    "fine: true",
    "reject: unhandled_error",
    "throw: unhandled_error",
    "fine: true",
    "the program heard: nobody awaited me",
    "reject: unhandled_error",
    "Node raised an unhandledRejection",
  ]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/Error: the program's own.*Node\.js v/s)]);
});

it("a firing that has killed three processes is set aside, alone, until an operator retries it", async () => {
  const [dataDir, mended] = [scratchFolder(), join(scratchFolder(), "mended")];
  const agents = [killer, bystander];
  const poster = await open({ dataDir }, { agents, passive: true });
  const { id } = await poster.weir.sessions.create({ agents: ["killer", "bystander"] });
  await (await poster.weir.sessions.open(id)).post({ value: mended, tags: ["killer"] });
  await poster.node.stop();
  for (let deaths = 0; deaths < 3; deaths++) expect(await up(dataDir).exited).toEqual([null, "SIGKILL"]);

  const weir = await up(dataDir).client;
  const session = await weir.sessions.open(id);
  await eventually(async () => expect(await heard(session, "ok")).toMatchObject([{ from: "bystander" }]));
  const approvals = await weir.approvals.list();
  expect(approvals).toMatchObject([{ agent: "killer", reason: expect.stringContaining("set aside") }]);
  writeFileSync(mended, "");
  await weir.approvals.decide({ approval: approvals[0].id, decision: "allow" });
  await eventually(async () => expect(await heard(session, "ok")).toHaveLength(2));
}, 300_000);

it("restarts in good order count against no firing", async () => {
  const dataDir = scratchFolder();
  let starts = 0;
  const agents = [defineAgent({ name: "endless", process: () => new Promise(() => void starts++) })];
  for (let restarts = 0; restarts < 6; restarts++) {
    const { weir, node } = await open({ dataDir }, { agents });
    if (restarts === 0)
      (await weir.sessions.create()).run({ plan: { steps: { a: { agent: "endless" } } } }).catch(() => {});
    await eventually(() => expect(starts).toBe(restarts + 1));
    await node.stop();
  }
});

it.each([
  ["its own timeout", { timeoutMs: 20 }, {}],
  ["its step's timeout", {}, { timeoutMs: 20 }],
])("a handler that blocks past %s does not end as done", async (_, definition, step) => {
  const block = () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  const { weir } = await open({}, { agents: [defineAgent({ name: "block", ...definition, process: block })] });
  const run = await (await weir.sessions.create()).run({ plan: { steps: { a: { agent: "block", ...step } } } });
  expect(run).toMatchObject({ status: "failed", error: { code: "timeout" } });
});
