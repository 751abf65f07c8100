import { parse } from "@weir/core";
import { runList, type TroubledRun } from "@weir/messages";
import type { Command } from "commander";
import type { CommandKit } from "../command-kit.ts";
import { numberFlag } from "../flag-parsers.ts";
import { untilQuiet } from "../until-quiet.ts";

interface Filters {
  readonly failed?: boolean;
  readonly stuck?: boolean;
  readonly run?: string;
  readonly tenant?: string;
  readonly idleMinutes?: number;
}

export function addRunsCommands(parent: Command, kit: CommandKit): void {
  const runs = parent.command("runs").description("Find failed and stuck runs across sessions, and retry them");
  withFilters(runs.command("list"))
    .description("List the runs that have failed or are stuck, the latest first")
    .action(async (filters: Filters) => {
      kit.printList(await find(kit, filters), "No run has failed or is stuck.", rowOf);
    });

  withFilters(runs.command("retry"))
    .description("Retry failed or stuck runs, each in its own session")
    .option(
      "--repeat-writes",
      "also those in which an agent that writes was started; each once action then waits for approval",
    )
    .action(async ({ repeatWrites, ...filters }: Filters & { repeatWrites?: boolean }) => {
      const [weir, { url, kafka }] = [await kit.weir({ runsWork: true }), await kit.settings()];
      const oldestFirst = (await find(kit, filters)).reverse();
      const results = await weir.runs.retry(
        { runs: oldestFirst, repeatWrites, idleMinutes: filters.idleMinutes },
        { tenant: filters.tenant },
      );
      const retried = results.filter(({ retry }) => retry !== undefined);
      if (url === undefined && kafka === undefined)
        await Promise.all(retried.map(async ({ session }) => untilQuiet(await weir.sessions.open(session))));
      const skipped = results.flatMap(({ session, run, skipped: why }) =>
        why ? `Skipped ${session} ${run}: ${why}` : [],
      );
      kit.print(results, () => [...skipped, `Retried ${retried.length} of ${results.length} runs.`].join("\n"));
    });
}

function withFilters(command: Command): Command {
  return command
    .option("--failed", "only those that failed, or that a budget aborted")
    .option("--stuck", "only those that are stuck")
    .option("--since <time>", "a UTC day or an ISO time")
    .option("--agent <name>", "only those in which this agent failed, or that wait for it")
    .option("--code <code>", "only those that failed with this code")
    .option("--session <id>", "only this session's")
    .option("--run <id>", "only this run")
    .option("--tenant <name>", "of this tenant, if not the key's or the default one")
    .option("--idle-minutes <n>", "how long a run must have been silent to be stuck (default: 5)", numberFlag);
}

async function find(kit: CommandKit, { failed, stuck, run, tenant, ...filters }: Filters): Promise<TroubledRun[]> {
  const query = parse(runList.request, filters, { what: "The query", code: "usage" });
  const statuses = failed === stuck ? (["failed", "stuck"] as const) : ([stuck ? "stuck" : "failed"] as const);
  const found: TroubledRun[] = [];
  for (const status of statuses) {
    for await (const one of (await kit.weir()).runs.list({ ...query, status }, { tenant }))
      if ((run ?? one.run) === one.run) found.push(one);
  }
  return found.sort((a, b) => b.at - a.at);
}

function rowOf({ status, at, session, run, agents, error }: TroubledRun): Record<string, unknown> {
  const cause = error && `${error.code}: ${error.message}`;
  return { status, at: new Date(at).toISOString(), session, run, agents: agents.join(", "), error: cause };
}
