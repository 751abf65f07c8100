import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isJsonObject, WeirError } from "@weir/core";
import { SourceNameSchema } from "@weir/messages";
import { z } from "zod";
import { badRow, readRows } from "../read-rows.ts";
import { inSeededOrder, seededRandom } from "../seeded-random.ts";

const TurnSchema = z.object({ question: z.string().regex(/\S/), sql: z.string().regex(/\S/) });
const ConversationSchema = z.object({ db: SourceNameSchema, turns: z.array(TurnSchema).min(1) });
/** A row with no `turns` is a single question. */
const RowSchema = z.preprocess(
  (row) => (isJsonObject(row) && !row.turns ? { db: row.db, turns: [row] } : row),
  ConversationSchema,
);

/** A conversation about one database. A single question is a conversation of one turn. */
export interface QueryCase extends z.infer<typeof ConversationSchema> {
  /** Its SQLite file. */
  readonly path: string;
}

export interface Split {
  readonly seed: string;
  /** The share of databases to measure on. */
  readonly heldOut: number;
  /** The most questions or conversations to measure on. */
  readonly limit?: number;
}

/** Reads `dev.jsonl`, whose rows name a database at `NAME.sqlite`: in `databases`, or else in `db/` or beside it. */
export async function readQuestionSet(dir: string, databases?: string): Promise<QueryCase[]> {
  const file = join(dir, "dev.jsonl");
  const folders = databases === undefined ? [join(dir, "db"), dir] : [databases];
  return (await readRows(file, RowSchema)).map(({ db, turns }, at) => {
    const places = folders.map((folder) => resolve(folder, `${db}.sqlite`));
    const path = places.find((place) => existsSync(place));
    if (path !== undefined) return { db, turns, path };
    throw badRow(file, at, `names the database "${db}". Put it at ${places.join(" or ")}, or give --databases.`);
  });
}

/**
 * The questions to measure on, in the set's own order. Databases are held out whole, and a set about one database is
 * not split. A smaller sample is part of a larger one with the same seed.
 */
export function heldOutSample(cases: readonly QueryCase[], { seed, heldOut, limit }: Split): QueryCase[] {
  if (!(heldOut > 0 && heldOut <= 1)) throw new WeirError("usage", "Give --held-out a share above 0 and at most 1.");
  const single = new Set(cases.map(({ db }) => db)).size === 1;
  const held = cases.filter(({ db }) => single || seededRandom(seed, db) < heldOut);
  if (held.length === 0)
    throw new WeirError("usage", "That share holds out no database. Raise --held-out, or change --seed.");
  const keyed = held.map((each) => ({ each, key: `${each.db}:${each.turns.map(({ question }) => question).join()}` }));
  const sample = new Set(
    inSeededOrder(keyed, seed)
      .slice(0, limit)
      .map(({ each }) => each),
  );
  return held.filter((each) => sample.has(each));
}
