import type { Context } from "@weir/agent";
import { z } from "zod";
import { type Edition, sqlOf } from "./corpus.ts";

const RETRIEVED_PER_PLACE = 4;
const MAX_RETRIEVALS = 4;

const RowSchema = z.object({
  file: z.string(),
  page: z.number().nullable(),
  heading: z.string().nullable(),
  text: z.string(),
  digest: z.string(),
  score: z.number(),
});
export type Passage = z.infer<typeof RowSchema> & { readonly edition: Edition };

export interface Room {
  readonly passages: number;
  readonly perDocument: number;
}

/**
 * A corpus's best passages, with no more than `perDocument` from any one. Where a few documents crowd the ranking, it
 * asks again without them. With `released`, only those documents are read, by the query that works out their digests.
 */
export async function retrieve(
  ctx: Context,
  question: string,
  edition: Edition,
  room: Room,
  released?: readonly string[],
): Promise<Passage[]> {
  const { passages, digests } = sqlOf(edition);
  const count = room.passages * RETRIEVED_PER_PLACE;
  const sql = `SELECT p.file, p.page, p.heading, p.text, d.digest FROM ${passages} p JOIN (${digests}) d ON d.file = p.file
    WHERE NOT contains($seen, d.digest) ${released ? "AND contains($released, d.digest)" : ""} ORDER BY p.file, p.position`;
  const found: Passage[] = [];
  for (let round = 0; round < MAX_RETRIEVALS && found.length < room.passages; round++) {
    const { columns, rows } = await ctx.query({
      steps: [{ sql }, { retrieve: question, on: ["heading", "text"], count }],
      parameters: { seen: found.map(({ digest }) => digest).join(), ...(released && { released: released.join() }) },
    });
    for (const row of rows) {
      const passage = RowSchema.parse(Object.fromEntries(columns.map((column, at) => [column, row[at]])));
      if (found.filter(({ file }) => file === passage.file).length < room.perDocument)
        found.push({ ...passage, edition });
    }
    if (rows.length < count) break;
  }
  return found.slice(0, room.passages);
}

/** Each corpus's best in turn, then each one's second best, so that none takes the room while another has more to give. */
export function share(rankings: readonly (readonly Passage[])[], places: number): Passage[] {
  const ranks = Array.from({ length: places }, (_, rank) => rankings.flatMap((ranking) => ranking[rank] ?? []));
  return ranks.flatMap((passages) => passages.sort((a, b) => b.score - a.score)).slice(0, places);
}
