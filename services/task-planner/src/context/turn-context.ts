import { type Context, readSelections, type Selection } from "@weir/agent";
import type { AgentSpec, TurnInput } from "@weir/core";
import type { TableEntry } from "@weir/messages";
import { DATA_QUERY, TASK_PLANNER } from "../agent-names.ts";
import type { Catalog } from "../catalog.ts";
import type { Library } from "../knowledge.ts";
import { type LocalTime, localTime } from "./local-time.ts";
import { SessionSources, tablesOf } from "./sources.ts";

/** What the session and the registries say, as one turn may use it. */
export interface TurnContext {
  /** The session's instructions, followed by the turn's own. */
  readonly instructions: readonly string[];
  readonly time: LocalTime;
  /** Every registered agent, as of the start of the turn. */
  readonly catalog: Catalog;
  /** The agents that a step may call, by name. */
  readonly agents: ReadonlyMap<string, AgentSpec>;
  /** Whether `agents` is limited to the session's own list, as opposed to all registered agents. */
  readonly isRestricted: boolean;
  /** Every table that a step may query, or undefined where there are too many sources to read them all. */
  readonly tables: readonly TableEntry[] | undefined;
  /** One for each folder of documents. */
  readonly documents: readonly TableEntry[];
  /** The rows that agents have picked out in this session. */
  readonly selections: readonly Selection[];
  /** The actions of earlier turns that wait for an approver. */
  readonly awaiting: TurnInput["awaiting"];
  findTables(text: string, limit: number): Promise<TableEntry[]>;
}

export async function gatherContext(input: TurnInput, library: Library, ctx: Context): Promise<TurnContext> {
  const [catalog, sources] = await Promise.all([library.catalog(ctx), SessionSources.open(ctx, library.sources)]);
  const isRestricted = input.members.length > 0 && !input.members.includes(TASK_PLANNER);
  const agents = catalog.entries.filter(
    ({ name }) => name !== DATA_QUERY && (!isRestricted || input.members.includes(name)),
  );
  const tables = tablesOf(sources.known);
  return {
    instructions: [ctx.session.instructions, input.instructions].filter((text) => text !== undefined),
    time: localTime(input.now, ctx.session.timeZone ?? "UTC"),
    catalog,
    agents: new Map(agents.map(({ name, agent }) => [name, agent])),
    isRestricted,
    tables: sources.isWhole ? tables.filter(({ table }) => table.kind !== "chunks") : undefined,
    documents: tables.filter(({ table }) => table.kind === "chunks"),
    selections: readSelections(ctx).selections,
    awaiting: input.awaiting,
    findTables: (text, limit) => sources.findTables(text, limit),
  };
}
