import fc from "fast-check";
import { expect, it } from "vitest";
import { chunkText, MAX_CHUNK_CHARACTERS } from "./chunk-text.ts";

it("cuts any text into short, whole passages and loses only white space", () => {
  const texts = fc.string({
    unit: fc.constantFrom("word", "x".repeat(333), "😀".repeat(167), " ", ". ", "\n", "\n\n"),
    size: "medium",
  });
  const property = fc.property(texts, (text) => {
    const chunks = chunkText(text);
    expect(
      chunks.filter((chunk) => chunk === "" || chunk.length > MAX_CHUNK_CHARACTERS || /\p{Cs}/u.test(chunk)),
    ).toEqual([]);
    expect(chunks.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(property, { seed: 6 });
});
