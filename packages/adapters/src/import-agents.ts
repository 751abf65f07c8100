import { resolve } from "node:path";
import type { Secrets } from "@weir/agent";
import { type AgentEffect, didYouMean, matchesPattern, WeirError } from "@weir/core";
import type { Credential } from "@weir/messages";
import type { Imported } from "./adapter.ts";
import { completeAgentsInFile, holdsAgents } from "./agent-file.ts";
import type { SignInOptions } from "./oauth/sign-in.ts";
import { bundleFiles } from "./openapi/bundle-files.ts";
import { isOpenApi } from "./openapi/document.ts";
import { importOpenApi, type OpenApiOptions } from "./openapi/import-openapi.ts";

export interface ImportOptions extends Omit<OpenApiOptions, "document" | "source"> {
  /**
   * The path or URL of an OpenAPI document, an A2A agent card or a file of registrations. Or an MCP server: its URL, or
   * the command that starts it.
   */
  readonly from: string | { readonly mcp: string | readonly string[] };
  /** The variables of an MCP server that is started here. */
  readonly env?: Readonly<Record<string, string>>;
  /** For a remote MCP server that needs OAuth. Unless the file holds a sign-in that still works, a person signs in. */
  readonly oauth?: SignInOptions;
  /** Imports only the agents that match one of these. A pattern may leave out the prefix, and `*` is any text. */
  readonly only?: readonly string[];
  /** Overrides effects, by such patterns. */
  readonly effects?: Readonly<Record<string, AgentEffect>>;
  /** Whether their outputs are to be trusted. False by default. */
  readonly trusted?: boolean;
  readonly owner?: string;
  readonly timeoutMs?: number;
}

export interface ImportEnvironment {
  readonly secrets: Secrets;
  readDataFile(path: string): Promise<unknown>;
}

/** Finds the agents that a document or a server describes. It registers nothing. */
export async function findAgents(options: ImportOptions, environment: ImportEnvironment): Promise<Imported> {
  const found = await fromSource(options, environment);
  const { only, effects = {}, trusted, owner, timeoutMs } = options;
  const names = found.agents.map(({ name }) => name);
  const idle = [...(only ?? []), ...Object.keys(effects)].find(
    (pattern) => !names.some((name) => matches(pattern, name)),
  );
  if (idle !== undefined) throw new WeirError("invalid_input", `No agent matches "${idle}".${didYouMean(idle, names)}`);

  const wanted = found.agents.filter(({ name }) => only?.some((pattern) => matches(pattern, name)) ?? true);
  const agents = wanted.map((agent) => ({
    ...agent,
    effect: Object.entries(effects).findLast(([pattern]) => matches(pattern, agent.name))?.[1] ?? agent.effect,
    ...(trusted && { labels: { ...agent.labels, trusted } }),
    ...(owner && { owner }),
    ...(timeoutMs && { timeoutMs }),
  }));
  return { ...found, agents };
}

function matches(pattern: string, name: string): boolean {
  return matchesPattern(pattern, name) || matchesPattern(`*.${pattern}`, name);
}

/** For a server that has no document to name its scheme: basic where there is a user, and otherwise a bearer token. */
export function plainAuth({
  secrets,
  username,
  tokenUrl,
}: Pick<ImportOptions, "secrets" | "username" | "tokenUrl">): Credential[] {
  return Object.entries(secrets ?? {}).map(([name, secret]): Credential => {
    if (name !== "*") return { kind: "apiKey", in: "header", name, secret };
    if (tokenUrl) return { kind: "oauth2", tokenUrl, clientId: username, scopes: [], secret };
    return username ? { kind: "basic", username, secret } : { kind: "bearer", secret };
  });
}

async function fromSource(options: ImportOptions, { secrets, readDataFile }: ImportEnvironment): Promise<Imported> {
  const { from, prefix, headers, ca, redirects } = options;
  const access = { headers, ca, redirects };
  const oauth = options.oauth && { ...options.oauth, file: resolve(options.oauth.file) };
  if (oauth && (typeof from === "string" || typeof from.mcp !== "string"))
    throw new WeirError("invalid_input", "Signing in with OAuth is for an MCP server that has a URL.");
  if (typeof from !== "string") {
    const auth: Credential[] = oauth ? [{ kind: "signIn", secret: `file:${oauth.file}` }] : plainAuth(options);
    const server =
      typeof from.mcp === "string"
        ? { transport: "http" as const, url: from.mcp, auth, ...access }
        : { transport: "stdio" as const, command: [...from.mcp], cwd: process.cwd(), env: options.env };
    return (await import("./mcp/import-mcp.ts")).importMcp({ server, secrets, prefix, oauth });
  }

  const remote = /^https?:\/\//i.test(from);
  // Credentials go only to the API's own server, since a document is often hosted elsewhere.
  const atServer =
    remote && URL.canParse(options.baseUrl ?? "") && from.startsWith(`${new URL(options.baseUrl ?? "").origin}/`);
  const document = remote
    ? await (await import("./http/fetch-document.ts")).fetchDocument(
        { url: from, ca, redirects, ...(atServer && { headers }) },
        secrets,
      )
    : await readDataFile(from);
  if (isOpenApi(document)) {
    const whole = remote ? document : await bundleFiles(document, from, readDataFile);
    return importOpenApi({ ...options, document: whole, source: from });
  }
  const { importA2a, isAgentCard } = await import("./a2a/import-a2a.ts");
  if (isAgentCard(document)) {
    const auth = options.username || options.tokenUrl || !options.secrets?.["*"] ? plainAuth(options) : undefined;
    const endpoint = { ...access, url: options.baseUrl, auth };
    return importA2a({ ...endpoint, card: document, source: from, secret: options.secrets?.["*"], name: prefix });
  }
  // A registration can name a program to run, so none is taken from a URL.
  if (remote || !holdsAgents(document)) {
    const kinds =
      'an OpenAPI document (with an "openapi" or "swagger" field), an A2A agent card or a local file of agents';
    throw new WeirError("invalid_document", `${from} is not ${kinds}. For an MCP server, add --mcp.`);
  }
  return { agents: await completeAgentsInFile(document, from), skipped: [], notes: [] };
}
