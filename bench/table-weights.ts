/**
 * Fits the weights of `packages/search/src/tables/joins.ts` on public data, and prints them with their recall@5.
 * It reads no question about a database that `weir eval search` holds out with its default seed.
 *
 * node --import tsx bench/table-weights.ts
 */
import { TableIndex } from "@weir/search";
import { recall } from "../packages/eval/src/search/ranking-metrics.ts";
import { readSearchSet, tableKey } from "../packages/eval/src/search/search-set.ts";
import { inSeededOrder, seededRandom } from "../packages/eval/src/seeded-random.ts";
import { chancesOf, JOIN_WEIGHTS, type Join, type JoinFeatures } from "../packages/search/src/tables/joins.ts";
import { fitChoices } from "../services/task-planner/src/grounded/choice-model.ts";
import { vectorsInMemory } from "./support/vectors-in-memory.ts";

const SETS = ["spider-table", "spider-syn-table", "kaggledbqa-table"];
/** So that a database with many questions does not set the weights alone. */
const MAX_QUESTIONS_A_DATABASE = 40;
const PRIOR_STRENGTH = 0.3;
const DEPTH = 5;

interface Lesson {
  readonly set: string;
  readonly relevant: readonly string[];
  readonly joins: readonly Join[];
}

const vectors = await vectorsInMemory();

async function readLessons(name: string): Promise<Lesson[]> {
  const set = await readSearchSet(`../shared/data/data-search/${name}`);
  const index = new TableIndex(vectors);
  for (const { name: group, tables } of set.kind === "tables" ? set.sources : []) {
    index.put(tables.map(({ name, columns = [] }) => ({ id: tableKey(group, name), group, name, columns })));
  }
  await index.prepare();
  const cases = set.cases
    .filter(({ key }) => seededRandom("1", key) >= 0.5)
    .map((it) => ({ ...it, database: it.key, key: it.query }));
  const asked = new Map<string, number>();
  const lessons: Lesson[] = [];
  for (const { query, relevant, database } of inSeededOrder(cases, "fit")) {
    asked.set(database, (asked.get(database) ?? 0) + 1);
    if ((asked.get(database) as number) > MAX_QUESTIONS_A_DATABASE) continue;
    const { joins } = await index.consider({ query, limit: DEPTH });
    lessons.push({ set: name, relevant, joins });
  }
  return lessons;
}

/** No question here has a history, needs two sources or meets a declared key, so the weights of those stay as they are. */
function fit(lessons: readonly Lesson[]): Promise<JoinFeatures> {
  const choices = lessons.flatMap(({ relevant, joins }) => {
    const within = joins.filter(({ features }) => features.sources === 0);
    const taken = within.findIndex(
      ({ tables }) =>
        tables.length === relevant.length && tables.every(({ entry }) => relevant.includes(entry.table.id)),
    );
    return taken < 0 ? [] : { options: within.map(({ features }) => [features]), taken };
  });
  return fitChoices(choices, JOIN_WEIGHTS, PRIOR_STRENGTH);
}

function recallOf({ relevant, joins }: Lesson, weights: JoinFeatures): number {
  const ranked = [...chancesOf(joins, weights)].sort(([, a], [, b]) => b - a).slice(0, DEPTH);
  return recall(
    ranked.map(([{ entry }]) => entry.table.id),
    relevant,
  );
}

const lessons: Lesson[] = [];
for (const name of SETS) lessons.push(...(await readLessons(name)));
const weights = await fit(lessons);
for (const [name, weight] of Object.entries(weights)) console.log(`  ${name}: ${Number(weight.toFixed(1))},`);
for (const name of SETS) {
  const own = lessons.filter(({ set }) => set === name);
  const mean = (given: JoinFeatures): string =>
    (own.reduce((sum, it) => sum + recallOf(it, given), 0) / own.length).toFixed(3);
  console.log(
    `${name}: ${mean(weights)} on the ${own.length} fitted questions, and ${mean(JOIN_WEIGHTS)} as it stands`,
  );
}
