import type { JsonObject, Role } from "@weir/core";
import type { ApiKey } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { addNames, addValues, numberFlag } from "../flag-parsers.ts";

interface CreateFlags {
  readonly user: string;
  readonly label?: string;
  readonly tenant?: string;
  readonly roles?: Role[];
  readonly groups?: string[];
  readonly attribute?: JsonObject;
  readonly scopes?: string[];
  readonly apps?: string[];
  readonly days?: number;
}

function stateOf({ revokedAt, expiresAt }: ApiKey): string {
  if (revokedAt !== undefined) return "revoked";
  if (expiresAt === undefined) return "in force";
  return `${expiresAt > Date.now() ? "until" : "expired"} ${new Date(expiresAt).toISOString().slice(0, 10)}`;
}

export function addKeyCommands(parent: Command, kit: CommandKit): void {
  const keys = parent.command("keys").description("Make, list and revoke API keys");
  const inTenant = (name: string) => keys.command(name).option("--tenant <name>", "the tenant (default: default)");

  inTenant("create")
    .description("Create an API key. Once one exists, every call needs a credential")
    .requiredOption("--user <name>", "whom it acts for")
    .option("--label <text>", "what it is for")
    .option("--roles <roles>", "admin, developer, member, approver or viewer (default: member)", addNames)
    .option("--groups <groups>", "the audiences that it belongs to", addNames)
    .option("--attribute <name=value>", "for policy and row rules; may be repeated", addValues)
    .option("--scopes <patterns>", "only these operations, such as sessions.*,agent.search", addNames)
    .option("--apps <names>", "only sessions of these applications", addNames)
    .option("--days <count>", "how long it lasts (default: until revoked)", numberFlag)
    .action(async ({ attribute, apps, ...flags }: CreateFlags) => {
      const key = await (await kit.weir()).keys.create({ ...flags, attributes: attribute, applications: apps });
      if (!kit.json)
        process.stderr.write(`Key ${key.id}. Only its hash is stored, so this is the one time that it is shown.\n`);
      kit.print(key, () => key.secret);
    });

  inTenant("list")
    .description("List the keys, without their secrets")
    .action(async (flags: { tenant?: string }) => {
      kit.printList(await (await kit.weir()).keys.list(flags), "No keys.", (key) => ({
        id: key.id,
        user: key.user,
        roles: key.roles.join(","),
        scopes: key.scopes?.join(",") ?? "all",
        state: stateOf(key),
        label: key.label,
      }));
    });

  inTenant("revoke <id>")
    .description("Revoke a key, and the tokens that were made with it")
    .action(async (id: string, { tenant }: { tenant?: string }) => {
      kit.print(await (await kit.weir()).keys.revoke({ id, tenant }), () => "Revoked.");
    });
}
