import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import { type CallToolRequest, type CallToolResult, CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { JsonObjectSchema, WeirError } from "@weir/core";
import type { McpServer } from "@weir/messages";
import { rootMessage } from "@weir/models";
import { z } from "zod";
import type { CallSecrets } from "../call-secrets.ts";
import type { HttpClients } from "../http/http-clients.ts";
import { ExactStdioTransport, exactFetch } from "./exact-transports.ts";

const MAX_PAGES = 1000;
const KEPT_STDERR_LENGTH = 8192;
const MAX_QUOTED_LENGTH = 1000;
/** Long enough for `npx` or `uvx` to fetch the server first. */
const CONNECT_TIMEOUT_MS = 120_000;
/** The SDK would give up after a minute. The caller's signal is the only limit. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Tools are left unparsed here, so that a malformed one does not hide the others. */
const PageSchema = z.object({ tools: z.array(JsonObjectSchema), nextCursor: z.string().nullish() });
export type ListedTool = z.output<typeof JsonObjectSchema>;

export function describeServer(server: McpServer): string {
  return `The MCP server ${server.transport === "http" ? `at ${server.url}` : `"${server.command.join(" ")}"`}`;
}

/** One session with an MCP server. */
export class McpSession {
  readonly secrets: CallSecrets;
  readonly #client = new Client({ name: "weir", version: "1" });

  private constructor(secrets: CallSecrets) {
    this.secrets = secrets;
  }

  static async open(server: McpServer, http: HttpClients, secrets: CallSecrets): Promise<McpSession> {
    const session = new McpSession(secrets);
    let stderr = "";
    try {
      const transport =
        server.transport === "http"
          ? new StreamableHTTPClientTransport(new URL(server.url), {
              fetch: exactFetch(http.fetchFor(server, secrets)),
            })
          : new ExactStdioTransport({
              command: server.command[0] ?? "",
              args: server.command.slice(1),
              cwd: server.cwd,
              env: await secrets.resolveValues(server.env),
              stderr: "pipe",
            });
      if (transport instanceof ExactStdioTransport) {
        transport.stderr?.on("data", (chunk: Buffer) => {
          stderr = (stderr + chunk).slice(-KEPT_STDERR_LENGTH);
        });
      }
      await session.#client.connect(transport, { timeout: CONNECT_TIMEOUT_MS });
      return session;
    } catch (error) {
      await session.close();
      if (error instanceof WeirError) throw error;
      if (error instanceof StreamableHTTPError && error.code === 401) {
        const mend = "Give a token with --secret env:NAME, or sign in with --oauth FILE.";
        throw new WeirError("unauthorized", `${describeServer(server)} answered 401. ${mend}`);
      }
      const said = secrets
        .clean(`${rootMessage(error)}. ${stderr}`)
        .trim()
        .slice(-MAX_QUOTED_LENGTH);
      throw new WeirError("unreachable", `${describeServer(server)} did not start a session: ${said}`, {
        retryable: true,
      });
    }
  }

  get serverName(): string | undefined {
    return this.#client.getServerVersion()?.name;
  }

  /** Every page. */
  async listTools(signal: AbortSignal): Promise<ListedTool[]> {
    const tools: ListedTool[] = [];
    let cursor: string | undefined;
    for (let page = 0; page < MAX_PAGES; page++) {
      const request = { method: "tools/list", params: { cursor } };
      const listed = await whileRunning(signal, (options) => this.#client.request(request, PageSchema, options));
      tools.push(...listed.tools);
      if (!listed.nextCursor) return tools;
      cursor = listed.nextCursor;
    }
    throw new WeirError("mcp_error", `The MCP server's list of tools did not end after ${MAX_PAGES} pages.`);
  }

  callTool(
    params: CallToolRequest["params"],
    signal: AbortSignal,
    onprogress: RequestOptions["onprogress"],
  ): Promise<CallToolResult> {
    return whileRunning(signal, (options) =>
      this.#client.request({ method: "tools/call", params }, CallToolResultSchema, { ...options, onprogress }),
    );
  }

  close(): Promise<void> {
    return this.#client.close();
  }
}

/** The SDK never lets go of a signal, and would tell the server to cancel a request that ended long ago. */
async function whileRunning<T>(signal: AbortSignal, request: (options: RequestOptions) => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  const own = new AbortController();
  const abort = (): void => own.abort(signal.reason);
  signal.addEventListener("abort", abort);
  try {
    return await request({ signal: own.signal, timeout: NO_TIMEOUT_MS });
  } finally {
    signal.removeEventListener("abort", abort);
  }
}
