import { scriptedModel } from "@weir/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineAgent, type Weir, WeirError, z } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { sqliteFile } from "../sources/support.ts";
import { library } from "./library.ts";

const stores = new Stores();
let replies = [];
const model = scriptedModel({ replies: () => replies.shift() ?? new Error("no reply is left") });
let weir: Weir;

async function ask(question, script, more = {}) {
  replies = [...script];
  const before = model.requests.length;
  const result = await weir.query({ question, sources: ["library"], ...more }).catch((error) => ({ error }));
  return {
    ...result,
    prompts: model.requests.slice(before).map(({ messages }) => messages.map(({ content }) => content).join("\n")),
  };
}

const explainAndRun = defineAgent({
  name: "explain-and-run",
  description: "Prices a question, and then asks it",
  inputs: {},
  outputs: { rows: z.json() },
  sources: ["library"],
  async process(_inputs, ctx) {
    await ctx.query({ question: "How long do books get?", explain: true });
    return { rows: (await ctx.query({ question: "How long do books get?" })).rows };
  },
});

beforeAll(async () => {
  weir = await stores.weir({ models: [model], agents: [explainAndRun] });
  await weir.sources.add({
    name: "library",
    url: library(stores.folder, "CREATE TABLE payroll (salary INTEGER); INSERT INTO payroll VALUES (1);"),
    exclude: ["payroll"],
    sensitive: ["passport"],
    terms: [{ term: "page price", table: "book", sql: "price / pages" }],
    tables: { book: { synonyms: ["volumes"], columns: { price: { unit: "EUR", description: "Before tax" } } } },
    metrics: [{ name: "stock value", table: "book", aggregate: "sum", of: "price", datedBy: "published" }],
    examples: [{ question: "Which book is the thinnest?", query: "SELECT title FROM book ORDER BY pages LIMIT 1" }],
  });
});
afterAll(() => stores.close());

describe("a question, where a chat model is set", () => {
  it("goes to the model however plain it is, and fails with the model's own error", async () => {
    const question = "How many authors are from Brazil?";
    expect(await ask(question, ["SELECT count(*) + 40 FROM author WHERE country = 'Brazil'"])).toMatchObject({
      rows: [[42]],
    });
    const { error } = await ask(question, [new WeirError("wrong_key", "The key was refused.")]);
    expect(error).toMatchObject({ code: "wrong_key" });
  });

  it("shows the model the company's words, the date and accepted queries, and nothing sensitive", async () => {
    const reply =
      "Here it is:\n```sql\nSELECT title FROM book WHERE genre = 'travel' ORDER BY price / pages DESC LIMIT 1;\n```";
    const when = { now: "2026-05-31T23:00:00Z", timeZone: "Asia/Tokyo" };
    const { rows, prompts, provenance, sql } = await ask(
      "Which travel book has the steepest page price?",
      [reply],
      when,
    );
    expect(rows).toEqual([["100 Ways"]]);
    expect(provenance.queries).toMatchObject([{ parameters: ["Travel"], rows: 1 }]);
    const words = [
      '"Travel"',
      "page price: price / pages",
      "volumes",
      "in EUR",
      "Before tax",
      'stock value: sum("price")',
    ];
    for (const part of [...words, "ORDER BY pages LIMIT 1", "Monday 2026-06-01 in Asia/Tokyo"])
      expect(prompts[0]).toContain(part);
    expect(prompts[0]).not.toMatch(/passport|P-77123|payroll/);
    const { text, ...rest } = sql;
    expect((await weir.query({ sql: text, ...rest })).rows).toEqual(rows);
  });

  it("is translated once in a session that explains it and then runs it", async () => {
    const session = await weir.sessions.create({});
    const plan = { steps: { both: { agent: "explain-and-run" } }, outputs: { rows: { from: "both.rows" } } };
    replies = ["SELECT max(pages) FROM book"];
    expect((await session.run({ plan })).outputs).toEqual({ rows: [[510]] });
  });

  it("takes no figure that was not read from a table", async () => {
    expect((await ask("How many books are there?", ["SELECT 7", "SELECT count(*) FROM book"])).rows).toEqual([[6]]);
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
      expect.stringContaining('"years" not found'),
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
    expect(error).toMatchObject({
      code: "cannot_answer",
      message: expect.stringContaining('No table is named "payroll"'),
    });
    expect(prompts).toHaveLength(3);
    expect((await weir.query({ sql: "SELECT count(*) FROM book" })).rows).toEqual([[6]]);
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

it("shows the model the few tables that matter among 300", async () => {
  const syllables = ["ba", "ke", "mi", "no", "pu", "ra", "so", "tu", "ve", "zo"];
  const decoys = Array.from({ length: 300 }, (_, at) => {
    const name = [...String(at).padStart(3, "0")].map((digit) => syllables[digit]).join("");
    return `CREATE TABLE ${name} (id INTEGER, first_remark TEXT, second_remark TEXT, third_remark TEXT);`;
  });
  const url = sqliteFile(`BEGIN; ${decoys.join("")} CREATE TABLE yard (id INTEGER PRIMARY KEY);
    CREATE TABLE crane (tons INTEGER, site INTEGER REFERENCES yard(id)); INSERT INTO crane VALUES (9, NULL); COMMIT`);
  await weir.sources.add({ name: "port", url, load: { sampleRows: 0 } });
  const { rows, prompts } = await ask("What can our cranes lift?", ["SELECT sum(tons) FROM crane"], {
    sources: ["port"],
  });
  expect(rows).toEqual([[9]]);
  expect(prompts[0]).toMatch(/^crane$.*^yard$/ms);
  expect(prompts[0].length).toBeLessThan(5000);
});
