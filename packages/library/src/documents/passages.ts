import { createHash } from "node:crypto";
import type { Context } from "@weir/agent";
import { z } from "zod";
import { type CorpusVersion, sqlOf } from "./corpus.ts";

const RETRIEVED_PER_PASSAGE = 4;
const MAX_RETRIEVALS = 4;

const RowSchema = z.object({
  file: z.string(),
  page: z.number().nullable(),
  heading: z.string().nullable(),
  text: z.string(),
  score: z.number(),
});
export type Passage = z.infer<typeof RowSchema> & { readonly corpusVersion: CorpusVersion; readonly digest: string };
type Found = z.infer<typeof RowSchema>;

const DocumentsSchema = z.array(z.tuple([z.string(), z.string(), z.array(z.string())]));

export interface PassageLimits {
  readonly passages: number;
  readonly perDocument: number;
}

/**
 * A corpus's best passages, with no more than `perDocument` from any one. Where a few documents crowd the ranking, it
 * asks again without them. With `released`, only the documents that have one of those digests are searched.
 */
export async function retrieve(
  ctx: Context,
  question: string,
  corpusVersion: CorpusVersion,
  limits: PassageLimits,
  released?: readonly string[],
): Promise<Passage[]> {
  const count = limits.passages * RETRIEVED_PER_PASSAGE;
  const within = released && (await filesWith(ctx, corpusVersion, released));
  const found: Found[] = [];
  for (let round = 0; round < MAX_RETRIEVALS && found.length < limits.passages && within?.length !== 0; round++) {
    const seen = found.map(({ file }) => file);
    const conditions = [within && `file IN ${listOf(within)}`, seen.length > 0 && `file NOT IN ${listOf(seen)}`];
    const where = conditions.filter(Boolean).join(" AND ");
    const sql = `SELECT file, page, heading, text FROM ${sqlOf(corpusVersion).passages} ${where && `WHERE ${where}`}`;
    const { columns, rows } = await ctx.query({
      steps: [{ sql }, { retrieve: question, on: ["heading", "text"], count }],
    });
    for (const row of rows) {
      const passage = RowSchema.parse(Object.fromEntries(columns.map((column, at) => [column, row[at]])));
      if (found.filter(({ file }) => file === passage.file).length < limits.perDocument) found.push(passage);
    }
    if (rows.length < count) break;
  }
  const passages = await withDigests(ctx, corpusVersion, found.slice(0, limits.passages));
  return passages.filter(({ digest }) => released?.includes(digest) ?? true);
}

const listOf = (texts: readonly string[]): string =>
  `(${[...new Set(texts)].map((text) => `'${text.replaceAll("'", "''")}'`)})`;

async function filesWith(ctx: Context, corpusVersion: CorpusVersion, digests: readonly string[]): Promise<string[]> {
  const { passages, digest } = sqlOf(corpusVersion);
  const { rows } = await ctx.query({
    sql: `SELECT file FROM ${passages} GROUP BY file HAVING list_contains(string_split($digests, ','), ${digest})`,
    parameters: { digests: digests.join() },
    maxRows: digests.length,
  });
  return rows.map(([file]) => String(file));
}

/** A digest is read with the hashes of its document's passages, so one that changed in between is not cited under it. */
async function withDigests(ctx: Context, corpusVersion: CorpusVersion, found: readonly Found[]): Promise<Passage[]> {
  if (found.length === 0) return [];
  const { passages, digest } = sqlOf(corpusVersion);
  const hashes = found.map(hashOf);
  const { rows } = await ctx.query({
    sql: `SELECT file, ${digest}, list_intersect(list(sha256(coalesce(heading, '') || text)), string_split($hashes, ','))
          FROM ${passages} WHERE file IN ${listOf(found.map(({ file }) => file))} GROUP BY file`,
    parameters: { hashes: hashes.join() },
  });
  const documents = DocumentsSchema.parse(rows);
  return found.flatMap((passage) => {
    const own = documents.find(([file, , held]) => file === passage.file && held.includes(hashOf(passage)));
    return own ? { ...passage, corpusVersion, digest: own[1] } : [];
  });
}

const hashOf = ({ heading, text }: Found): string =>
  createHash("sha256")
    .update(`${heading ?? ""}${text}`)
    .digest("hex");

/** Interleaves the corpora's rankings, so that no one corpus fills the whole context. */
export function interleave(rankings: readonly (readonly Passage[])[], places: number): Passage[] {
  const ranks = Array.from({ length: places }, (_, rank) => rankings.flatMap((ranking) => ranking[rank] ?? []));
  return ranks.flatMap((passages) => passages.sort((a, b) => b.score - a.score)).slice(0, places);
}
