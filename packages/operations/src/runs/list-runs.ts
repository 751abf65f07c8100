import { failureIndexPrefix, type Runtime, sessionIndex } from "@weir/agent";
import { mayRead, sessionNotFound } from "@weir/core";
import type { ReplyOf, runList, TroubledRun } from "@weir/messages";
import type { z } from "zod";
import type { OperationCaller } from "../operation-context.ts";
import { activeSessions } from "../stored-sessions.ts";
import { RunLedger } from "./run-ledger.ts";

const SESSIONS_PER_PAGE = 200;
export const MINUTE_MS = 60_000;

type Query = z.output<typeof runList.request>;

interface Candidates {
  readonly sessions: readonly string[];
  readonly next?: string;
}

/**
 * Lists failed or stuck runs. The index only picks candidate sessions; each is replayed, so the answer reflects its
 * log.
 */
export async function listRuns(
  runtime: Runtime,
  query: Query,
  caller: OperationCaller,
): Promise<ReplyOf<typeof runList>> {
  const { env } = runtime;
  const { status, agent, code } = query;
  const since = query.since === undefined ? 0 : Date.parse(query.since);
  const isWanted = (run: TroubledRun): boolean =>
    (run.status === "stuck") === (status === "stuck") &&
    run.at >= since &&
    (agent === undefined || run.agents.includes(agent)) &&
    (code === undefined || run.error?.code === code);
  const { sessions, next }: Candidates =
    query.session !== undefined
      ? { sessions: [query.session] }
      : await (status === "stuck" ? withOpenWork(runtime, query) : withFailures(runtime, caller.tenant, since, query));
  const pages: TroubledRun[][] = [];
  for (const session of sessions) {
    const ledger = await RunLedger.of(env, session);
    if (ledger.state.settings?.tenant === caller.tenant) {
      const troubled = ledger.troubled(env.clock.now() - query.idleMinutes * MINUTE_MS);
      pages.push(troubled.filter(isWanted).map((run) => shownTo(caller, ledger, run)));
    } else if (query.session !== undefined) throw sessionNotFound(session);
  }
  return { runs: pages.flat(), next };
}

async function withFailures(runtime: Runtime, tenant: string, since: number, { after }: Query): Promise<Candidates> {
  await runtime.listSessions();
  const prefix = failureIndexPrefix(tenant);
  const paging = { prefix, after: after && prefix + after, limit: SESSIONS_PER_PAGE, descending: true };
  const page = await sessionIndex(runtime.env.store).list(paging);
  return {
    sessions: page.flatMap(({ value: { id, failedAt = 0 } }) => (failedAt >= since ? id : [])),
    next: page[SESSIONS_PER_PAGE - 1]?.id.slice(prefix.length),
  };
}

/** Finds the sessions with open work. It needs no coordinator, since a dead coordinator is a likely reason to ask. */
async function withOpenWork({ env }: Runtime, { after = "" }: Query): Promise<Candidates> {
  const sessions = [...(await activeSessions(env))].filter((id) => id > after).sort();
  return { sessions: sessions.slice(0, SESSIONS_PER_PAGE), next: sessions[SESSIONS_PER_PAGE - 1] };
}

function shownTo({ principal }: OperationCaller, ledger: RunLedger, run: TroubledRun): TroubledRun {
  const labels = ledger.runs.get(run.run)?.labels;
  if (!run.error || !principal || (labels && mayRead(principal.groups, labels))) return run;
  return { ...run, error: { code: run.error.code, message: "It is restricted to an audience that you are not in." } };
}
