import { toCsv } from "@weir/core";
import { expect, it } from "vitest";
import { caveats } from "./query-text.ts";

it("keeps a formula as text in a spreadsheet, and a negative number as a number", () => {
  const rows = [["=1+1"], [" @SUM(A1)"], ["-2+3"], ["\t=A1"], ["a;=B1"], [-4], ["-4.5"]];
  expect(toCsv({ columns: ["+x"], rows }).split("\n")).toEqual([
    "'+x",
    "'=1+1",
    "' @SUM(A1)",
    "'-2+3",
    `"'\t=A1"`,
    '"a;=B1"',
    "-4",
    "-4.5",
  ]);
});

it("quotes what needs it, and tells null from an empty text", () => {
  expect(toCsv({ columns: ["a", "b", "c", "d"], rows: [['say "hi",\nAda', null, "", [1, 2]]] })).toBe(
    'a,b,c,d\n"say ""hi"",\nAda",,"","[1,2]"',
  );
});

it("shows unanswered rows, a model's values and a cut", () => {
  const models = [
    { operator: "classify", model: "small", columns: ["kind"], rows: 9, calls: 1, cached: 0, unanswered: 2 },
  ];
  expect(caveats({ truncated: true, rows: [[1]], provenance: { notes: [], resolved: [], models } })).toEqual([
    "classify by small: 9 rows, 1 calls, 0 from the cache. No usable answer for 2 of them. It wrote kind.",
    "Only the first 1 rows are shown. Raise --max-rows for more.",
  ]);
});
