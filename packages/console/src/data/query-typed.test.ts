import { WeirError } from "@weir/core";
import { expect, it } from "vitest";
import { queryTyped } from "./query-typed.ts";

async function query(form) {
  if (form.sql !== undefined && !form.sql.endsWith("from ships")) throw new WeirError("not_found", "No such table.");
  return Object.keys(form)[0];
}

it.each([
  ["select name from ships", "sql"],
  ["Select the ships from Oslo", "question"],
  ["Select ships from Lima, please.", "question"],
  ["How many ships are from Oslo?", "question"],
])("takes %s for %s", async (text, form) => {
  expect(await queryTyped(text, query)).toBe(form);
});

it("reports the fault of what can only be SQL", async () => {
  await expect(queryTyped("SELECT count(*) FROM boats", query)).rejects.toThrow("No such table.");
});
