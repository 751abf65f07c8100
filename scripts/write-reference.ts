/**
 * Rewrites the generated parts of the manual: `node --import tsx scripts/write-reference.ts`.
 * A part lies between `<!-- generated: NAME -->` and `<!-- end -->`. A test fails while one is out of date.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { REQUEST_TYPES } from "@weir/messages";
import { VARIABLES } from "@weir/weir/settings/from-environment.ts";
import { SettingsSchema } from "@weir/weir/settings/settings-schema.ts";
import { Command } from "commander";
import { z } from "zod";
import { addAllCommands } from "../packages/cli/src/all-commands.ts";
import { CommandKit } from "../packages/cli/src/command-kit.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const GENERATED = /^(<!-- generated: (\S+) -->\n)([\s\S]*?)^<!-- end -->$/gm;
/** Settings that a guide describes as a whole, and whose keys are therefore not listed. */
const DESCRIBED_ELSEWHERE = new Set(["budgets", "gateway.oidc.claims"]);
const ACCESS_HEADINGS = {
  viewer: "Any role",
  member: "Members",
  approver: "Approvers",
  developer: "Developers",
  admin: "Admins",
} as const;

const code = (text: string): string => `\`${text}\``;

/** The CLI's commands, without its global options. */
export function commandTree(): Command {
  const program = new Command("weir");
  addAllCommands(program, new CommandKit(program));
  return program;
}

function commandLines(command: Command, path: string): string[] {
  const name = `${path} ${command.name()}`;
  const operands = command.registeredArguments.map((operand) => {
    const text = `${operand.name().toUpperCase()}${operand.variadic ? "..." : ""}`;
    return operand.required ? text : `[${text}]`;
  });
  const flags = command.options.flatMap(({ long, hidden }) => (long && !hidden ? code(long) : []));
  const line = `- **${code([name, ...operands].join(" "))}** ${command.description()}. ${flags.join(" ")}`.trimEnd();
  const subcommands = command.commands.flatMap((subcommand) => commandLines(subcommand, name));
  return subcommands.length === 0 ? [line] : subcommands;
}

function commands(): string {
  const all = commandTree().commands;
  const single = all.filter((command) => command.commands.length === 0);
  const groups = all.filter((command) => command.commands.length > 0);
  return [
    single.flatMap((command) => commandLines(command, "weir")).join("\n"),
    ...groups.map((group) => `### weir ${group.name()}\n\n${commandLines(group, "weir").join("\n")}`),
  ].join("\n\n");
}

function requests(): string {
  const types = [...REQUEST_TYPES.values()].sort((a, b) => (a.tag < b.tag ? -1 : 1));
  const open = Object.entries(ACCESS_HEADINGS).map(([level, heading]) => {
    const lines = types
      .filter(({ access }) => access === level)
      .map(({ tag, summary }) => `- ${code(tag)}: ${summary.replace(/\.?$/, ".")}`);
    return `### ${heading}\n\n${lines.join("\n")}`;
  });
  const internal = types.filter(({ access }) => access === "internal").map(({ tag }) => code(tag));
  return [...open, `### Services only\n\n${internal.join(", ")}`].join("\n\n");
}

function settingsIn(schema: JsonSchema, prefix = ""): [key: string, schema: JsonSchema][] {
  return Object.entries((schema.properties ?? {}) as Record<string, JsonSchema>).flatMap(([name, inner]) =>
    inner.properties && !DESCRIBED_ELSEWHERE.has(prefix + name)
      ? settingsIn(inner, `${prefix}${name}.`)
      : [[prefix + name, inner] as [string, JsonSchema]],
  );
}

/** Keys, variables and defaults come from the code. Each meaning is written in the table itself, and is kept. */
function settings(previous: string): string {
  const cells = previous.split("\n").map((row) => row.split("|").map((cell) => cell.trim()));
  const meanings = new Map(cells.map((row) => [row[1], row[4]]));
  const schema = z.toJSONSchema(SettingsSchema, { io: "input", unrepresentable: "any" });
  const rows = settingsIn(schema).map(([key, { default: value }]) => {
    const variables = Object.entries(VARIABLES).filter(([, [path]]) => path === key || path.startsWith(`${key}.`));
    const isEmpty = value === undefined || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
    const row = [
      code(key),
      variables.map(([name]) => code(name)).join(", "),
      isEmpty ? "" : code(String(value)),
      meanings.get(code(key)) ?? "TODO",
    ];
    return `| ${row.join(" | ")} |`;
  });
  return ["| Key | Variable | Default | Meaning |", "|---|---|---|---|", ...rows].join("\n");
}

const PARTS: Readonly<Record<string, (previous: string) => string>> = {
  commands,
  requests,
  settings,
};

/** Any other name is the path of a TypeScript file to show. */
const sourceFile = (path: string): string =>
  `\`\`\`ts\n${readFileSync(new URL(`../${path}`, import.meta.url), "utf8")}\`\`\``;

export function withCurrentReference(page: string): string {
  let current = page;
  for (const [whole, opening = "", name = "", previous = ""] of page.matchAll(GENERATED)) {
    const text = PARTS[name]?.(previous) ?? sourceFile(name);
    current = current.replace(whole, () => `${opening}\n${text}\n\n<!-- end -->`);
  }
  return current;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const docs = new URL("../docs/", import.meta.url);
  for (const name of readdirSync(docs).filter((file) => file.endsWith(".md"))) {
    const page = new URL(name, docs);
    writeFileSync(page, withCurrentReference(readFileSync(page, "utf8")));
  }
}
