import { expect, it } from "vitest";
import { misspeltVariables } from "./misspelt-variables.ts";

it("two letters that changed places are a slip, and another short name is not", () => {
  const found = misspeltVariables(["WEIR_HSOT", "WEIR_KEY", "WEIR_COPY"], ["WEIR_HOST", "WEIR_URL"]);
  expect(found).toEqual([["WEIR_HSOT", "WEIR_HOST"]]);
});
