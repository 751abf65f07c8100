import fc from "fast-check";
import { expect, it } from "vitest";
import { inlineTable } from "./inline-table.ts";
import { openDuckDb } from "./open-duckdb.ts";

const columns = [
  { name: "a", type: "text" },
  { name: 'b"', type: "integer" },
  { name: "c", type: "boolean" },
] as const;

it("gives the rows and the types of a load, whatever the texts hold", async () => {
  const db = await openDuckDb();
  const awkward = fc.constantFrom(
    "",
    "'",
    "\\'",
    "$1",
    "?",
    "a;--",
    "/*",
    "\n",
    "007",
    "a\u00a0b",
    "\u2003'\u3000",
    "😀",
  );
  const text = fc.oneof(awkward, fc.string({ unit: "grapheme" }));
  const row = fc.tuple(fc.option(text), fc.option(fc.maxSafeInteger()), fc.option(fc.boolean()));
  const agrees = fc.asyncProperty(fc.array(row, { maxLength: 12 }), async (rows) => {
    await db.load({ name: "loaded", columns, rows });
    const inlined = await db.query(`SELECT * FROM ${inlineTable({ columns, rows })} WHERE $1`, [true]);
    expect(inlined).toEqual(await db.query("SELECT * FROM loaded"));
  });
  await fc.assert(agrees, { seed: 1, numRuns: 25, examples: [[[]], [[[null, null, null]]]] }).finally(() => db.close());
});

it("leaves values that need a conversion, and large tables, to a load", () => {
  for (const row of [
    [7, 1, true],
    ["a\0", 1, true],
    ["a", 1.5, true],
    ["a", "1", true],
    ["a", 1, 0],
  ])
    expect(inlineTable({ columns, rows: [row] })).toBeUndefined();
  expect(inlineTable({ columns, rows: Array(200).fill(["a", 1, true]) })).toBeUndefined();
  expect(inlineTable({ columns: [{ name: "day", type: "date" }], rows: [] })).toBeUndefined();
});
