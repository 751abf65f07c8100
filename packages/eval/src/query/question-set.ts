import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse, WeirError } from "@weir/core";
import { SourceNameSchema } from "@weir/messages";
import { z } from "zod";
import { seededRandom } from "../seeded-random.ts";

const TurnSchema = z.object({ question: z.string().regex(/\S/), sql: z.string().regex(/\S/) });
const ConversationSchema = z.object({ db: SourceNameSchema, turns: z.array(TurnSchema).min(1) });
const QuestionSchema = TurnSchema.extend({ db: SourceNameSchema }).transform(({ db, ...turn }) => ({
  db,
  turns: [turn],
}));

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
export async function readQuestionSet(
  dir: string,
  readLines: (path: string) => Promise<unknown[]>,
  databases?: string,
): Promise<QueryCase[]> {
  const file = join(dir, "dev.jsonl");
  const rows = await readLines(file);
  if (rows.length === 0)
    throw new WeirError("bad_file", `${file} is empty. Give each line a db, a question and its sql.`);
  const paths = new Map<string, string>();
  return rows.map((row, index) => {
    const where = `${file}: row ${index + 1}`;
    const schema = typeof row === "object" && row !== null && "turns" in row ? ConversationSchema : QuestionSchema;
    const labelled = parse(schema, row, { what: where, code: "bad_file" });
    const folders = databases === undefined ? [join(dir, "db"), dir] : [databases];
    const places = folders.map((folder) => resolve(folder, `${labelled.db}.sqlite`));
    const path = paths.get(labelled.db) ?? places.find((place) => existsSync(place));
    if (path === undefined)
      throw new WeirError(
        "bad_file",
        `${where} names the database "${labelled.db}". Put it at ${places.join(" or ")}, or give --databases.`,
      );
    paths.set(labelled.db, path);
    return { ...labelled, path };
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
  const drawn = held
    .map((each) => ({
      each,
      rank: seededRandom(seed, `${each.db}:${each.turns.map(({ question }) => question).join()}`),
    }))
    .sort((a, b) => a.rank - b.rank);
  const sample = new Set(drawn.slice(0, limit).map(({ each }) => each));
  return held.filter((each) => sample.has(each));
}
