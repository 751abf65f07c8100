import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { terms } from "../words.ts";
import { splitClauses } from "./split-clauses.ts";
import { tokenize } from "./tokenize.ts";

describe("tokenize", () => {
  it.each([
    ["160k", "number", "160000"],
    ["1.25 million", "number", "1250000"],
    ["1,200.50", "number", "1200.50"],
    ["-3", "number", "-3"],
    ["twelve", "number", "12"],
    ["9007199254740993123", "number", "9007199254740993123"],
    ["12.5 %", "percent", "12.5"],
    ["#0042", "id", "0042"],
    ["3rd", "ordinal", "3"],
    ["second", "ordinal", "2"],
    ["'Don't go, Bo'", "quote", "Don't go, Bo"],
    ["TRK-123456", "code", undefined],
    ["123e4567-e89b-12d3-a456-426614174000", "code", undefined],
    ["ada.ng+x@example.co.uk", "email", undefined],
    ["2026-03-01", "date", undefined],
    ["7:30 pm", "time", undefined],
    ["O'Brien", "word", undefined],
    ["C++", "word", undefined],
    [">=", "symbol", undefined],
  ])("reads %s as one %s", (text, kind, value) => {
    expect(tokenize(`so ${text}.`).map((token) => [token.text, token.kind, token.value])[1]).toEqual([
      text,
      kind,
      value,
    ]);
  });

  it.each([
    ["What's Zoë's plan? I won't, dont", "what is zoe 's plan ? i will not , do not"],
    ["full-time order_date 10-20 30-day $5", "full time order date 10 - 20 30 day $ 5"],
  ])("spells out %s", (text, words) => {
    expect(tokenize(text).map(({ word }) => word)).toEqual(words.split(" "));
  });

  it("loses nothing but spaces and joining marks, and keeps true offsets", () => {
    const piece = fc.constantFrom(..."a Zoë 's n't ' \" 1 , . k - _ # % @ 订 😀 can".split(" "), " ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
        const text = pieces.join("");
        const tokens = tokenize(text);
        for (const token of tokens) expect(text.slice(token.start, token.end)).toBe(token.text);
        const bare = (some) => some.replace(/[\s_-]/g, "");
        expect(bare(tokens.map((token) => token.text).join(""))).toBe(bare(text));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("splitClauses", () => {
  const texts = (request, options) => splitClauses(request, options).map(({ text }) => text);

  it("splits at sentences and at conjunctions between clauses", () => {
    expect(texts("Book a flight and find a cheap hotel. Then check the weather, and print it")).toEqual([
      "Book a flight",
      "find a cheap hotel.",
      "Then check the weather",
      "print it",
    ]);
  });

  it.each(["Buy salt and pepper", "Convert 3.5 miles, e.g. to metres", "???", 'Say "come home and eat dinner"'])(
    "leaves %s whole",
    (request) => expect(texts(request)).toEqual([request]),
  );

  it("keeps every term within the limit", () => {
    const piece = fc.constantFrom("order ", "Weather ", "and ", "then ", ". ", "\n", "hotel ", "the ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 80, size: "max" }), (pieces) => {
        const parts = texts(pieces.join(""), { limit: 3 });
        expect(parts.length).toBeLessThanOrEqual(3);
        expect(parts.flatMap(terms)).toEqual(terms(pieces.join("")));
      }),
      { seed: 1 },
    );
  });
});
