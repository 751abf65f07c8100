import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOver } from "@weir/client";
import type { Weir } from "@weir/weir/create-weir.ts";
import { startNode } from "@weir/weir/node/start-node.ts";
import { loadSettings, type Settings } from "@weir/weir/settings/index.ts";
import type { Command } from "commander";
import type { CommandKit } from "./command-kit.ts";
import { reachWeir } from "./reach-weir.ts";
import { isRunningWork } from "./runs-work.ts";
import { progressBar, table, writeLine } from "./terminal.ts";

export interface GlobalFlags {
  readonly json?: boolean;
  readonly dataDir?: string;
  readonly url?: string;
  readonly config?: string;
}

/** The same settings with no server, no gateway and none of the project's own things. */
export function standalone(settings: Settings, dataDir: string): Settings {
  const { kafka: _kafka, mongodb: _mongodb, qdrant: _qdrant, url: _url, grpcPort: _grpcPort, ...rest } = settings;
  return {
    ...rest,
    dataDir,
    agents: [],
    sources: [],
    applications: {},
    budgets: undefined,
    policy: undefined,
    retentionDays: undefined,
  };
}

export function createKit(program: Command): CommandKit & { close(): Promise<void> } {
  const flags = (): GlobalFlags => program.opts();
  let settings: Promise<Settings> | undefined;
  let weir: Promise<Weir> | undefined;
  let runsWork = false;
  program.hook("preAction", (_, command) => {
    runsWork = isRunningWork(command);
  });
  const kit: CommandKit = {
    get json() {
      return flags().json === true;
    },
    settings() {
      const { config, dataDir, url } = flags();
      settings ??= loadSettings({ config, env: process.env, given: { origin: "the flags", values: { dataDir, url } } });
      return settings;
    },
    weir() {
      weir ??= kit.settings().then((found) => reachWeir(found, runsWork));
      return weir;
    },
    async withScratchWeir(work, { agents, strategy } = {}) {
      const base = await kit.settings();
      const folder = await mkdtemp(join(tmpdir(), "weir-"));
      try {
        const node = await startNode({
          settings: { ...standalone(base, folder), strategy: strategy ?? base.strategy },
          agents,
        });
        return await work(clientOver(node.api)).finally(() => node.stop());
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
    print(value, text) {
      if (kit.json) process.stdout.write(`${JSON.stringify(value ?? null, null, 2)}\n`);
      else writeLine(text());
    },
    table,
    progress: progressBar,
    readDataFile: async (path) => (await import("@weir/weir/files/read-data-file.ts")).readDataFile(path),
    readJsonLines: async (path) => (await import("@weir/weir/files/read-json-lines.ts")).readJsonLines(path),
  };
  return Object.assign(kit, { close: async () => (await weir?.catch(() => undefined))?.close() });
}
