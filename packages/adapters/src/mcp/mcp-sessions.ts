import type { Secrets } from "@weir/agent";
import { canonicalJson } from "@weir/core";
import type { McpServer } from "@weir/messages";
import { CallSecrets } from "../call-secrets.ts";
import type { HttpClients } from "../http/http-clients.ts";
import { describeServer, type ListedTool, McpSession } from "./mcp-session.ts";

const IDLE_MS = 10 * 60_000;

interface Entry {
  readonly session: Promise<McpSession>;
  readonly secrets: CallSecrets;
  users: number;
  idle?: NodeJS.Timeout;
}

export interface McpUse {
  readonly tenant: string;
  readonly server: McpServer;
  readonly signal: AbortSignal;
  /** A session has already been replaced for this use. */
  readonly renewed?: boolean;
}

/** The open sessions of a process: one for each tenant and server, shared by that server's tools. */
export class McpSessions {
  readonly #entries = new Map<string, Entry>();
  readonly #http: HttpClients;
  readonly #secrets: Secrets;

  constructor(http: HttpClients, secrets: Secrets) {
    this.#http = http;
    this.#secrets = secrets;
  }

  /**
   * Runs `work` on a session that has just listed its tools. The listing shows what the tools are now, and finds a
   * session that a restart has ended while it is still safe to open another: nothing has been called yet.
   */
  async use<T>(use: McpUse, work: (session: McpSession, tools: ListedTool[]) => Promise<T>): Promise<T> {
    const key = canonicalJson([use.tenant, use.server]);
    const reused = this.#entries.get(key);
    const entry = reused ?? this.#open(key, use.server);
    let tools: ListedTool[] | undefined;
    entry.users++;
    clearTimeout(entry.idle);
    try {
      const session = await entry.session;
      tools = await session.listTools(use.signal);
      return await work(session, tools);
    } catch (error) {
      const dead = tools === undefined && !use.signal.aborted;
      if (dead && this.#entries.get(key) === entry) this.#entries.delete(key);
      if (dead && reused && !use.renewed) return this.use({ ...use, renewed: true }, work);
      throw entry.secrets.cleanError(error, "mcp_error", describeServer(use.server));
    } finally {
      entry.users--;
      if (entry.users === 0) await this.#rest(key, entry);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#entries].map(([key, entry]) => this.#end(key, entry)));
  }

  #open(key: string, server: McpServer): Entry {
    const secrets = new CallSecrets(this.#secrets);
    const entry = { session: McpSession.open(server, this.#http, secrets), secrets, users: 0 };
    this.#entries.set(key, entry);
    return entry;
  }

  async #rest(key: string, entry: Entry): Promise<void> {
    if (this.#entries.get(key) === entry) entry.idle = setTimeout(() => this.#end(key, entry), IDLE_MS).unref();
    else await this.#end(key, entry);
  }

  async #end(key: string, entry: Entry): Promise<void> {
    if (this.#entries.get(key) === entry) this.#entries.delete(key);
    clearTimeout(entry.idle);
    // A session that failed to open has already rejected its callers.
    await entry.session.then((session) => session.close()).catch(() => undefined);
  }
}
