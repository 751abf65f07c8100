import { type Json, WeirError } from "@weir/core";
import { querySqlite } from "../query-sqlite.ts";
import { sameRows } from "./same-rows.ts";

type Rows = readonly (readonly Json[])[];

/** `tied` is right too: it differs from the label only among rows that the label's own ORDER BY cannot tell apart. */
export type Agreement = "same" | "tied" | "different";

/** The last ORDER BY of a statement, where it is outside all brackets but those of a call, and its LIMIT. */
const ORDER = /\border\s+by\s+((?:[^()]|\([^()]*\))+?)(?:\s+(?:asc|desc))?(\s+limit\s+(\d+))?\s*;?\s*$/i;

/** Runs a label's SQL, and gives the test of an answer against it. Undefined where the SQL does not run. */
export async function labelledAnswer(path: string, sql: string): Promise<((rows: Rows) => Agreement) | undefined> {
  const expected = await rowsOf(path, sql);
  if (!expected) return undefined;
  const [, key, limit = "", count] = ORDER.exec(sql) ?? [];
  const unlimited = limit === "" ? sql : sql.slice(0, sql.lastIndexOf(limit));
  const keyed =
    key === undefined
      ? undefined
      : await rowsOf(
          path,
          unlimited.replace(/\sfrom\s/i, () => `, ${key} FROM `),
        );
  return (rows) => {
    if (sameRows(expected, rows, { ordered: /\border\s+by\b/i.test(sql) })) return "same";
    return keyed && sameButForTies(keyed, Number(count ?? keyed.length), rows) ? "tied" : "different";
  };
}

/** `keyed` is the label's answer without its limit, and with its sort key as a last column. */
function sameButForTies(keyed: Rows, count: number, rows: Rows): boolean {
  const keyAt = (index: number): Json | undefined => keyed[index]?.at(-1);
  const kept = keyed.filter((_, index) => index < count || keyAt(index) === keyAt(count - 1));
  // Each row is marked with the rank of its position, so that only rows of one rank may change places.
  const ranks = kept.map((_, index) => kept.findIndex((row) => row.at(-1) === keyAt(index)));
  const marked = (some: Rows): Rows => some.map((row, index) => [`rank ${ranks[index]}`, ...row]);
  return sameRows(marked(kept.map((row) => row.slice(0, -1))), marked(rows), { ordered: false });
}

/** Labelled SQL often puts texts in double quotes, which strict builds of SQLite refuse. */
async function rowsOf(path: string, sql: string): Promise<Rows | undefined> {
  const requoted = sql.replace(/'[^']*'|"([^"]*)"/g, (whole, text?: string) =>
    text === undefined ? whole : `'${text.replaceAll("'", "''")}'`,
  );
  const run = (text: string): Promise<Rows | undefined> =>
    querySqlite(path, text).catch((error: unknown) =>
      error instanceof WeirError && ["bad_query", "read_only"].includes(error.code) ? undefined : Promise.reject(error),
    );
  return (await run(sql)) ?? run(requoted);
}
