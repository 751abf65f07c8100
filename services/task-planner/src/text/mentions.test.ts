import { expect, it } from "vitest";
import { findMentions } from "./mentions.ts";

it("finds each kind of value, and leaves out the words that say what to do", () => {
  const request = `Send "Don't go, Bo" in Polish to ada@example.com, Bank of America and the night shift on March 3rd at 7:30 pm, with 1,200.50 for order AB-12`;
  const found = findMentions(request, (word) => ["send", "order"].includes(word));
  expect(found.map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    "quote: Don't go, Bo",
    "language: Polish",
    "email: ada@example.com",
    "name: Bank of America",
    "phrase: night shift",
    "date: March 3rd",
    "time: 7:30 pm",
    "number: 1,200.50",
    "code: AB-12",
  ]);
});
