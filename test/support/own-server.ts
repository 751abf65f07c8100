import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startServer, stopServer } from "../../scripts/servers/server.mjs";
import { VARIABLES } from "../../scripts/servers/variables.mjs";
import type { ServerName } from "./servers.ts";
import { skipBecause } from "./skip.ts";

export interface OwnServer {
  readonly address: string;
  readonly ports: readonly number[];
  readonly dir: string;
  /** `kill -9`. */
  kill(): Promise<void>;
  /** SIGSTOP freezes it, with its connections open, and SIGCONT lets it go on. */
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  /** Starts it again, with the same data and ports. */
  restart(): Promise<void>;
  remove(): Promise<void>;
}

/** Whether `ownServer` may be used. Only those who have asked for such a server get one installed. */
export function mayOwn(name: ServerName): boolean {
  const variable = VARIABLES[name];
  return Boolean(
    process.env[variable] || skipBecause(`${variable} is not set, so no ${name} is started to be killed.`),
  );
}

/** A server for one test alone, which it may kill or set up in its own way. */
export async function ownServer(
  name: ServerName,
  options: { args?: string[]; setup?: object } = {},
): Promise<OwnServer> {
  const parent = mkdtempSync(join(tmpdir(), "weir-own-server-"));
  chmodSync(parent, 0o755);
  const dir = join(parent, name);
  const kill = () => stopServer(name, { dir, signal: "SIGKILL" });
  const remove = () => kill().then(() => rmSync(parent, { recursive: true, force: true }));
  try {
    const started = await startServer(name, { dir, ...options });
    let { pid } = started;
    const restart = async () => {
      ({ pid } = await startServer(name, { dir, ...options }));
    };
    return { ...started, dir, kill, remove, restart, signal: (signal) => void process.kill(pid, signal) };
  } catch (error) {
    await remove();
    throw error;
  }
}
