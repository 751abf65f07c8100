import { openConnector } from "@weir/connectors";
import { scriptedModel } from "@weir/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import type { Weir } from "weir";
import { translate } from "../../services/data-planner/src/nl2q/index.ts";
import { Stores } from "../data-planner/stores.ts";
import { closedAfterTest } from "../support/scratch.ts";
import { library } from "./library.ts";

const stores = new Stores();
let replies = [];
const model = scriptedModel({ replies: () => replies.shift() ?? new Error("no reply is left") });
let weir: Weir;

async function ask(question, script, source = "library") {
  replies = [...script];
  const before = model.requests.length;
  const result = await weir.query({ question, sources: [source] }).catch((error) => ({ error }));
  return { ...result, prompts: model.requests.slice(before).map(({ messages }) => messages.at(-1).content) };
}

beforeAll(async () => {
  weir = await stores.weir({ models: [model] });
  await weir.sources.add({
    name: "library",
    url: library(stores.folder, "CREATE TABLE payroll (salary INTEGER); INSERT INTO payroll VALUES (1);"),
    exclude: ["payroll"],
    sensitive: ["passport"],
    terms: [{ term: "page price", table: "book", sql: "price / pages" }],
    examples: [{ question: "Which book is the thinnest?", query: "SELECT title FROM book ORDER BY pages LIMIT 1" }],
  });
});
afterAll(() => stores.close());

describe("the cascade", () => {
  it("does not call the model for what it can ground", async () => {
    expect(await ask("How many authors are from Brazil?", [])).toMatchObject({ rows: [[2]], prompts: [] });
  });

  it("shows the model the values, terms and accepted queries that bear on the question, and nothing sensitive", async () => {
    const reply =
      'Here it is:\n```sql\nSELECT title FROM book WHERE genre = "Travel" ORDER BY price / pages DESC LIMIT 1;\n```';
    const { rows, prompts, provenance } = await ask("Which travel book has the steepest page price?", [reply]);
    expect(rows).toEqual([["100 Ways"]]);
    expect(provenance.queries.at(-1).parameters).toEqual(["Travel"]);
    for (const part of ["book.genre = 'Travel'", "page price: price / pages", "ORDER BY pages LIMIT 1"])
      expect(prompts[0]).toContain(part);
    expect(prompts[0]).not.toMatch(/passport|P-77123|payroll/);
  });

  it("repairs from an unknown name, and then from the engine's error", async () => {
    const script = [
      "SELECT max(years) FROM author",
      "SELECT greatest_of(age) FROM author",
      "SELECT max(age) FROM author",
    ];
    const { rows, prompts } = await ask("How venerable does it get?", script);
    expect(rows).toEqual([[61]]);
    expect(prompts.slice(1)).toEqual([
      expect.stringContaining('no column "years"'),
      expect.stringContaining("greatest_of"),
    ]);
  });

  it("resolves a value that no row holds", async () => {
    const { rows, provenance } = await ask("How many authors are American?", [
      "SELECT count(*) FROM author WHERE country = 'United States of America'",
    ]);
    expect(rows).toEqual([[1]]);
    expect(provenance.notes.join()).toContain('read as "USA"');
  });

  it("asks back, and gives no empty answer, where nothing like the value is held", async () => {
    const query = "SELECT name FROM author WHERE country = 'Atlantis'";
    const { error } = await ask("Which authors hail from Atlantis?", [query, query]);
    expect(error).toMatchObject({ code: "ambiguous_question", message: expect.stringMatching(/"Atlantis".*"Brazil"/) });
  });

  it("gives up after two repairs, and never writes or reads outside the catalog", async () => {
    const { error, prompts } = await ask("Tidy up the books", [
      "DELETE FROM book",
      "SELECT * FROM sqlite_master",
      "SELECT salary FROM payroll",
    ]);
    expect(error).toMatchObject({ code: "cannot_answer", message: expect.stringContaining('no table "payroll"') });
    expect(prompts).toHaveLength(3);
    expect((await ask("How many books are there?", [])).rows).toEqual([[6]]);
  });

  it("passes on the model's refusal and its question", async () => {
    expect((await ask("Which books will sell?", ["CANNOT: there are no sales."])).error.message).toContain(
      "there are no sales",
    );
    expect((await ask("Which book is best?", ["ASK: Best by what?"])).error).toMatchObject({
      code: "ambiguous_question",
      message: "Best by what?",
    });
  });
});

it("finds the few tables that matter among 1,000", async () => {
  const syllables = ["ba", "ke", "mi", "no", "pu", "ra", "so", "tu", "ve", "zo"];
  const real = await weir.sources.show("library");
  const author = real.tables.find(({ name }) => name === "author");
  const decoys = Array.from({ length: 996 }, (_, at) => ({
    ...author,
    name: [...String(at).padStart(3, "0")].map((digit) => syllables[digit]).join(""),
  }));
  const connector = closedAfterTest(await openConnector(real, { secrets: { resolve: async () => "" } }));
  const options = {
    sources: [{ ...real, tables: [...decoys, ...real.tables] }],
    run: (_source, query, limits) => connector.query(query, limits),
    model: { names: [model.name], chat: model.chat },
  };

  const grounded = await translate({ ...options, question: "How many authors are from Brazil?" });
  expect((await connector.query(grounded.query)).rows).toEqual([[2]]);

  replies = ["SELECT count(DISTINCT author_id) FROM book"];
  const written = await translate({ ...options, question: "How many prolific authors have books?" });
  expect(written).toMatchObject({ strategy: "model", uses: [{ table: "book", columns: ["author_id"] }] });
  const prompt = model.requests.at(-1).messages.at(-1).content;
  expect(prompt).toMatch(/author\(.*book\(/s);
  expect(prompt.length).toBeLessThan(1500);
});
