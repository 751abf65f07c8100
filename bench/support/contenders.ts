import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PEERS = fileURLToPath(new URL("../peers", import.meta.url));

export const ROUNDS = 5;

export type Task =
  | { readonly kind: "repeat"; readonly workload: "chain" | "fan"; readonly inFlight: number; readonly ms: number }
  | { readonly kind: "chat"; readonly conversations: number; readonly turns: number }
  | { readonly kind: "idle"; readonly sessions: number }
  | { readonly kind: "chunks" | "history" | "first" };

export type SeriesTask =
  | { readonly kind: "turns"; readonly messages: number }
  | { readonly kind: "steady"; readonly runsPerSecond: number; readonly ms: number };

export interface Contender {
  readonly name: string;
  readonly pid: number;
  /** Undefined where the contender has no such feature. */
  measure(task: Task): Promise<number | undefined>;
  series(task: SeriesTask): Promise<number[]>;
  close(): Promise<void>;
}

export function installPeers(): void {
  if (!existsSync(join(PEERS, "node_modules"))) execFileSync("npm", ["ci"], { cwd: PEERS, stdio: ["ignore", 2, 2] });
}

/** Starts `bench/peers/NAME.mjs`, or the file of that name `within` a folder there, on a new folder. `peers` may be another checkout's. */
export function startContender(name: string, options: object = {}, within = "", peers = PEERS): Contender {
  const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
  const settings = JSON.stringify({ folder, postgres: process.env.WEIR_TEST_POSTGRES_URL, ...options });
  const child = fork(join(peers, "contender.mjs"), [within + name.toLowerCase(), settings], {
    execArgv: ["--expose-gc", "--no-warnings"],
    env: { ...process.env, MASTRA_TELEMETRY_DISABLED: "1" },
  });
  const exit = once(child, "exit");
  let isClosed = false;
  async function ask<Figure>(task: Task | SeriesTask | { kind: "close" }): Promise<Figure> {
    child.send(task);
    const reply = await Promise.race([once(child, "message"), exit.then(() => undefined)]);
    if (!reply) throw new Error(`${name} ended during "${task.kind}".`);
    const { figure } = reply[0] as { figure: Figure };
    isClosed ||= task.kind === "history" && figure !== undefined;
    return figure;
  }
  return {
    name,
    pid: child.pid as number,
    measure: ask,
    series: ask,
    async close() {
      if (!isClosed) await ask({ kind: "close" });
      child.disconnect();
      await exit;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] as number;

/** Each contender's median, over rounds that take turns. The first round warms up, and is not counted. */
export async function interleave(
  contenders: readonly Contender[],
  task: Task,
  rounds = ROUNDS,
): Promise<Map<string, number>> {
  const figures = new Map<string, number[]>();
  for (let round = 0; round <= rounds; round++) {
    for (const { name, measure } of contenders) {
      const figure = await measure(task);
      if (figure !== undefined && round > 0) figures.set(name, [...(figures.get(name) ?? []), figure]);
    }
  }
  return new Map([...figures].map(([name, values]) => [name, median(values)]));
}
