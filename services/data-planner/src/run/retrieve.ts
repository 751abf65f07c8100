import type { CatalogTable } from "@weir/messages";
import type { Embedder } from "@weir/models";
import { dot, searchTexts } from "@weir/search";
import { type RankedRow, searchDocuments } from "../documents/search-documents.ts";
import { rowWriter } from "../model/prompt-rows.ts";
import { pushIntoSources } from "../physical/push-into-sources.ts";
import { columnsOf, namesOf } from "../plan/columns.ts";
import { addressOf, inputOf, type Plan, type PlanOf, type Row } from "../plan/plan.ts";
import type { QueryContext } from "../query-context.ts";

const RERANKED_ROWS = 20;

/** The rows of a step's input that best answer its query. `read` runs a physical plan. */
export async function retrieve(
  plan: PlanOf<"retrieve">,
  read: (physical: Plan) => Promise<readonly Row[]>,
  queryContext: QueryContext,
): Promise<Row[]> {
  const input = inputOf(plan);
  rowWriter(input, plan.reads); // A sensitive column is no more embedded than prompted.
  const rows = (logical: Plan): Promise<readonly Row[]> => read(pushIntoSources(logical));
  const { reranker } = queryContext.dependencies;
  const count = reranker ? Math.max(plan.count, RERANKED_ROWS) : plan.count;
  const found =
    (await searchDocuments(plan, count, { queryContext, rows })) ??
    (await searchRows(plan, count, await read(input), queryContext));
  const scores = await reranker?.(
    plan.query,
    found.map(({ row }) => row).map(textReader(plan)),
    queryContext.ctx.signal,
  );
  const ranked = found
    .map((one, at) => (scores ? { ...one, score: (one.score + (scores[at] ?? 0)) / 2 } : one))
    .sort((a, b) => b.score - a.score)
    .slice(0, plan.count);
  return ranked.map(({ row, score, number }) => [...row, Number(score.toFixed(4)), cite(input, row, number)]);
}

async function searchRows(
  plan: PlanOf<"retrieve">,
  count: number,
  rows: readonly Row[],
  { dependencies, ctx }: QueryContext,
): Promise<RankedRow[]> {
  const texts = rows.map(textReader(plan));
  const hits = await searchTexts(plan.query, texts, {
    count,
    embedder: await dependencies.embedder(),
    signal: ctx.signal,
    tenant: ctx.session.tenant,
  });
  return hits.map(({ position, score }) => ({ row: rows[position] as Row, score, number: position + 1 }));
}

function textReader(plan: PlanOf<"retrieve">): (row: Row) => string {
  const positions = plan.reads.map((name) => namesOf(inputOf(plan)).indexOf(name));
  return (row) => positions.map((position) => row[position] ?? "").join(". ");
}

/** The cosine between a query and each text. */
export async function similarTo(query: string, texts: readonly string[], embedder: Embedder): Promise<number[]> {
  const unique = [...new Set(texts)];
  const [wanted, ...vectors] = await embedder.embed([query, ...unique]);
  const similarities = vectors.map((vector) => dot(vector, wanted as Float32Array));
  return texts.map((text) => similarities[unique.indexOf(text)] as number);
}

function addressColumns({ kind, primaryKey }: CatalogTable): readonly string[] {
  if (kind === "chunks") return ["file", "page", "heading"];
  return primaryKey.length > 0 ? primaryKey : ["id"];
}

/** The citation for a row: a passage's file, page and heading, or a table row's key. */
function cite(input: Plan, row: Row, number: number): string {
  const columns = columnsOf(input);
  const parts = columns.flatMap(({ origin, sensitive }, at) => {
    const address = origin && addressColumns(origin.table);
    return origin && !sensitive && row[at] !== null && address?.includes(origin.column.name)
      ? [`${origin.column.name} ${row[at]}`]
      : [];
  });
  const origin = columns.find((column) => column.origin)?.origin;
  return [origin && addressOf(origin), parts.join(", ") || `row ${number}`].filter(Boolean).join(" ");
}
