import { expect, it } from "vitest";
import { assertSortable } from "./times.ts";

const holding = (value: string) => ({ name: "note", type: "text", profile: { values: [{ value }] } });

it.each(["3/4/2026", "March 2026", "4 Sept 2026", "Dec. 4, 2026"])("refuses to sort dates such as %s", (value) => {
  expect(() => assertSortable(holding(value))).toThrow(/not ISO dates/);
});

it.each(["2026-03-04", "Marathon 2026", "Junior 12"])("sorts text such as %s", (value) => {
  expect(() => assertSortable(holding(value))).not.toThrow();
});
