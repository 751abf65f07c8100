import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { testSession } from "weir/testing";
import { addAllCommands } from "../../packages/cli/src/all-commands.ts";
import { CommandKit } from "../../packages/cli/src/command-kit.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

/** A Weir in memory, a folder, and the CLI's commands on the two. */
export async function openProject(options) {
  const folder = scratchFolder();
  const { weir } = closedAfterTest(await testSession(options));

  function file(name, content) {
    const rows = [content].flat().map((row) => (typeof row === "string" ? row : JSON.stringify(row)));
    writeFileSync(join(folder, name), rows.join("\n"));
    return join(folder, name);
  }

  async function cli(...args) {
    const program = new Command().exitOverride();
    let printed = {};
    const print = (value, text) => {
      printed = { value: JSON.parse(JSON.stringify(value)), text: text() };
    };
    addAllCommands(program, Object.assign(new CommandKit(program), { weir: async () => weir, print }));
    try {
      await program.parseAsync(args, { from: "user" });
      return { ...printed, status: process.exitCode ?? 0 };
    } finally {
      process.exitCode = undefined;
    }
  }

  return { weir, folder, file, cli, json: async (...args) => (await cli(...args)).value };
}
