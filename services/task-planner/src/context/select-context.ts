import { type AgentSpec, agentsOfPlan, clip, type Plan, printPlan } from "@weir/core";
import { agentSearch, describeTable, isDescribedOutside, type TableEntry } from "@weir/messages";
import { overlap, terms } from "@weir/search";
import type { Turn } from "../loop/decider.ts";
import type { Remembered } from "../memory.ts";
import { describeAgent } from "./describe-catalog.ts";

/**
 * If the description of all agents and tables fits in this, the prompt includes all of it, unchanged from turn to turn.
 */
const MAX_WHOLE_CHARS = 24_000;
const MATCHED_AGENTS = 16;
const MATCHED_TABLES = 10;
const MAX_EXAMPLES = 3;
const MAX_EXAMPLE_CHARS = 2_000;
const MIN_EXAMPLE_OVERLAP = 0.25;

interface Entries {
  readonly agents: readonly AgentSpec[];
  readonly tables: readonly TableEntry[];
}

/** The part of the registries that a model is shown. */
export interface Selection {
  /** The entries that are shown in every turn. */
  readonly fixed: Entries;
  /** The entries that best match this turn, if the registries are too large to show whole. */
  readonly matched: Entries;
  readonly examples: readonly string[];
}

export async function selectContext(
  turn: Pick<Turn, "ctx" | "context" | "message" | "history">,
  accepted: readonly Remembered[],
): Promise<Selection> {
  const { ctx, context, message, history } = turn;
  const agents = [...context.agents.values()];
  // A follow-up has few keywords, so the search also uses the user's previous message.
  const query = [message, history.findLast(({ role }) => role === "user")?.content].filter(Boolean).join("\n");
  const fixed = {
    agents: fits(agents, describeAgent) ? agents : undefined,
    tables: context.tables && fits(context.tables, describeTable) ? context.tables : undefined,
  };
  const [hits, found] = await Promise.all([
    fixed.agents ? [] : ctx.request(agentSearch, { query, limit: 4 * MATCHED_AGENTS }),
    fixed.tables ? [] : context.findTables(query, MATCHED_TABLES),
  ]);
  const matched = {
    agents: hits.flatMap(({ name }) => context.agents.get(name) ?? []).slice(0, MATCHED_AGENTS),
    tables: found.filter(({ table }) => table.kind !== "chunks"),
  };
  const tables = fixed.tables ?? matched.tables;
  labelAsRead(ctx, { agents: fixed.agents ?? matched.agents, tables });
  return {
    fixed: { agents: fixed.agents ?? [], tables: fixed.tables ?? [] },
    matched,
    examples: nearest(message, [...examplesOfPlans(accepted, context), ...examplesOfSources(tables)]),
  };
}

function fits<T>(entries: readonly T[], describe: (entry: T) => string): boolean {
  let room = MAX_WHOLE_CHARS;
  return entries.every((entry) => {
    room -= describe(entry).length;
    return room >= 0;
  });
}

/**
 * Marks the firing as untrusted if the prompt includes a third party's description of an agent, or sample values from
 * an untrusted table. Either could hold a prompt injection.
 */
export function labelAsRead(ctx: Turn["ctx"], { agents, tables }: Entries): void {
  const isVouchedFor = ({ source, table }: TableEntry): boolean =>
    source.labels?.trusted === true || table.labels?.trusted === true;
  if (agents.some(isDescribedOutside) || !tables.every(isVouchedFor)) ctx.label({ trusted: false });
}

interface Example {
  readonly request: string;
  readonly how: string | Plan;
}

/**
 * Accepted plans as examples for the prompt. Only those that use just this session's agents and tables are included.
 */
function examplesOfPlans(accepted: readonly Remembered[], { agents, tables }: Turn["context"]): Example[] {
  const readable = new Set(tables?.map(({ source, table }) => `${source.name}.${table.name}`));
  return accepted.flatMap(({ request, plan, turn }) => {
    const isUsable =
      agentsOfPlan(plan).every((agent) => agents.has(agent)) &&
      (turn?.tables ?? []).every((table) => readable.has(table));
    return isUsable ? [{ request, how: turn?.text ?? plan }] : [];
  });
}

function examplesOfSources(tables: readonly TableEntry[]): Example[] {
  const sources = new Set(tables.map(({ source }) => source));
  return [...sources].flatMap(({ examples }) =>
    examples.map(({ question, query }) => ({ request: question, how: query })),
  );
}

function nearest(message: string, examples: readonly Example[]): string[] {
  const words = terms(message);
  return examples
    .map((example) => ({ example, likeness: overlap(words, terms(example.request)) }))
    .filter(({ likeness }) => likeness >= MIN_EXAMPLE_OVERLAP)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MAX_EXAMPLES)
    .map(({ example: { request, how } }) =>
      clip(`${JSON.stringify(request)}\n${typeof how === "string" ? how : printPlan(how)}`, MAX_EXAMPLE_CHARS),
    );
}
