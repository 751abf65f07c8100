import type { Secrets } from "@weir/agent";
import { messageOf, parse, WeirError } from "@weir/core";
import { type AgentRegistrationInput, type McpServer, McpServerSchema } from "@weir/messages";
import type { z } from "zod";
import type { Imported } from "../adapter.ts";
import { agentName, slug } from "../agent-names.ts";
import { CallSecrets } from "../call-secrets.ts";
import { HttpClients } from "../http/http-clients.ts";
import { type SignInOptions, signIn } from "../oauth/sign-in.ts";
import { describeTool } from "./describe-tool.ts";
import { describeServer, McpSession } from "./mcp-session.ts";

const LIST_TIMEOUT_MS = 120_000;

export interface McpOptions {
  readonly server: z.input<typeof McpServerSchema>;
  readonly secrets: Secrets;
  /** Starts each agent's name. From the server's own name by default. */
  readonly prefix?: string;
  readonly oauth?: SignInOptions;
}

/** An agent for each tool. Register them with `hold`, so that a tool that has changed waits to be accepted. */
export async function importMcp(options: McpOptions): Promise<Imported> {
  const server = parse(McpServerSchema, options.server, { what: "The MCP server" });
  const secrets = new CallSecrets(options.secrets);
  const http = new HttpClients();
  let session: McpSession | undefined;
  try {
    session = await openSignedIn(server, options.oauth, http, secrets);
    const prefix = options.prefix ?? slug(session.serverName ?? "mcp");
    const agents = new Map<string, AgentRegistrationInput>();
    const skipped: Imported["skipped"][number][] = [];
    for (const tool of await session.listTools(AbortSignal.timeout(LIST_TIMEOUT_MS))) {
      try {
        const name = agentName(prefix, String(tool.name));
        if (agents.has(name)) throw new Error(`another tool has already become "${name}"`);
        agents.set(name, { name, labels: { trusted: false }, ...describeTool(tool, server) });
      } catch (error) {
        skipped.push({ name: String(tool.name), reason: messageOf(error) });
      }
    }
    return { agents: [...agents.values()], skipped, notes: [] };
  } catch (error) {
    throw secrets.cleanError(error, "mcp_error", describeServer(server));
  } finally {
    await session?.close();
    await http.close();
  }
}

async function openSignedIn(
  server: McpServer,
  oauth: SignInOptions | undefined,
  http: HttpClients,
  secrets: CallSecrets,
): Promise<McpSession> {
  try {
    return await McpSession.open(server, http, secrets);
  } catch (error) {
    if (!oauth || server.transport !== "http" || !(error instanceof WeirError && error.code === "unauthorized"))
      throw error;
    await signIn(server, oauth, { http, secrets });
    return McpSession.open(server, http, secrets);
  }
}
