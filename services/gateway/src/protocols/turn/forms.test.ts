import { expect, test } from "vitest";
import { formAsText } from "./forms.ts";

const asking = (properties) => formAsText({ prompt: "Which?", schema: { type: "object", properties } } as never);

test("a form asks for JSON only where plain text cannot fill it", () => {
  expect(asking({ city: { type: "string" } })).toBe("Which?");
  expect(asking({ size: { enum: ["S", "M"] } })).toBe("Which? (S, M)");
  expect(asking({ city: { type: "string" }, size: { type: "integer" } })).toContain("Answer in JSON");
  expect(asking({ cities: { type: "array" } })).toContain("Answer in JSON");
});
