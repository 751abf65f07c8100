import type { JsonObject, Labels } from "@weir/core";
import type { Approval, ApprovalDecision } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { addValues } from "../flag-parsers.ts";
import { untilQuiet } from "../until-quiet.ts";

interface DecisionFlags {
  readonly note?: string;
  readonly as?: string;
  readonly set?: JsonObject;
  readonly output?: JsonObject;
  readonly trust?: true;
  readonly audience?: string;
}

const DECISIONS = {
  allow: "Let the action run as it is shown. Where its outcome is unknown, this issues it again",
  edit: "Let the action run with other arguments, if the policy allows those",
  reject: "Reject the action, so that it fails",
  done: "Say that an action whose outcome is unknown did happen",
} as const;

export function addApprovalCommands(parent: Command, kit: CommandKit): void {
  const approvals = parent.command("approvals").description("See and decide the actions that wait for a person");
  approvals
    .command("list", { isDefault: true })
    .description("Show each waiting action, with its arguments and where they came from")
    .option("--session <id>", "only those of this session")
    .action(async ({ session }: { session?: string }) => {
      const open = await (await kit.weir()).approvals.list({ session });
      kit.print(open, () => open.map((approval) => describe(approval)).join("\n\n") || "Nothing waits for approval.");
    });
  for (const decision of Object.keys(DECISIONS) as (keyof typeof DECISIONS)[]) addDecision(approvals, kit, decision);
}

function addDecision(parent: Command, kit: CommandKit, decision: keyof typeof DECISIONS): void {
  const letsWorkGoOn = decision !== "reject";
  const command = parent
    .command(`${decision} <id>`)
    .description(DECISIONS[decision])
    .option("--note <text>", "why, for the record")
    .option("--as <user>", "who decides, where no key says so");
  if (decision === "edit")
    command.requiredOption("--set <name=value>", "replace an argument; repeat it for more", addValues);
  if (decision === "done")
    command.option("--output <name=value>", "what the action gave; repeat it for more", addValues);
  if (decision === "allow" || decision === "edit") {
    command
      .option("--trust", "also vouch for the data, so that the action's outputs are trusted")
      .option("--audience <groups>", 'also give the data a new audience: groups with commas, or "everyone"');
  }
  command.action(async (approval: string, flags: DecisionFlags) => {
    const { note, as: by, set, output: outputs } = flags;
    const given = { approval, decision, arguments: set, outputs, lift: liftOf(flags), note, by };
    const [weir, { url }] = [await kit.weir({ runsWork: letsWorkGoOn }), await kit.settings()];
    const accepted = await weir.approvals.decide(given);
    const [session = ""] = approval.split(":");
    if (letsWorkGoOn && url === undefined) await untilQuiet(await weir.sessions.open(session));
    kit.print(accepted, () => `Recorded "${decision}" for ${approval}.`);
  });
}

function liftOf({ trust, audience }: DecisionFlags): ApprovalDecision["lift"] {
  if (!trust && audience === undefined) return undefined;
  return {
    trusted: trust,
    audience: audience === "everyone" ? audience : audience?.split(",").map((group) => group.trim()),
  };
}

const showLabels = ({ trusted, audience }: Labels): string =>
  `${trusted ? "trusted" : "untrusted"}${audience ? `, for [${audience.join(", ")}]` : ""}`;

/** Values are shown whole and as JSON, so that none can hide a part of itself or pass for a line of Weir's own. */
function describe(approval: Approval): string {
  const { id, agent, requester, reason, rules, groups, origins, properties, dryRun, expiresAt } = approval;
  const shown = Object.entries(approval.arguments).map(([name, value]) => {
    const origin = origins[name];
    return `  ${name} = ${JSON.stringify(value)}${origin ? `\n    from ${origin.from} (${showLabels(origin.labels)})` : ""}`;
  });
  const facts = [
    ["rules", rules.join(", ")],
    ["requester", requester],
    ["said", (approval.conversation ?? [approval.request]).map((text) => JSON.stringify(text)).join(", then ")],
    ["approvers", groups.join(" and ")],
    ["properties", properties && JSON.stringify(properties)],
    ["dry run", dryRun && JSON.stringify(dryRun.error === undefined ? dryRun.result : dryRun)],
    ["expires", expiresAt && new Date(expiresAt).toISOString()],
  ].flatMap(([name, value]) => (value ? `  ${name}: ${value}` : []));
  return [`${id}  ${agent}`, `  ${reason}`, ...shown, ...facts].join("\n");
}
