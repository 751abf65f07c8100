import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { sharedData } from "../support/shared-data.ts";
import { library } from "./library.ts";

const stores = new Stores();
let weir: Weir;
const ask = (question, source = "library") => weir.query({ question, sources: [source] });

beforeAll(async () => {
  weir = await stores.weir();
  await weir.sources.add({
    name: "library",
    url: library(stores.folder),
    terms: [
      { term: "doorstop", synonyms: ["hefty"], table: "book", sql: "pages > 300" },
      { term: "page price", table: "book", sql: "price / pages" },
    ],
    examples: [{ question: "What do our bargains add up to?", query: "SELECT sum(price) FROM book WHERE price < 9" }],
  });
});
afterAll(() => stores.close());

describe("with no chat model", () => {
  it.each([
    ["How many authors are from Brazil?", [[2]]],
    ["how many authors are from brazil", [[2]]],
    ["How many authors are not from Brazil?", [[3]]],
    ["How many authors are from Ireland or France?", [[2]]],
    ["How many different genres are there?", [[3]]],
    ["How many books did Sean O'Neil write?", [[1]]],
    ["How many books by Émile Roy are there?", [[1]]],
    ["How many books were published in 2020?", [[2]]],
    ["How many books were published after 2020?", [[1]]],
    ["How many active members are there?", [[2]]],
    ["How many authors have a Travel book?", [[2]]],
    ["What are the lowest and highest price of Travel books?", [[20, 40]]],
    [
      "List the titles of books with more than 300 pages, in descending order of price.",
      [
        ["The Long Road", 40],
        ["Rivers", 25],
      ],
    ],
    ["Show the titles of books whose price is between 8 and 10, sorted by title.", [["Anonymous"], ["Salt"]]],
    ["What are the titles of books whose title contains '100%'?", [["100% Wool"]]],
    ["Which author has the most books?", [[1, "Ana Lima", 3]]],
    ["Who is the youngest author?", [[2, "Sean O'Neil", 34]]],
    ["Which genres have at least 3 books?", [["Travel", 3]]],
    [
      "For each genre, how many books are there?",
      [
        ["Crime", 1],
        ["Poetry", 2],
        ["Travel", 3],
      ],
    ],
    [
      "Which authors have no books?",
      [
        [4, "Rui Costa", "Brazil", 48],
        [5, "Kim Hale", "USA", 52],
      ],
    ],
    ["What are the names of authors older than average?", [["Ana Lima"], ["Kim Hale"]]],
    ["What is the title of book 3?", [["The Long Road"]]],
    ["What is the price of book #2?", [[25]]],
    ["What is the title of book 99?", []],
    ["How many books does author 1 have?", [[3]]],
    ["What share of the authors are from Brazil?", [[40]]],
    [
      "What is the most expensive book of each genre?",
      [
        ["Crime", 4, "100% Wool", 5],
        ["Poetry", 1, "Salt", 10],
        ["Travel", 3, "The Long Road", 40],
      ],
    ],
    ["Which authors have no books and a country of Brazil?", [[4, "Rui Costa", "Brazil", 48]]],
    ["How many hefty books are there?", [[2]]],
    ["What do our bargains add up to", [[13]]],
  ])("answers: %s", async (question, rows) => {
    expect((await ask(question)).rows).toEqual(rows);
  });

  it.each([
    ["How many retired authors are from Brazil?", '"retired"'],
    ["How many authors left Brazil?", '"left"'],
    ["How many authors are from Atlantis?", '"Atlantis"'],
    ["What are the titles of books 3?", "WEIR_MODEL"],
    ["Delete all authors from Brazil", '"Delete"'],
    ["What is the average page price of books?", "WEIR_MODEL"],
    ["What will the weather be tomorrow?", "WEIR_MODEL"],
  ])("declines, and says why: %s", async (question, why) => {
    await expect(ask(question)).rejects.toMatchObject({ code: "cannot_answer", message: expect.stringContaining(why) });
  });

  it("asks which is meant where two columns hold the value", async () => {
    const message = expect.stringMatching(/home city Bergen.*work city Bergen/);
    await expect(ask("Which members are in Bergen?")).rejects.toMatchObject({ code: "ambiguous_question", message });
  });

  it("does not ask where both readings give the same rows", async () => {
    expect((await ask("How many members are in Bergen?")).rows).toEqual([[1]]);
  });

  it("offers values that exist for one that no row holds", async () => {
    await expect(ask('How many books have the genre "Horror"?')).rejects.toMatchObject({
      code: "cannot_answer",
      details: {
        unplaced: ['"Horror"'],
        suggestions: expect.arrayContaining(["How many books have the genre Travel?"]),
      },
    });
  });

  it("reads a misspelt value as the one that rows hold, binds it, and says so", async () => {
    const { rows, provenance } = await ask("How many authors are from Irland?");
    expect(rows).toEqual([[1]]);
    expect(provenance.notes.join()).toContain('read as "Ireland"');
    expect(provenance.queries.at(-1)).toMatchObject({
      parameters: ["Ireland"],
      query: expect.not.stringContaining("Ireland"),
    });
  });

  it("answers or declines any run of its own words, and never writes a query that fails", async () => {
    const words =
      `how many|which|list|the|authors|books|members|loans|name|title|price|age|genre|of|with|not|no|and|or|both|each|most|
      highest|average|total|more than|3|2020|in|Brazil|Travel|"x'y"|sorted by|descending|different|oldest|top 2|,|?|'s`.split(
        /\|\s*/,
      );
    const phrase = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 5 });
    const questions = fc.tuple(
      fc.constantFrom("how many", "list the", "which"),
      fc.constantFrom("authors", "books", "genre"),
      phrase,
    );
    let answered = 0;
    const property = fc.asyncProperty(questions, async (parts) => {
      const outcome = await ask(parts.flat().join(" ")).then(
        () => "answered",
        ({ code }) => code,
      );
      expect(["answered", "cannot_answer", "ambiguous_question"]).toContain(outcome);
      if (outcome === "answered") answered++;
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
    expect(answered).toBeGreaterThan(5);
  });
});

const chinook = sharedData("nl2sql/chinook/chinook.sqlite");

it.skipIf(!chinook)("answers on Chinook, looking up values that the catalog's sample lacks", async () => {
  await weir.sources.add({ name: "music", url: chinook });
  expect((await ask("How many customers are from Brazil?", "music")).rows).toEqual([[5]]);
  expect((await ask("What is the composer of the track Princess of the Dawn?", "music")).rows).toEqual([
    ["Deaffy & R.A. Smith-Diesel"],
  ]);
});
