import { dataDisable } from "@weir/messages";
import type { AddCommands } from "../command-kit.ts";

export const addCommands: AddCommands = (parent, kit) => {
  for (const [name, stopped, description, said] of [
    [
      "stop",
      true,
      "Stop all of the tenant's runs and agents, and refuse new ones",
      "Runs are stopped. Undo that with: weir resume",
    ],
    ["resume", false, "Let the tenant's runs start again", "Runs may start."],
  ] as const) {
    parent
      .command(name)
      .description(description)
      .action(async () => kit.print(await (await kit.weir()).stopRuns({ stopped }), () => said));
  }
  const sources = parent.commands.find((command) => command.name() === "sources");
  for (const [name, disabled, description] of [
    ["disable", true, "Keep every query from reading a source"],
    ["enable", false, "Let queries read a disabled source again"],
  ] as const) {
    sources
      ?.command(`${name} <name>`)
      .description(description)
      .action(async (source: string) => {
        const switches = await (await kit.weir()).request(dataDisable, { name: source, disabled });
        kit.print(switches, () => `The source "${source}" is ${name}d.`);
      });
  }
};
