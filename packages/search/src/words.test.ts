import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { highest } from "./vector-math.ts";
import { WordIndex } from "./word-index.ts";
import { splitWords, terms } from "./words.ts";

describe("splitWords", () => {
  it.each([
    ["getHTTPServerURLs", ["get", "http", "server", "urls"]],
    ["order_id2", ["order", "id", "2"]],
    ["Café ＭＥＮＵ", ["cafe", "menu"]],
    ["Cafe\u0301", ["cafe"]],
    ["заказы клиентов", ["заказы", "клиентов"]],
    ["订单id", ["订", "单", "id"]],
  ])("splits %s", (text, words) => expect(splitWords(text)).toEqual(words));

  it("gives the forms of a word one term, and stop words none", () => {
    expect(terms("Which of the cities")).toEqual(terms("City"));
  });
});

describe("WordIndex", () => {
  it("scores a rare term above a common one", () => {
    const index = new WordIndex();
    for (const [id, term] of Object.entries({ a: "rare", b: "common", c: "common" })) index.put(id, [term]);
    const scores = index.score(["rare", "common"]);
    expect(scores.get("a")).toBeGreaterThan(scores.get("b"));
  });

  it("scores after any writes as a fresh index of what is left does", () => {
    const write = fc.tuple(fc.constantFrom("a", "b", "c"), fc.option(fc.array(fc.constantFrom("x", "y", "z"))));
    fc.assert(
      fc.property(fc.array(write), (writes) => {
        const [changed, fresh] = [new WordIndex(), new WordIndex()];
        for (const [id, held] of writes) held ? changed.put(id, held) : changed.delete(id);
        for (const [id, held] of new Map(writes)) if (held) fresh.put(id, held);
        expect(changed.score(["x", "y"])).toEqual(fresh.score(["x", "y"]));
      }),
      { seed: 1 },
    );
  });
});

it("highest agrees with a full sort", () => {
  const score = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(Number.NEGATIVE_INFINITY));
  fc.assert(
    fc.property(fc.array(score, { size: "medium" }), fc.integer({ min: 1, max: 9 }), (scores, limit) => {
      const sorted = [...scores.keys()].filter((at) => scores[at] > -9).sort((a, b) => scores[b] - scores[a]);
      expect(highest(Float64Array.from(scores), limit)).toEqual(sorted.slice(0, limit));
    }),
    { seed: 1 },
  );
});
