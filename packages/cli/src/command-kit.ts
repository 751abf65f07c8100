import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { clientOver, type Session } from "@weir/client";
import type { Weir, WeirOptions } from "@weir/weir/create-weir.ts";
import { startNode } from "@weir/weir/node/start-node.ts";
import { loadSettings, type Settings } from "@weir/weir/settings/index.ts";
import type { Command } from "commander";
import { reachWeir } from "./reach-weir.ts";
import { table, writeLine } from "./terminal.ts";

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

/** What a command needs from the CLI. A command throws `WeirError` to fail; the code `usage` exits with 2. */
export class CommandKit {
  readonly #program: Command;
  #settings: Promise<Settings> | undefined;
  #weir: Promise<Weir> | undefined;

  constructor(program: Command) {
    this.#program = program;
  }

  /** Whether `--json` was given. */
  get json(): boolean {
    return this.#program.opts<GlobalFlags>().json === true;
  }

  settings(): Promise<Settings> {
    const { config, dataDir, url } = this.#program.opts<GlobalFlags>();
    const given = { origin: "the flags", values: { dataDir, url } };
    this.#settings ??= loadSettings({ config, env: process.env, given });
    return this.#settings;
  }

  /**
   * The project's Weir: opened here, or reached through the process that owns it. Opened here, it only answers the
   * command's own requests. With `runsWork` in the first call, it also hosts the agents and resumes open work.
   */
  weir({ runsWork = false } = {}): Promise<Weir> {
    this.#weir ??= this.settings().then((settings) => reachWeir(settings, runsWork));
    return this.#weir;
  }

  async session(id: string, options?: { readonly runsWork?: boolean }): Promise<Session> {
    return (await this.weir(options)).sessions.open(id);
  }

  /** An embedded Weir with the same models, on an empty folder that is deleted when `work` ends. For evaluations. */
  async withScratchWeir<T>(
    work: (weir: Weir) => Promise<T>,
    { agents, strategy }: Pick<WeirOptions, "agents" | "strategy"> = {},
  ): Promise<T> {
    const base = await this.settings();
    const folder = await mkdtemp(join(tmpdir(), "weir-"));
    try {
      const settings = { ...standalone(base, folder), strategy: strategy ?? base.strategy };
      const node = await startNode({ settings, agents });
      return await work(clientOver(node.api)).finally(() => node.stop());
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Prints `value` as JSON under `--json`, and otherwise the text. Control characters in the text are escaped. */
  print(value: unknown, text: () => string): void {
    if (this.json) process.stdout.write(`${JSON.stringify(value ?? null, null, 2)}\n`);
    else writeLine(text());
  }

  /** As `print`, with a table that has one row for each item, or else the text `none`. */
  printList<Item>(items: readonly Item[], none: string, rowOf: (item: Item) => Record<string, unknown>): void {
    const rows = items.map(rowOf);
    this.print(items, () => (rows[0] ? table(Object.keys(rows[0]), rows.map(Object.values)) : none));
  }

  async close(): Promise<void> {
    await (await this.#weir?.catch(() => undefined))?.close();
  }
}
