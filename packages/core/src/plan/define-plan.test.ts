import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { z } from "zod";
import { definePlan } from "./define-plan.ts";
import { planJsonSchema } from "./plan.ts";
import { printPlan } from "./print-plan.ts";

const search = {
  name: "search",
  inputs: { query: z.string() },
  outputs: { hits: z.array(z.string()), top: z.object({ score: z.number() }) },
};
const book = { name: "book", inputs: { hotel: z.string() }, outputs: { id: z.string() } };
const refund = { name: "refund", inputs: { id: z.string() }, outputs: {} };

it("builds a plan that prints as stable text", () => {
  const plan = definePlan<{ city: string }>(({ input, step, map, ask, first, transform }) => {
    const found = step("found", search, { query: transform(input.city) }, { retries: 2 });
    const sure = ask(
      "sure",
      { prompt: "Book them?" },
      { hits: found.hits },
      { when: { from: found.top.score, above: 3 } },
    );
    const booked = map("booked", book, "hotel", { hotel: found.hits }, (own) => ({
      concurrency: 2,
      when: { from: sure.answer, is: "yes" },
      compensate: { agent: refund, inputs: { id: own.id } },
    }));
    return { ids: first(booked.id, []) };
  });
  expect(printPlan(plan).split("\n")).toEqual([
    "found = search(query: transform(input.city)) retries 2",
    'sure = ask "Book them?" (hits: found.hits) when found.top.score above 3',
    'booked = book(hotel: found.hits) when sure.answer is "yes" for each hotel, 2 at a time undone by refund(id: booked.id)',
    "return ids: booked.id or []",
  ]);
});

it("refuses a wire inside a text, and two steps of one name", () => {
  expect(() =>
    definePlan<{ city: string }>(({ input, step }) => step("a", search, { query: `in ${input.city}` })),
  ).toThrow(/whole of an input/);
  const twice = () =>
    definePlan(({ step }) => ({ a: step("a", book, { hotel: "x" }).id, b: step("a", book, { hotel: "y" }).id }));
  expect(twice).toThrow(/Two steps are named "a"/);
});

it("publishes the schema that plans are checked by (weir plans schema > schemas/plan.schema.json)", () => {
  const published = readFileSync(new URL("../../../../schemas/plan.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(published)).toEqual(planJsonSchema());
});
