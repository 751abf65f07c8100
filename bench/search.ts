// Times a search of 10,000 agents or tables through the public API, the query's embedding included.
// Usage: node --import tsx bench/search.ts agents|tables [SIZE]
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DEFAULT_EMBEDDING_MODEL, modelFiles } from "@weir/models";
import { createWeir, type Weir } from "weir";
import { seededRandom } from "../packages/eval/src/seeded-random.ts";

const [kind = "agents", size = "10000"] = process.argv.slice(2);
const SEARCHES = 100;
const VOCABULARY_SIZE = 5000;
const TABLES_PER_SOURCE = 20;

// The tokenizer lists English words from common to rare, which gives the catalog a real vocabulary.
const tokenizer = await modelFiles({ model: DEFAULT_EMBEDDING_MODEL }).require(["tokenizer.json"]);
const vocabulary = Object.keys(JSON.parse(readFileSync(tokenizer, "utf8")).model.vocab)
  .filter((token) => /^[a-z]{4,}$/.test(token))
  .slice(0, VOCABULARY_SIZE);

let draws = 0;
const times = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
/** Cubing makes a few words common and most rare, as in real text. */
const word = (): string =>
  vocabulary[Math.floor(seededRandom("bench", String(draws++)) ** 3 * vocabulary.length)] as string;
const words = (count: number, gap = " "): string => times(count, word).join(gap);
const request = (): string => `Find the ${words(3)} for my ${words(2)} in ${word()}.`;

type Searches = Record<string, () => Promise<unknown[]>>;

async function fillWithAgents(weir: Weir): Promise<Searches> {
  const port = (): [string, Record<string, string>] => [words(2, "_"), { type: "string", description: words(6) }];
  await weir.agents.register(
    times(Number(size), (at) => ({
      name: `${words(2, "-")}-${at}`,
      description: words(10),
      inputs: Object.fromEntries(times(3, port)),
      outputs: Object.fromEntries(times(1, port)),
    })),
  );
  const search = (parts: number) => () => weir.agents.search({ query: times(parts, request).join(" "), limit: 10 });
  return { "one thing asked": search(1), "three things asked": search(3) };
}

async function fillWithTables(weir: Weir): Promise<Searches> {
  const table = (at: number) => ({
    name: `${word()}_${at}`,
    columns: times(8, (column) => ({ name: `${words(2, "_")}_${column}`, type: "text" })),
  });
  const sources = Math.ceil(Number(size) / TABLES_PER_SOURCE);
  await weir.sources.describe(
    times(sources, (at) => ({ name: `${word()}_${at}`, tables: times(TABLES_PER_SOURCE, table) })),
  );
  return { "a question": () => weir.sources.search({ query: request(), level: "table", limit: 10 }) };
}

async function timeMs(search: () => Promise<unknown[]>): Promise<number> {
  const start = performance.now();
  if ((await search()).length === 0) throw new Error("A search found nothing.");
  return performance.now() - start;
}

if (kind !== "agents" && kind !== "tables") throw new Error('Say "agents" or "tables".');
const dataDir = mkdtempSync(join(tmpdir(), "weir-bench-"));
const weir = await createWeir({ dataDir });
try {
  const start = performance.now();
  const searches = Object.entries(await (kind === "agents" ? fillWithAgents : fillWithTables)(weir));
  for (const [, search] of searches) await timeMs(search);
  console.log(`${size} ${kind} registered and embedded in ${((performance.now() - start) / 1000).toFixed(0)} s`);
  for (const [name, search] of searches) {
    const taken: number[] = [];
    while (taken.length < SEARCHES) taken.push(await timeMs(search));
    const at = (share: number): string | undefined => taken.toSorted((a, b) => a - b)[SEARCHES * share]?.toFixed(1);
    console.log(`${name}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
  }
} finally {
  await weir.close();
  rmSync(dataDir, { recursive: true, force: true });
}
