/**
 * Fits the task planner's default weights on public data, and prints the two tables of `step-weights.ts`.
 * It reads no tmdb or nestful request, and none of the ultratool folds that `weir eval plan` measures on.
 *
 * node --import tsx bench/planner-weights.ts
 */
import { AgentSpecSchema } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import { z } from "zod";
import { dealFolds } from "../packages/eval/src/plan/evaluate-plans.ts";
import { readPlanSet } from "../packages/eval/src/plan/plan-set.ts";
import { seededRandom } from "../packages/eval/src/seeded-random.ts";
import { readJsonLines } from "../packages/weir/src/files/read-json-lines.ts";
import { Catalog } from "../services/task-planner/src/catalog.ts";
import type { AnalysisOptions } from "../services/task-planner/src/grounded/analyze-request.ts";
import { fitChoices } from "../services/task-planner/src/grounded/choice-model.ts";
import { type AgentWeights, defaultWeights } from "../services/task-planner/src/grounded/step-weights.ts";
import {
  addChoices,
  type Choices,
  gatherStatistics,
  toTrainingExamples,
} from "../services/task-planner/src/grounded/train.ts";
import { vectorsInMemory } from "./support/vectors-in-memory.ts";

type Vectors = AnalysisOptions["vectors"];
interface Sample {
  readonly catalog: Catalog;
  readonly cases: readonly PlanExample[];
  readonly taught?: readonly PlanExample[];
}

const DATA = "../shared/data";
const PRIOR_STRENGTH = 0.5;
/** Many projects have only a handful of agents, so each set is also seen with a catalog of this share of them. */
const SMALL_SHARE = 0.03;

const toCatalog = (agents: readonly unknown[]): Catalog =>
  new Catalog(agents.map((agent) => AgentSpecSchema.parse(agent)));
const mixed = <T>(items: readonly T[], key: (item: T) => string): T[] =>
  items.toSorted((a, b) => seededRandom("x", key(a)) - seededRandom("x", key(b)));

/** Requests from a search set, with the tools that they need and some that they do not. */
async function searchSample(name: string, count: number, otherShare: number): Promise<Sample> {
  const tools = z.array(z.object({ id: z.string(), description: z.string() }));
  const rows = z.array(z.object({ query: z.string(), relevant: z.array(z.string()) }));
  const picked = mixed(
    rows.parse(await readJsonLines(`${DATA}/agent-search/${name}/dev.jsonl`)),
    ({ query }) => query,
  ).slice(0, count);
  const needed = new Set(picked.flatMap(({ relevant }) => relevant));
  const agents = tools
    .parse(await readJsonLines(`${DATA}/agent-search/${name}/catalog.jsonl`))
    .filter(({ id }) => needed.has(id) || seededRandom("x", id) < otherShare)
    .map(({ id, description }) => ({ name: id, description }));
  const cases = picked.map(({ query, relevant }) => ({
    request: query,
    plan: { steps: Object.fromEntries(relevant.map((agent, i) => [`s${i}`, { agent, inputs: {} }])), outputs: {} },
  }));
  return { catalog: toCatalog(agents), cases };
}

function withSmallCatalogs({ catalog, cases }: Sample, count: number): Sample[] {
  return cases.slice(0, count).map((example) => {
    const needed = Object.values(example.plan.steps).map(({ agent }) => agent);
    const kept = catalog.entries.filter(
      ({ name }) => needed.includes(name) || seededRandom(example.request, name) < SMALL_SHARE,
    );
    return { catalog: new Catalog(kept.map(({ agent }) => agent)), cases: [example] };
  });
}

async function readSamples(): Promise<Sample[]> {
  const set = await readPlanSet(`${DATA}/task-planning/ultratool`);
  const chains = mixed(dealFolds(set.cases, { folds: 10, seed: "1" }).slice(2, 9).flat(), ({ request }) => request);
  const catalog = toCatalog(set.agents);
  const sets = [
    { catalog, cases: chains.slice(0, 200) },
    await searchSample("toole", 50, 1),
    await searchSample("seal-tools", 50, 0),
  ];
  const taught = { catalog, cases: chains.slice(0, 90), taught: chains.slice(100, 200) };
  return [...sets, taught, ...sets.flatMap((sample) => withSmallCatalogs(sample, 50))];
}

async function fit(samples: readonly Sample[], vectors: Vectors, prior: AgentWeights): Promise<AgentWeights> {
  const choices: Choices = { member: [], step: [], link: [] };
  for (const { catalog, cases, taught = [] } of samples) {
    const statistics = await gatherStatistics(await toTrainingExamples(taught, { catalog, vectors }));
    for (const example of await toTrainingExamples(cases, { catalog, vectors }))
      await addChoices(choices, example, statistics, { catalog, vectors });
  }
  return {
    member: await fitChoices(choices.member, prior.member, PRIOR_STRENGTH),
    step: await fitChoices(choices.step, prior.step, PRIOR_STRENGTH),
  };
}

const none = async (): Promise<undefined> => undefined;

const samples = await readSamples();
const columns = [
  await fit(samples, await vectorsInMemory(), defaultWeights(true)),
  await fit(samples, { ofDocuments: none, ofQueries: none }, defaultWeights(false)),
];
for (const table of ["member", "step"] as const) {
  const pairs = columns.map((weights): Readonly<Record<string, number>> => weights[table]);
  console.log(`const ${table.toUpperCase()} = {`);
  for (const name of Object.keys(pairs[0] ?? {}))
    console.log(`  ${name}: [${pairs.map((pair) => Number(pair[name]?.toFixed(1))).join(", ")}],`);
  console.log("} as const;");
}
