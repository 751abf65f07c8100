import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { clientOver } from "@weir/client";
import { parse } from "@weir/core";
import type { Command } from "commander";
import { z } from "zod";
import { copyExample } from "../../copy-example.ts";
import { startNode } from "../../node/start-node.ts";
import { loadSettings } from "../../settings/index.ts";
import type { AddCommands, CommandKit } from "../command-kit.ts";
import { type GlobalFlags, standalone } from "../create-kit.ts";
import { writeLine } from "../terminal.ts";
import { watchRun } from "../watch-run.ts";

const EXAMPLE = "yourjourney";

export const addCommands: AddCommands = (parent, kit) => {
  parent
    .command("demo [request...]")
    .description("Set up the example company, and answer its example request or yours")
    .action(async (words: string[], _flags: unknown, command: Command) => {
      const { dataDir } = command.optsWithGlobals<GlobalFlags>();
      const folder = dataDir === undefined ? await mkdtemp(join(tmpdir(), "weir-demo-")) : resolve(dataDir);
      try {
        await demonstrate(kit, folder, words.join(" "));
      } finally {
        if (dataDir === undefined) await rm(folder, { recursive: true, force: true });
      }
      if (!kit.json) writeLine(`\nTo keep this example and change it: weir init my-project --example ${EXAMPLE}`);
    });
};

async function demonstrate(kit: CommandKit, dataDir: string, asked: string): Promise<void> {
  const project = join(dataDir, EXAMPLE);
  process.stderr.write("Making the example's data, and registering its agents and sources.\n");
  await copyExample(EXAMPLE, project);
  const settings = await loadSettings({
    config: join(project, "weir.yaml"),
    env: process.env,
    given: { origin: "the demo", values: {} },
  });
  const { agents, sources, applications } = settings;
  const node = await startNode({ settings: { ...standalone(settings, dataDir), agents, sources, applications } });
  try {
    const example = parse(z.object({ request: z.string() }), await kit.readDataFile(join(project, "demo.json")), {
      what: "demo.json",
    });
    const request = asked || example.request;
    if (!kit.json) writeLine(`Request\n  ${request}\n`);
    const session = await clientOver(node.desk).sessions.create();
    await watchRun(kit, session, (controls) => session.ask({ request, onMissing: "fail", ...controls }));
  } finally {
    await node.stop();
  }
}
