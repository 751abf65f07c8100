import { expect, it } from "vitest";
import { describeAnswer, showValue } from "./sentences.ts";

it.each([
  [3221.9, "EUR", "3,221.90 EUR"],
  [920, "GBP", "920 GBP"],
  [0.5, "USD", "0.50 USD"],
  [0.0042, "USD", "0.0042 USD"],
  [2.5, "kg", "2.5 kg"],
])("writes %d %s as %s", (value, unit, text) => expect(showValue(value, "", unit)).toBe(text));

it.each([
  [["Takings (GBP)"], [[80.5]], "80.50 GBP"],
  [["Town", "Takings (GBP)"], [["Hull", 80.5]], "town Hull, takings 80.50 GBP"],
  [["Visits (AVG)"], [[80.5]], "80.5"],
])("takes the currency of a calculated column from its heading: %j", (columns, rows, text) => {
  const step = { id: "r1", kind: "find", text: "" } as const;
  expect(describeAnswer({ step, status: "done", columns, rows })).toBe(`Here is what I found: ${text}.`);
});

it("lists the column that was asked for, and not the names beside it", () => {
  const rows = [
    ["Oslo", "Ines"],
    ["Bergen", "Olav"],
  ];
  const result = { columns: ["Town", "Name"], rows, query: { covers: "Town of owners" } };
  expect(describeAnswer(result as never)).toBe("Town of owners: Oslo (Ines) and Bergen (Olav).");
});
