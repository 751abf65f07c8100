import type { CatalogTable } from "@weir/core";
import type { Embedder } from "@weir/models";
import { terms, WordIndex } from "@weir/search";
import { rowWriter } from "../model/prompt-rows.ts";
import { columnsOf } from "../plan/columns.ts";
import { addressOf, inputOf, type Plan, type PlanOf, type Row } from "../plan/plan.ts";

/** Up to this many rows are all compared by meaning. Of more, those that the words rank first. */
const MAX_EMBEDDED_ROWS = 200;
/** The usual constant of reciprocal rank fusion (Cormack, Clarke and Büttcher, 2009). */
const FUSION_OFFSET = 60;
const RERANKED_PER_RESULT = 3;

interface Candidate {
  readonly index: number;
  readonly score: number;
}

const best = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.toSorted((a, b) => b.score - a.score || a.index - b.index);

/** Ranks rows by words and by meaning, fuses the two, and reranks the best by their closest sentence. */
export async function retrieve(
  plan: PlanOf<"retrieve">,
  rows: readonly Row[],
  embedder: Embedder | undefined,
): Promise<Row[]> {
  const input = inputOf(plan);
  rowWriter(input, plan.reads); // A sensitive column is no more embedded than prompted.
  const positions = plan.reads.map((name) => columnsOf(input).findIndex((column) => column.name === name));
  const texts = rows.map((row) => positions.map((position) => row[position] ?? "").join(". "));
  const words = new WordIndex<number>();
  for (const [index, text] of texts.entries()) words.put(index, terms(text));
  const scores = words.score(terms(plan.query));
  const byWords = best(texts.map((_, index) => ({ index, score: scores.get(index) ?? 0 })));

  const rankings = [byWords.filter(({ score }) => score > 0)];
  if (embedder) {
    const pool = byWords.slice(0, Math.max(MAX_EMBEDDED_ROWS, plan.count));
    const similarities = await similarTo(
      plan.query,
      pool.map(({ index }) => texts[index] as string),
      embedder,
    );
    rankings.push(best(pool.map(({ index }, at) => ({ index, score: similarities[at] as number }))));
  }
  const fused = new Map<number, number>();
  for (const [rank, { index }] of rankings.flatMap((ranking) => [...ranking.entries()])) {
    fused.set(index, (fused.get(index) ?? 0) + FUSION_OFFSET / (FUSION_OFFSET + rank) / rankings.length);
  }

  const reranked: Candidate[] = [];
  for (const { index, score } of best([...fused].map(([index, score]) => ({ index, score }))).slice(
    0,
    plan.count * RERANKED_PER_RESULT,
  )) {
    reranked.push({
      index,
      score: (score + (await closestSentence(plan.query, texts[index] as string, words, embedder))) / 2,
    });
  }
  return best(reranked)
    .slice(0, plan.count)
    .map(({ index, score }) => [
      ...(rows[index] as Row),
      Number(score.toFixed(4)),
      cite(input, rows[index] as Row, index),
    ]);
}

/** The cosine between a query and each text. */
export async function similarTo(query: string, texts: readonly string[], embedder: Embedder): Promise<number[]> {
  const unique = [...new Set(texts)];
  const [wanted = [], ...vectors] = await embedder.embed([query, ...unique]);
  const similarities = vectors.map((vector) =>
    vector.reduce((sum, part, at) => sum + part * (wanted[at] as number), 0),
  );
  return texts.map((text) => similarities[unique.indexOf(text)] as number);
}

/** From 0 to 1: the share of the query's rare words that one sentence has, and how near that sentence is in meaning. */
async function closestSentence(
  query: string,
  text: string,
  words: WordIndex<number>,
  embedder: Embedder | undefined,
): Promise<number> {
  const weightOf = (some: readonly string[]): number => some.reduce((sum, term) => sum + words.rarity(term), 0);
  const wanted = [...new Set(terms(query))];
  const sentences = text.split(/(?<=[.!?])\s+|\n+/);
  const shares = sentences.map(
    (sentence) => weightOf(wanted.filter((term) => terms(sentence).includes(term))) / (weightOf(wanted) || 1),
  );
  const share = Math.max(...shares);
  if (!embedder) return share;
  const [similarity = 0] = await similarTo(
    query,
    [share > 0 ? (sentences[shares.indexOf(share)] as string) : text],
    embedder,
  );
  return (share + Math.max(0, similarity)) / 2;
}

function addressColumns({ kind, primaryKey }: CatalogTable): readonly string[] {
  if (kind === "chunks") return ["file", "page", "heading"];
  return primaryKey.length > 0 ? primaryKey : ["id"];
}

/** Where a row stands: a passage's file, page and heading, or a row's key. */
function cite(input: Plan, row: Row, index: number): string {
  const columns = columnsOf(input);
  const parts = columns.flatMap(({ origin, sensitive }, at) => {
    const address = origin && addressColumns(origin.table);
    return origin && !sensitive && row[at] !== null && address?.includes(origin.column.name)
      ? [`${origin.column.name} ${row[at]}`]
      : [];
  });
  const origin = columns.find((column) => column.origin)?.origin;
  return [origin && addressOf(origin), parts.join(", ") || `row ${index + 1}`].filter(Boolean).join(" ");
}
