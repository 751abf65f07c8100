/**
 * 1,000 readers follow 1,000 sessions through the gateway while messages are posted to all of them. Halfway, the
 * gateway is killed with SIGKILL and started again. Every reader must get every message once, in order.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect, type Session } from "weir";
import { freePort } from "../scripts/servers/ports.mjs";

const SESSIONS = 1_000;
const MESSAGES = 20;
const POSTERS = 50;

const dataDir = mkdtempSync(join(tmpdir(), "weir-bench-"));
const port: number = await freePort();

async function startGateway(): Promise<ChildProcess> {
  const cli = fileURLToPath(new URL("../dist/cli.js", import.meta.url));
  const child = spawn(process.execPath, [cli, "up", "--port", String(port), "--data-dir", dataDir], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child.stdout, "data");
  return child;
}

const peakMegabytes = ({ pid }: ChildProcess): number =>
  Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);

async function inTurn<T>(items: readonly T[], work: (item: T) => Promise<unknown>): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: POSTERS }, worker));
}

async function follow(session: Session): Promise<boolean> {
  const got: unknown[] = [];
  for await (const { value } of session.read()) if (got.push(value) === MESSAGES) break;
  return got.every((value, index) => value === index);
}

let gateway = await startGateway();
const weir = connect({ url: `http://127.0.0.1:${port}` });
try {
  const sessions: Session[] = [];
  await inTurn(Array.from({ length: SESSIONS }), async () => sessions.push(await weir.sessions.create()));
  const began = performance.now();
  const readers = Promise.all(sessions.map(follow));
  const peaks: number[] = [];
  const restart = async (): Promise<void> => {
    peaks.push(peakMegabytes(gateway));
    gateway.kill("SIGKILL");
    await once(gateway, "exit");
    gateway = await startGateway();
  };
  for (let value = 0; value < MESSAGES; value++) {
    const killer = value === MESSAGES / 2 ? sessions[SESSIONS / 2] : undefined;
    await inTurn(sessions, (session) => Promise.all([session.post({ value }), session === killer && restart()]));
  }
  const whole = (await readers).filter(Boolean).length;
  peaks.push(peakMegabytes(gateway));
  console.log(
    `${whole} of ${SESSIONS} readers got all ${MESSAGES} messages once and in order, in ${((performance.now() - began) / 1000).toFixed(1)} s`,
  );
  console.log(`The gateway's peak memory: ${peaks.join(" MB before the restart, ")} MB after it`);
  process.exitCode = whole === SESSIONS ? 0 : 1;
} finally {
  await weir.close();
  gateway.kill("SIGKILL");
  rmSync(dataDir, { recursive: true, force: true });
}
