import {
  type NewSession,
  type Requester,
  type SessionPage,
  type SessionQuery,
  type SessionSummary,
  sessionDelete,
  type Transport,
} from "@weir/messages";
import { type AgentsApi, agentsApi } from "./api/agents.ts";
import { type GovernanceApi, governanceApi } from "./api/governance.ts";
import { type KeysApi, keysApi } from "./api/keys.ts";
import { type OperationsApi, operationsApi } from "./api/operations.ts";
import { pages } from "./api/pages.ts";
import { type PlansApi, plansApi } from "./api/plans.ts";
import { type QueryApi, queryApi } from "./api/query.ts";
import { type SourcesApi, sourcesApi } from "./api/sources.ts";
import { type UsageApi, usageApi } from "./api/usage.ts";
import { Session } from "./session.ts";

const SESSIONS_PER_PAGE = 1_000;

export interface SessionsApi {
  /** @example const session = await weir.sessions.create({ agents: ["greeter"] }); */
  create(options?: NewSession): Promise<Session>;
  /** Throws `not_found` where there is no such session. */
  open(id: string): Promise<Session>;
  /** The newest first: 100 of them, unless `limit` says otherwise. */
  list(query?: Omit<SessionQuery, "after">): Promise<SessionSummary[]>;
  /** Cancels a session's work and deletes it, for its own user or an admin. The audit keeps its lines. */
  delete(id: string): Promise<void>;
}

/** Weir's API. It is the same in process and over HTTP. */
export interface WeirClient extends PlansApi, QueryApi, UsageApi, GovernanceApi, OperationsApi {
  readonly sessions: SessionsApi;
  readonly agents: AgentsApi;
  readonly sources: SourcesApi;
  readonly keys: KeysApi;
  /** Sends any service's request. The calls above are built on it. */
  readonly request: Requester;
  close(): Promise<void>;
}

export function clientOver(transport: Transport): WeirClient {
  const { request } = transport;
  return {
    sessions: sessionsApi(transport),
    agents: agentsApi(request),
    sources: sourcesApi(request),
    keys: keysApi(request),
    ...plansApi(request),
    ...queryApi(request),
    ...usageApi(request),
    ...governanceApi(request),
    ...operationsApi(request),
    request,
    close: () => transport.close(),
  };
}

function sessionsApi(transport: Transport): SessionsApi {
  return {
    create: async (options = {}) => new Session(transport, await transport.createSession(options)),
    open: async (id) => new Session(transport, (await transport.status(id)).id),
    delete: async (session) => void (await transport.request(sessionDelete, { session })),
    async list({ limit = 100, ...query } = {}) {
      const found: SessionSummary[] = [];
      const getPage = (after: string | undefined): Promise<SessionPage> =>
        transport.listSessions({ ...query, after, limit: Math.min(limit - found.length, SESSIONS_PER_PAGE) });
      for await (const page of pages(getPage)) if (found.push(...page.sessions) >= limit) break;
      return found;
    },
  };
}
