import { describe, expect, it } from "vitest";
import { outputsAsTable } from "./outputs-as-table.ts";
import { holds, idsReadBy, inputsOfCalls } from "./references.ts";

const table = (columns, rows, more = {}) => ({ step: {}, status: "done", columns, rows, ...more });
const results = new Map(
  Object.entries({
    one: table(["id", "home", "tags", "late"], [[7, { city: "Oslo" }, [{ code: "a" }, { code: "b" }], false]]),
    many: table(
      ["id", "a.b"],
      [
        [1, "x"],
        [2, "y"],
      ],
    ),
    none: table(["late"], []),
    cut: table(["id"], [[1]], { truncated: true }),
    broken: table([], [], { status: "failed" }),
  }),
);
const calls = (inputs, each?, ports = {}) =>
  inputsOfCalls({ id: "r", kind: "call", agent: "a", inputs, each }, ports, results);

describe("a reference", () => {
  it("gives a cell, or a part of one, at any depth", () => {
    expect(calls({ id: { $from: "one.id" }, to: { cities: [{ $from: "one.home.city" }] }, note: "$from" })).toEqual([
      { id: 7, to: { cities: ["Oslo"] }, note: "$from" },
    ]);
  });

  it("gives a whole column to an input that takes a list", () => {
    expect(calls({ ids: { $from: "many.id" } }, undefined, { ids: { type: "array" } })).toEqual([{ ids: [1, 2] }]);
  });

  it("follows the rows, or the items of a list, under each", () => {
    expect(calls({ v: { $from: "many.a.b" }, id: { $from: "one.id" } }, "many")).toEqual([
      { v: "x", id: 7 },
      { v: "y", id: 7 },
    ]);
    expect(calls({ code: { $from: "one.tags.code" } }, "one.tags")).toEqual([{ code: "a" }, { code: "b" }]);
  });

  it.each([
    ["many.id", /has 2 rows/],
    ["none.late", /has 0 rows/],
    ["one.nope", /names no column/],
    ["one.home.zip", /has no value/],
    ["cut.id", /Only the first rows/],
    ["broken.id", /which is failed/],
    ["other.id", /no result "other"/],
  ])("to %s is refused, never guessed", (reference, why) => {
    expect(() => calls({ id: { $from: reference } })).toThrow(why);
  });
});

it("a condition is a truth value, and does not hold where there is no row", () => {
  expect([holds("one.late", results), holds("none.late", results)]).toEqual([false, false]);
  expect(() => holds("one.id", results)).toThrow(/true or false/);
});

it("SQL reads the results that it names as tables", () => {
  const sql = "SELECT 'none', s.cut FROM one JOIN shop.many s ON true";
  expect(idsReadBy({ id: "r", kind: "query", request: { sql } }, results.keys())).toEqual(["one"]);
});

it("an API's response is one row, and several start with the inputs that differ", () => {
  const call = (id, days) => ({
    inputs: { id, lang: "en" },
    outputs: { body: { days, at: { x: 1 } }, days, eta: null },
  });
  expect(outputsAsTable([call(1, 3)])).toEqual({ columns: ["days", "at"], rows: [[3, { x: 1 }]] });
  expect(outputsAsTable([call(1, 3), call(2, 4)])).toEqual({
    columns: ["id", "days", "at"],
    rows: [
      [1, 3, { x: 1 }],
      [2, 4, { x: 1 }],
    ],
  });
});
