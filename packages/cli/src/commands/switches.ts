import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";

export function addStopCommands(parent: Command, kit: CommandKit): void {
  parent
    .command("stop")
    .description("Stop all of the tenant's runs and agents, and refuse new ones")
    .action(async () =>
      kit.print(await (await kit.weir()).stopRuns(), () => "Runs are stopped. Undo that with: weir resume"),
    );
  parent
    .command("resume")
    .description("Let the tenant's runs start again")
    .action(async () => kit.print(await (await kit.weir()).stopRuns({ stopped: false }), () => "Runs may start."));
}
