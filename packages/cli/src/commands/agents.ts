import type { Json } from "@weir/core";
import type { AgentFilter, AgentRegistrationInput } from "@weir/messages";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import { type Command, Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { describeAgent, describeChanges, stateOf, summaryOf } from "../describe-agent.ts";
import { addValues, wholeFlag } from "../flag-parsers.ts";
import { withRequestProgress } from "../terminal.ts";
import { addDeployCommand } from "./agents-deploy.ts";
import { addImportCommands } from "./agents-import.ts";
import { addProfileCommand } from "./agents-profile.ts";

interface DeriveOptions {
  readonly name: string;
  readonly at?: number;
  readonly description?: string;
  readonly property?: Record<string, Json>;
  readonly input?: Record<string, Json>;
}

export function addAgentCommands(parent: Command, kit: CommandKit): void {
  const agents = parent.command("agents").description("Register, find and manage agents");
  addReaders(agents, kit);
  addDefinitionCommands(agents, kit);
  addSwitches(agents, kit);
  addImportCommands(agents, kit);
  addProfileCommand(agents, kit);
  addDeployCommand(agents, kit);
}

function addReaders(agents: Command, kit: CommandKit): void {
  withFilters(agents.command("list"))
    .description("List the agents, and whether a live factory hosts each")
    .action(async (filter: AgentFilter) => {
      const none = "No agents. Register some with weir agents add, import or apply.";
      kit.printList(await (await kit.weir()).agents.list(filter), none, (agent) => ({
        name: agent.name,
        version: agent.version,
        kind: agent.adapter?.kind ?? "code",
        state: stateOf(agent),
        description: summaryOf(agent.description),
      }));
    });

  agents
    .command("show <name>")
    .description("Show an agent's ports, versions and held change, and what uses it")
    .option("--at <version>", "show this version, and not the current one", wholeFlag(1))
    .action(async (name: string, { at }: { at?: number }) => {
      const agent = await (await kit.weir()).agents.show({ name, version: at });
      kit.print(agent, () => describeAgent(agent));
    });

  withFilters(agents.command("search <query...>"))
    .description("Find the agents that suit a request")
    .option("--limit <count>", "the most agents to show", wholeFlag(1), 10)
    .action(async (words: string[], options: AgentFilter & { limit: number }) => {
      const weir = await kit.weir();
      const query = words.join(" ");
      const hits = await withRequestProgress("Indexing agents", ({ onProgress }) =>
        weir.agents.search({ ...options, query, onProgress }),
      );
      kit.printList(hits, "No agent matches.", ({ name, score, description, why }) => ({
        name,
        score: score.toFixed(2),
        description: summaryOf(description),
        why: why.join("; "),
      }));
    });
}

function addDefinitionCommands(agents: Command, kit: CommandKit): void {
  agents
    .command("apply <files...>")
    .description("Register the agents in YAML or JSON files. A second apply changes nothing")
    .action(async (files: string[]) => {
      const { completeAgentsInFile } = await import("@weir/adapters");
      const read: AgentRegistrationInput[][] = [];
      for (const file of files) read.push(await completeAgentsInFile(await readDataFile(file), file));
      const changes = await (await kit.weir()).agents.register(read.flat());
      kit.print(changes, () => describeChanges(changes));
    });

  agents
    .command("derive <base>")
    .description("Make an agent from another, by overriding properties or fixing inputs")
    .requiredOption("--name <name>", "the new agent's name")
    .option("--description <text>", "what the new agent does")
    .option("--property <name=value>", "override a property; the value is JSON, or else text (repeatable)", addValues)
    .option("--input <name=value>", "fix an input; the value is JSON, or else text (repeatable)", addValues)
    .option("--at <version>", "derive from this version, and not the current one", wholeFlag(1))
    .action(async (base: string, { name, at, description, property, input }: DeriveOptions) => {
      const derivation = { name, base, version: at, description, properties: property, inputs: input };
      const change = await (await kit.weir()).agents.derive(derivation);
      kit.print(change, () => describeChanges([change]));
    });
}

function addSwitches(agents: Command, kit: CommandKit): void {
  agents
    .command("rollback <name>")
    .description("Make an earlier version of an agent the current one")
    .option("--to <version>", "the version to go to", wholeFlag(1))
    .action(async (name: string, { to }: { to?: number }) => {
      const change = await (await kit.weir()).agents.rollback({ name, version: to });
      kit.print(change, () => `${name} is at version ${change.version}.`);
    });

  const switches = [
    ["disable", "Take an agent or a saved plan out of search, and stop its firings", "is disabled"],
    ["enable", "Enable a disabled agent", "is enabled"],
    ["accept", "Make an agent's held change its current version", "has no change held"],
  ] as const;
  for (const [verb, description, outcome] of switches) {
    agents
      .command(`${verb} <name>`)
      .description(description)
      .action(async (name: string) => {
        const change = await (await kit.weir()).agents[verb]({ name });
        kit.print(change, () => `${name} is at version ${change.version}, and ${outcome}.`);
      });
  }

  agents
    .command("remove <name>")
    .description("Remove an agent with all its versions")
    .option("--force", "remove it though saved plans or derived agents use it")
    .action(async (name: string, { force }: { force?: boolean }) => {
      const removed = await (await kit.weir()).agents.remove({ name, force });
      const broken = removed.usedBy.length === 0 ? "" : ` These used it: ${removed.usedBy.join(", ")}.`;
      kit.print(removed, () => `Removed ${name}.${broken}`);
    });
}

function withFilters(command: Command): Command {
  return command
    .option("--capability <name>", "only agents with this capability")
    .option("--owner <name>", "only agents with this owner")
    .option("--kind <kind>", 'only agents with this kind of adapter, or "code"')
    .addOption(new Option("--effect <effect>", "only agents with this effect").choices(["read", "idempotent", "once"]));
}
