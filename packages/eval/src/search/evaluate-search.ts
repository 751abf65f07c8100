import { median, WeirError } from "@weir/core";
import type { AgentObservation } from "@weir/messages";
import type { Weir } from "@weir/weir/create-weir.ts";
import type { OnProgress } from "../progress.ts";
import { seededRandom } from "../seeded-random.ts";
import { ndcg, recall } from "./ranking-metrics.ts";
import { type SearchCase, type SearchSet, tableKey } from "./search-set.ts";

const DEPTH = 5;

export interface SearchEvalOptions {
  /** How many queries each agent learns, from those that are not held out. */
  readonly uses: number;
  /** The share of the queries that is measured and never learned. Tables are held out by database. */
  readonly heldOut: number;
  readonly limit?: number;
  readonly seed: string;
}

export interface SearchReport {
  readonly kind: SearchSet["kind"];
  readonly catalog: number;
  readonly learned: number;
  readonly queries: number;
  readonly recallAt5: number;
  readonly ndcgAt5: number;
  readonly medianMs: number;
}

export function splitCases(
  cases: readonly SearchCase[],
  { uses, heldOut, limit, seed }: SearchEvalOptions,
): { readonly observations: AgentObservation[]; readonly tests: SearchCase[] } {
  const shuffled = cases
    .map((it) => ({ ...it, place: seededRandom(`${seed}:order`, it.query) }))
    .sort((a, b) => a.place - b.place);
  const taught = new Map<string, number>();
  const observations: AgentObservation[] = [];
  for (const { query, relevant } of shuffled.filter(({ key }) => seededRandom(seed, key) >= heldOut)) {
    for (const agent of relevant.filter((name) => (taught.get(name) ?? 0) < uses)) {
      taught.set(agent, (taught.get(agent) ?? 0) + 1);
      observations.push({ agent, request: query });
    }
  }
  return { observations, tests: shuffled.filter(({ key }) => seededRandom(seed, key) < heldOut).slice(0, limit) };
}

/** Fills an empty Weir with the catalog, teaches it, and searches for each held-out query. */
export async function evaluateSearch(
  weir: Pick<Weir, "agents" | "sources">,
  set: SearchSet,
  options: SearchEvalOptions,
  onProgress: OnProgress = () => {},
): Promise<SearchReport> {
  const { observations, tests } = splitCases(set.cases, options);
  if (tests.length === 0) throw new WeirError("usage", "No query is held out. Raise --held-out, or add queries.");
  if (set.kind === "agents") {
    await weir.agents.register(set.agents);
    await weir.agents.observe(observations);
  } else {
    if (options.uses > 0) throw new WeirError("usage", "--uses is for agents. Tables are measured with no history.");
    await weir.sources.describe(set.sources);
  }

  async function search(query: string): Promise<string[]> {
    if (set.kind === "agents") return (await weir.agents.search({ query, limit: DEPTH })).map(({ name }) => name);
    const hits = await weir.sources.search({ query, level: "table", limit: DEPTH });
    return hits.map(({ source, table = "" }) => tableKey(source, table));
  }

  const sums = { recall: 0, ndcg: 0 };
  const timesMs: number[] = [];
  for (const { query, relevant } of tests) {
    const start = performance.now();
    const found = await search(query);
    onProgress({ done: timesMs.push(performance.now() - start), total: tests.length });
    sums.recall += recall(found, relevant);
    sums.ndcg += ndcg(found, relevant, DEPTH);
  }
  return {
    kind: set.kind,
    catalog: set.size,
    learned: observations.length,
    queries: tests.length,
    recallAt5: sums.recall / tests.length,
    ndcgAt5: sums.ndcg / tests.length,
    medianMs: median(timesMs),
  };
}

export function describeSearchReport(report: SearchReport): string {
  return [
    `${report.catalog} ${report.kind}, ${report.learned} uses learned, ${report.queries} held-out queries`,
    `recall@5  ${report.recallAt5.toFixed(3)}`,
    `nDCG@5    ${report.ndcgAt5.toFixed(3)}`,
    `median    ${report.medianMs.toFixed(1)} ms`,
  ].join("\n");
}
