import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { clientOver } from "@weir/client";
import { parse, WeirError } from "@weir/core";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { startNode } from "@weir/weir/node/start-node.ts";
import { loadSettings, type Settings } from "@weir/weir/settings/index.ts";
import type { Command } from "commander";
import { z } from "zod";
import type { CommandKit } from "../command-kit.ts";
import { type GlobalFlags, standalone } from "../command-kit.ts";
import { copyExample } from "../copy-example.ts";
import { numberFlag } from "../flag-parsers.ts";
import { writeLine } from "../terminal.ts";
import { untilStopped } from "../until-stopped.ts";
import { watchRun } from "../watch-run.ts";

const EXAMPLE = "yourjourney";
/** Where `--serve` keeps its sessions from one start to the next. */
const SERVED_DIR = ".weir-demo";

interface DemoFlags {
  readonly serve?: boolean;
  readonly port?: number;
}

export function addDemoCommand(parent: Command, kit: CommandKit): void {
  parent
    .command("demo [request...]")
    .description("Set up an example company, and answer a request about it")
    .option("--serve", "stay up, with the console and the company's two applications")
    .option("--port <port>", "where --serve listens (default: 7411)", numberFlag)
    .action(async (words: string[], { serve, port }: DemoFlags, command: Command) => {
      if (serve && words.length > 0) throw new WeirError("usage", "With --serve, type your request in the console.");
      if (!serve && port !== undefined) throw new WeirError("usage", "--port goes with --serve.");
      const { dataDir = serve ? SERVED_DIR : undefined } = command.optsWithGlobals<GlobalFlags>();
      const folder = dataDir === undefined ? await mkdtemp(join(tmpdir(), "weir-demo-")) : resolve(dataDir);
      try {
        if (serve) await serveExample(kit, folder, port);
        else await demonstrate(kit, folder, words.join(" "));
      } finally {
        if (dataDir === undefined) await rm(folder, { recursive: true, force: true });
      }
      if (kit.json) return;
      writeLine(`\nTo keep this example and change it: weir init my-project --example ${EXAMPLE}`);
      if (!serve) writeLine("To open the console, and talk to its two applications: weir demo --serve");
    });
}

async function setUp(dataDir: string): Promise<Settings> {
  const project = join(dataDir, EXAMPLE);
  if (!existsSync(project)) {
    process.stderr.write("Making the example's data, and registering its agents and sources.\n");
    await copyExample(EXAMPLE, project).catch(async (error: unknown) => {
      await rm(project, { recursive: true, force: true });
      throw error;
    });
  }
  const settings = await loadSettings({
    config: join(project, "weir.yaml"),
    env: process.env,
    given: { origin: "the demo", values: {} },
  });
  const { agents, sources, applications } = settings;
  return { ...standalone(settings, dataDir), agents, sources, applications };
}

async function demonstrate(kit: CommandKit, dataDir: string, asked: string): Promise<void> {
  const node = await startNode({ settings: await setUp(dataDir) });
  try {
    const file = await readDataFile(join(dataDir, EXAMPLE, "demo.json"));
    const request = asked || parse(z.object({ request: z.string() }), file, { what: "demo.json" }).request;
    if (!kit.json) writeLine(`Request\n  ${request}\n`);
    const session = await clientOver(node.api).sessions.create();
    await watchRun(kit, session, (controls) => session.ask({ request, onMissing: "fail", ...controls }));
  } finally {
    await node.stop();
  }
}

/** It has no keys, so it listens on loopback alone. */
async function serveExample(kit: CommandKit, dataDir: string, port: number | undefined): Promise<void> {
  const stopped = untilStopped();
  const settings = await setUp(dataDir);
  const node = await startNode({ settings });
  try {
    const { url } = await node.listen({ host: "127.0.0.1", port: port ?? settings.port });
    kit.print(
      { url },
      () =>
        `The console is at ${url}. Open career-assistant or agentic-employer there. Stop with Ctrl-C.\nIts sessions are kept in ${dataDir}.`,
    );
    await stopped;
  } finally {
    await node.stop();
  }
}
