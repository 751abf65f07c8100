import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { connect } from "weir";
import { all, openWeir } from "../spine/harness.ts";
import { CLI } from "../support/deployment.ts";
import { eventually } from "../support/logs.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { skipBecause } from "../support/skip.ts";
import { ROOT } from "./support.ts";

const ROOM_BYTES = 2 ** 20;
const canLimit =
  !spawnSync("prlimit", ["--version"]).error || skipBecause("prlimit, from util-linux, is not installed.");

// A limit on the size of a process's files makes the kernel refuse its writes, and unlike a mount needs no rights.
it.skipIf(!canLimit)("a full disk fails the post, loses nothing acknowledged, and needs no restart", async () => {
  const dataDir = scratchFolder();
  const env = { ...process.env, WEIR_EMBEDDING: "off" };
  const child = spawn(process.execPath, [...CLI, "up", "--port", "0", "--json", "--data-dir", dataDir], {
    cwd: ROOT,
    env,
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const leaveRoom = (bytes: number | "unlimited") =>
    execFileSync("prlimit", [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
  const session = await closedAfterTest(connect({ url })).sessions.create();
  const acknowledged = new Map<number, string>();
  async function post(id: string) {
    const body = JSON.stringify({ kind: "post", id, tags: [id], value: "x".repeat(20_000) });
    const response = await fetch(`${url}/v1/sessions/${session.id}/commands`, { method: "POST", body });
    const answer = await response.json();
    if (response.ok) acknowledged.set(answer.seq, id);
    return { id, status: response.status, ...answer };
  }
  async function postUntilRefused(poster: string) {
    for (let n = 0; n < 1_000; n++) {
      const answer = await post(`${poster}${n}`);
      if (answer.status !== 200) return answer;
    }
    throw new Error("The disk never filled.");
  }
  const tagsBySeq = async (of) => new Map((await all(of)).map(({ seq, tags }) => [seq, tags[0]]));

  leaveRoom(ROOM_BYTES);
  const refused = await Promise.all(["a", "b", "c"].map(postUntilRefused));
  for (const answer of refused)
    expect(answer).toMatchObject({
      status: 503,
      code: "storage_failed",
      message: expect.stringContaining("free space"),
    });
  expect(acknowledged.size).toBeGreaterThan(5);
  await eventually(async () => expect(await tagsBySeq(session)).toEqual(acknowledged));

  leaveRoom("unlimited");
  for (const { id } of refused) expect(await post(id)).toMatchObject({ status: 200 });
  leaveRoom(ROOM_BYTES);
  await postUntilRefused("d");
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(await tagsBySeq(await (await openWeir([], { dataDir })).sessions.open(session.id))).toEqual(acknowledged);
});
