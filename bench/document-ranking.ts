/**
 * Scores the `retrieve` step on a collection with judged queries, saved as one Markdown file for each document. It then
 * cross-validates the ranking's weights and, given a reranker, scores the step again with it.
 *
 *   node --import tsx bench/document-ranking.ts FOLDER [RERANKER]
 *
 * FOLDER holds `catalog.jsonl` ({ id, title, text }) and `dev.jsonl` ({ query, relevant }).
 */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DocumentPassage } from "../packages/connectors/src/index.ts";
import { createEmbedder, type Embedder } from "../packages/models/src/index.ts";
import { dot, PassageWords, type RankingWeights, searchPassages } from "../packages/search/src/index.ts";
import { openSqliteStore, storedVectors } from "../packages/store/src/index.ts";
import { createWeir, type Weir, z } from "../packages/weir/src/index.ts";
import { PassageVectors } from "../services/data-planner/src/documents/passage-vectors.ts";

const DEPTH = 10;
const FOLDS = 6;
const GRID: RankingWeights[] = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7].flatMap((words) =>
  [0, 0.5, 1, 2].flatMap((feedback) => [0.7, 0.85, 1].map((repeat) => ({ words, feedback, repeat }))),
);

const [collection = "../shared/data/doc-search", reranker] = process.argv.slice(2);
const documents = readLines("catalog.jsonl", z.object({ id: z.string(), title: z.string(), text: z.string() }));
const queries = readLines("dev.jsonl", z.object({ query: z.string(), relevant: z.array(z.string()) }));

function readLines<Line>(name: string, schema: z.ZodType<Line>): Line[] {
  const lines = readFileSync(join(collection, name), "utf8").trim().split("\n");
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function withError(values: readonly number[]): string {
  const variance = mean(values.map((value) => value ** 2)) - mean(values) ** 2;
  return `${mean(values).toFixed(3)} (standard error ${Math.sqrt(variance / (values.length - 1)).toFixed(3)})`;
}

/** A document counts once, at the rank of its best passage. */
function ndcg(files: readonly unknown[], relevant: readonly string[]): number {
  const gainOf = (hits: readonly boolean[]): number =>
    hits.slice(0, DEPTH).reduce((sum, hit, rank) => sum + Number(hit) / Math.log2(rank + 2), 0);
  const found = [...new Set(files.map((file) => String(file).replace(/\.md$/, "")))];
  return gainOf(found.map((id) => relevant.includes(id))) / gainOf(relevant.map(() => true));
}

async function scoreRetrieve(weir: Weir): Promise<number[]> {
  const scores: number[] = [];
  for (const { query, relevant } of queries) {
    const { rows } = await weir.query({ steps: [{ sql: "FROM docs" }, { retrieve: query, count: DEPTH }] });
    const files = rows.map(([file]) => file);
    scores.push(ndcg(files, relevant));
  }
  return scores;
}

/** For each query, its nDCG under each of the grid's weights. The passages' vectors are those that the sync stored. */
async function scoreGrid(dataDir: string, passages: readonly DocumentPassage[]): Promise<number[][]> {
  const model = (await createEmbedder({ logger: console })()) as Embedder;
  const store = await openSqliteStore({ path: join(dataDir, "store.sqlite") });
  const owner = { tenant: "default", source: "docs" };
  const stored = await PassageVectors.open({ store, vectors: storedVectors(store) }, model, owner);
  const vectors = await stored.of(passages, new AbortController().signal).finally(() => store.close());
  const words = await PassageWords.of(passages);
  const documentOf = (at: number): string => (passages[at] as DocumentPassage).file;
  const table: number[][] = [];
  for (const { query, relevant } of queries) {
    const [vector] = (await model.embed([query])) as [Float32Array];
    const byCosine = vectors
      .map((other, at) => ({ at, cosine: dot(other, vector) }))
      .sort((a, b) => b.cosine - a.cosine);
    const semantic = {
      query: vector,
      nearest: async (limit: number) => byCosine.slice(0, limit).map(({ at }) => at),
      vectorsOf: async (positions: readonly number[]) => positions.map((at) => vectors[at] as Float32Array),
    };
    const score = async (weights: RankingWeights): Promise<number> => {
      const hits = await searchPassages({ query, count: DEPTH, words, semantic, documentOf, weights });
      const files = hits.map(({ position }) => documentOf(position));
      return ndcg(files, relevant);
    };
    table.push(await Promise.all(GRID.map(score)));
  }
  return table;
}

/** Each query's score under the weights that did best on the other folds. */
function crossValidate(table: readonly number[][]): number[] {
  return table.map((own, query) => {
    const training = table.filter((_, other) => other % FOLDS !== query % FOLDS);
    const means = GRID.map((_, at) => mean(training.map((scores) => scores[at] as number)));
    return own[means.indexOf(Math.max(...means))] as number;
  });
}

const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
try {
  const [url, dataDir] = [join(folder, "docs"), join(folder, "data")];
  mkdirSync(url);
  for (const { id, title, text } of documents) writeFileSync(join(url, `${id}.md`), `# ${title}\n\n${text}\n`);
  const weir = await createWeir({ dataDir, config: false });
  const first = await weir.sources.add({ name: "docs", url });
  console.log(`The first sync embeds ${first.embedded} texts, and a second ${(await weir.sources.sync({})).embedded}.`);
  const plain = await scoreRetrieve(weir);
  console.log(`nDCG at ${DEPTH}, over ${queries.length} queries: ${withError(plain)}`);
  const { rows } = await weir.query({ sql: "SELECT file, heading, text FROM docs" });
  await weir.close();

  const passages = rows.map(([file, heading, text]) => ({ file, heading, text }) as DocumentPassage);
  const heldOut = crossValidate(await scoreGrid(dataDir, passages));
  console.log(
    `Over ${passages.length} passages, with weights chosen on ${FOLDS - 1} of ${FOLDS} folds: ${withError(heldOut)}`,
  );

  if (reranker) {
    const reranking = await createWeir({ dataDir, config: false, reranker });
    const reranked = await scoreRetrieve(reranking).finally(() => reranking.close());
    const gains = reranked.map((score, at) => score - (plain[at] as number));
    console.log(`With the reranker: ${mean(reranked).toFixed(3)}, a gain of ${withError(gains)}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
