import { resolve } from "node:path";
import type { Imported, ImportOptions } from "@weir/adapters";
import { type AgentEffect, type Ports, WeirError } from "@weir/core";
import { type AgentRegistrationInput, agentRegister } from "@weir/messages";
import { type Command, Option } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { numberFlag, repeated } from "../flag-parsers.ts";
import { table } from "../terminal.ts";

const EFFECTS = ["read", "idempotent", "once"] as const;
const PORT_TYPES = ["string", "number", "integer", "boolean", "object", "array"];

interface SharedFlags {
  readonly secret?: string[];
  readonly username?: string;
  readonly tokenUrl?: string;
  readonly header?: string[];
  readonly ca?: string;
  readonly redirect?: string[];
  readonly env?: string[];
  readonly effect?: string[];
  readonly trusted?: boolean;
  readonly owner?: string;
  readonly timeoutMs?: number;
}

interface ImportFlags extends SharedFlags {
  readonly mcp?: boolean;
  readonly oauth?: string;
  readonly oauthPort?: number;
  readonly baseUrl?: string;
  readonly prefix?: string;
  readonly only?: string[];
}

interface AddFlags extends SharedFlags {
  readonly description?: string;
  readonly input?: string[];
  readonly output?: string[];
  readonly capability?: string;
  readonly maxCostUsd?: number;
  readonly http?: string;
  readonly method?: string;
  readonly prompt?: string;
  readonly model?: string;
  readonly onnx?: string;
  readonly task?: string;
  readonly features?: string;
}

const usage = (message: string): WeirError => new WeirError("usage", message);

export function addImportCommands(agents: Command, kit: CommandKit): void {
  const importing = agents
    .command("import")
    .description("Register the agents of an OpenAPI document, an A2A agent card or an MCP server")
    .argument("<source...>", "a path or a URL; with --mcp, a URL, or -- and the server's command")
    .option("--mcp", "the source is an MCP server")
    .option("--oauth <file>", "sign in to the MCP server in a browser, and keep the tokens in this file")
    .option("--oauth-port <port>", "the loopback port that the browser comes back to", numberFlag)
    .option("--base-url <url>", "call this server, and not the one that the document names")
    .option("--prefix <text>", "start each name with this, and not with the document's title")
    .option("--only <pattern>", "import only these agents (repeatable)", repeated);
  withSharedFlags(importing).action(async (source: string[], flags: ImportFlags) => {
    const { baseUrl, prefix, only, mcp } = flags;
    const shared = sharedOptions(flags);
    const client = { clientId: shared.username, clientSecret: shared.secrets?.["*"], port: flags.oauthPort };
    const open = (url: string): void => void process.stderr.write(`Open this address to sign in:\n${url}\n`);
    const oauth = flags.oauth === undefined ? undefined : { file: flags.oauth, open, ...client };
    await importAndRegister(kit, { ...shared, from: sourceOf(source, mcp), baseUrl, prefix, only, oauth });
  });

  const adding = agents
    .command("add")
    .description("Register an HTTP endpoint, a command, a prompt or an ONNX model as an agent, or the agents in a file")
    .argument("<name>", "the agent's name, or a YAML or JSON file")
    .argument("[command...]", "after --, a program that reads JSON on stdin and prints JSON")
    .option("--description <text>", "what it does, which is how planners find it")
    .option("--input <port>", "NAME, NAME:TYPE, NAME?:TYPE or NAME:JSON-SCHEMA (repeatable)", repeated)
    .option("--output <port>", "as --input", repeated)
    .option("--capability <name>", "the job that it shares with other agents")
    .option("--max-cost-usd <amount>", "what one call costs at most", numberFlag)
    .option("--http <url>", "an endpoint, in which {name} stands for an input")
    .option("--method <method>", "its HTTP method (default: GET)")
    .option("--prompt <template>", "a prompt, in which {{name}} stands for an input")
    .option("--model <name>", "the chat model for the prompt")
    .option("--onnx <model>", "a name on Hugging Face, a folder or an .onnx file")
    .addOption(
      new Option("--task <task>", "what the ONNX model does").choices(["embedding", "classification", "tabular"]),
    )
    .option("--features <names>", "the columns of a tabular model, in order, with commas between");
  withSharedFlags(adding).action(async (name: string, command: string[], flags: AddFlags) => {
    const agent = await describeAgent(name, command, flags);
    if (agent) await register(kit, { agents: [agent], skipped: [], notes: [] });
    else await importAndRegister(kit, { ...sharedOptions(flags), from: name });
  });
}

function withSharedFlags(command: Command): Command {
  return command
    .option("--effect <[pattern=]effect>", "what a repeat would do: read, idempotent or once (repeatable)", repeated)
    .option("--secret <[scheme=]reference>", "a credential, as env:NAME or file:PATH (repeatable)", repeated)
    .option("--username <name>", "the user of basic authentication, or the OAuth2 client's id")
    .option("--token-url <url>", "where OAuth2 client credentials get a token")
    .option("--header <name=value>", "a header for every call; the value may be a reference (repeatable)", repeated)
    .option("--ca <file>", "the certificate of a private CA")
    .option("--redirect <origin>", "another origin that redirects may lead to (repeatable)", repeated)
    .option("--env <name=value>", "a variable for a command; the value may be a reference (repeatable)", repeated)
    .option("--trusted", "label its outputs as trusted")
    .option("--owner <name>", "who answers for it")
    .option("--timeout-ms <ms>", "how long one call may take", numberFlag);
}

function sourceOf(source: readonly string[], mcp: boolean | undefined): ImportOptions["from"] {
  const [first = "", ...rest] = source;
  if (mcp) return { mcp: /^https?:\/\//i.test(first) ? first : source };
  if (rest.length > 0) throw usage("Give one source at a time, or --mcp before a server's command.");
  return first;
}

/** `KEY=VALUE` flags as a record. A value may be a secret given by mistake, so no error quotes one. */
function pairsOf(flag: string, texts: readonly string[] = [], defaultKey?: string): Record<string, string> {
  const pairs = texts.map((text) => {
    const [, key = defaultKey, value = text] = /^([^=:]+)(?:=|: )(.+)$/s.exec(text) ?? [];
    if (key === undefined) throw usage(`${flag} takes NAME=VALUE.`);
    return [key, value.startsWith("file:") ? `file:${resolve(value.slice("file:".length))}` : value];
  });
  return Object.fromEntries(pairs);
}

function sharedOptions(flags: SharedFlags): Omit<ImportOptions, "from"> {
  const { username, tokenUrl, trusted, owner, timeoutMs, ca } = flags;
  const effects = Object.entries(pairsOf("--effect", flags.effect, "*")).map(
    ([pattern, effect]): [string, AgentEffect] => {
      const known = EFFECTS.find((name) => name === effect);
      if (!known) throw usage(`--effect takes read, idempotent or once, and not "${effect}".`);
      return [pattern, known];
    },
  );
  return {
    ...{ username, tokenUrl, trusted, owner, timeoutMs },
    effects: Object.fromEntries(effects),
    secrets: pairsOf("--secret", flags.secret, "*"),
    headers: pairsOf("--header", flags.header),
    env: pairsOf("--env", flags.env),
    ca: ca && (ca.startsWith("env:") ? ca : `file:${resolve(ca.replace(/^file:/, ""))}`),
    redirects: flags.redirect,
  };
}

function portsOf(texts: readonly string[] = []): Ports {
  const ports = texts.map((text) => {
    const [, name = text, optional, type = "string"] = /^([^:?]+)(\?)?(?::(.+))?$/s.exec(text) ?? [];
    return [name, { ...schemaOf(name, type), ...(optional && { "x-optional": true }) }];
  });
  return Object.fromEntries(ports);
}

function schemaOf(name: string, type: string): Ports[string] {
  if (type === "any") return {};
  if (PORT_TYPES.includes(type)) return { type };
  if (type.endsWith("[]")) return { type: "array", items: schemaOf(name, type.slice(0, -2)) };
  try {
    return JSON.parse(type);
  } catch {
    throw usage(
      `The type of "${name}" must be ${PORT_TYPES.join(", ")}, any, TYPE[] or a JSON Schema, and not ${type}.`,
    );
  }
}

/** Undefined where no flag names an adapter, so that `name` is a file. */
async function describeAgent(
  name: string,
  command: string[],
  flags: AddFlags,
): Promise<AgentRegistrationInput | undefined> {
  const { completeAgent, plainAuth } = await import("@weir/adapters");
  const { http, method, prompt, onnx, description, capability, maxCostUsd, model } = flags;
  const { effects, trusted, owner, timeoutMs, headers, ca, redirects, env, ...auth } = sharedOptions(flags);
  const task = flags.task ?? (onnx?.endsWith(".onnx") ? "tabular" : undefined);
  const [adapter, another] = [
    http ? { kind: "http", url: http, method, auth: plainAuth(auth), headers, ca, redirects } : [],
    command.length > 0 ? { kind: "command", command, env } : [],
    prompt ? { kind: "model", prompt } : [],
    onnx ? { kind: "onnx", model: onnx, task, features: flags.features?.split(/\s*,\s*/) } : [],
  ].flat();
  if (another || (!adapter && !/[./\\]/.test(name)))
    throw usage("Give one of --http, --prompt, --onnx, -- and a command, or a file.");
  if (!adapter) return undefined;
  const agent = {
    ...{ name, description, capability, maxCostUsd, owner, timeoutMs, adapter, effect: effects?.["*"] },
    inputs: portsOf(flags.input),
    outputs: portsOf(flags.output),
    labels: trusted && { trusted },
    properties: model && { model },
  };
  return completeAgent(JSON.parse(JSON.stringify(agent)), process.cwd());
}

async function importAndRegister(kit: CommandKit, options: ImportOptions): Promise<void> {
  const { importAgents } = await import("@weir/weir/import-agents.ts");
  await register(kit, await importAgents(options), typeof options.from !== "string");
}

async function register(kit: CommandKit, { agents, skipped, notes }: Imported, hold = false): Promise<void> {
  const changes = await (await kit.weir()).request(agentRegister, { agents: [...agents], hold });
  const rows = changes.map(({ name, version, status }, at) => [name, version, agents[at]?.effect, status]);
  const held = changes.some(({ status }) => status === "held");
  kit.print({ agents: changes, skipped, notes }, () =>
    [
      table(["agent", "version", "effect", "status"], rows),
      ...skipped.map(({ name, reason }) => `Skipped ${name}: ${reason}`),
      ...notes,
      ...(held ? ["A held change waits for: weir agents accept NAME"] : []),
    ].join("\n"),
  );
}
