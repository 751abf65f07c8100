import { didYouMean, parse, WeirError } from "@weir/core";
import { type AgentRegistration, AgentRegistrationSchema } from "@weir/messages";
import { isDeployable, refusalOf, renderDeployment, templateFrom } from "@weir/reconciler";
import { readDataFile } from "@weir/weir/files/read-data-file.ts";
import type { Command } from "commander";
import { InvalidArgumentError } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { describeChanges } from "../describe-agent.ts";
import { wholeFlag } from "../flag-parsers.ts";

interface DeployFlags {
  readonly image?: string;
  readonly replicas?: number;
  readonly resource?: Readonly<Record<string, string>>;
  readonly remove?: boolean;
  readonly dryRun?: boolean;
}

export function addDeployCommand(agents: Command, kit: CommandKit): void {
  agents
    .command("deploy [name]")
    .description("Give an agent an image, so that the reconciler runs it on Kubernetes")
    .option("--image <image>", "an AgentFactory image that holds the agent")
    .option("--replicas <count>", "how many Pods run it", wholeFlag(0, 9999))
    .option("--resource <name=amount>", "such as memory=2Gi or nvidia.com/gpu=1 (repeatable)", addResource)
    .option("--remove", "take its deployment away, and leave it registered")
    .option("--dry-run", "change nothing, and print the manifest: every deployed agent's, without a name")
    .action((name: string | undefined, flags: DeployFlags) => deploy(kit, name, flags));
}

async function deploy(kit: CommandKit, name: string | undefined, flags: DeployFlags): Promise<void> {
  const { remove, dryRun, ...changes } = flags;
  const isChanging = Object.keys(changes).length > 0;
  if (name === undefined && (!dryRun || isChanging || remove))
    throw new WeirError("usage", "Name the agent, or give --dry-run alone to print every manifest.");
  if (remove && (isChanging || dryRun)) throw new WeirError("usage", "--remove takes no other flag.");
  const { reconciler } = await kit.settings();
  const weir = await kit.weir();
  const registered = await weir.agents.list();
  const agents =
    name === undefined ? registered.filter(({ disabled }) => !disabled) : [withFlags(name, registered, flags)];
  const deployable = agents.filter(isDeployable);
  const refusals = deployable.flatMap((agent) => refusalOf(agent, reconciler) ?? []);
  if (refusals.length > 0) throw new WeirError("invalid_agent", refusals.join("\n"));
  if (!dryRun) {
    const changed = await weir.agents.register(agents);
    return kit.print(changed, () => describeChanges(changed));
  }
  const [template, { stringify }] = await Promise.all([
    templateFrom(reconciler?.template, readDataFile),
    import("yaml"),
  ]);
  const manifests = deployable.map((agent) => renderDeployment(template, agent));
  // Kubernetes reads YAML 1.1, in which a bare `on` or `no` is not text.
  const documents = manifests.map((manifest) => stringify(manifest, { version: "1.1", aliasDuplicateObjects: false }));
  kit.print(manifests, () => documents.join("---\n").trimEnd() || "# No enabled agent has an image.");
}

/** An agent that is not registered yet gets its name alone. Its factory registers the rest as it starts. */
function withFlags(name: string, registered: readonly AgentRegistration[], flags: DeployFlags): AgentRegistration {
  const known = registered.find((agent) => agent.name === name);
  if (!known && flags.image === undefined) {
    const hint = didYouMean(
      name,
      registered.map((agent) => agent.name),
    );
    throw new WeirError("not_found", `There is no agent "${name}".${hint} Give --image to deploy a new one.`);
  }
  const { deployment: before, ...agent } = parse(AgentRegistrationSchema, known ?? { name }, { what: "The agent" });
  if (flags.remove) return agent;
  const { image = before?.image, replicas = before?.replicas } = flags;
  if (image === undefined) throw new WeirError("usage", `"${name}" has no image yet. Give one with --image.`);
  const resources = flags.resource ? { ...before?.resources, ...flags.resource } : before?.resources;
  return { ...agent, deployment: { image, replicas, resources } };
}

function addResource(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, amount] = /^([\w./-]+)=(.+)$/.exec(text) ?? [];
  if (!name || !amount) throw new InvalidArgumentError("Write it as name=amount.");
  return { ...earlier, [name]: amount };
}
