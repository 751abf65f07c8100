import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { z } from "weir";
import {
  extractor,
  formPresenter,
  intentClassifier,
  moderator,
  nl2q,
  prompted,
  queryExecutor,
  querySummarizer,
  redactPersonalData,
  summarizer,
  visualizer,
} from "weir/library";
import { scriptedModel, testSession } from "weir/testing";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";

const open = async (agents, options = {}) => closedAfterTest(await testSession({ agents, ...options }));
const callerOf = async (agent, options = {}) => {
  const test = await open([agent], options);
  return (inputs) => test.call(agent, inputs);
};

describe("intentClassifier", () => {
  const definition = {
    intents: { refund: "Wants money back", track: "Asks where a parcel is" },
    examples: { refund: ["Return my payment", "I was charged twice"], track: ["When does it arrive?"] },
  };

  it("goes by words with no model, and says unknown where none is shared", async () => {
    const classify = await callerOf(intentClassifier(definition));
    expect(await classify({ text: "You charged me two times" })).toMatchObject({ intent: "refund" });
    expect(await classify({ text: "When will my parcels be arriving" })).toMatchObject({ intent: "track" });
    for (const text of ["zebra", "", "🙂"])
      expect(await classify({ text })).toEqual({ intent: "unknown", confidence: 0 });
  });

  it("shows a model its examples, and holds it to the intents", async () => {
    const replies = [{ value: { intent: "dance", confidence: 1 } }, { value: { intent: "track", confidence: 0.8 } }];
    const model = scriptedModel({ replies });
    const classify = await callerOf(intentClassifier({ ...definition, withText: true }), { models: [model] });
    expect(await classify({ text: "Still waiting" })).toEqual({
      classified: { text: "Still waiting", intent: "track", confidence: 0.8 },
    });
    expect(JSON.stringify(model.requests[0].messages)).toContain("charged twice");
  });

  it("refuses examples of an intent that it lacks", () => {
    expect(() => intentClassifier({ ...definition, examples: { cancel: ["Stop"] } })).toThrow(/"cancel"/);
  });
});

describe("nl2q, queryExecutor and querySummarizer", () => {
  async function shop() {
    const url = join(scratchFolder(), "orders.csv");
    writeFileSync(url, "id,city,total,shop\n1,Oslo,10,a\n2,Oslo,30,b\n3,Rome,5,a\n");
    const executor = queryExecutor({ maxRows: 2 });
    const test = await open([nl2q(), executor, querySummarizer()], { sources: [{ name: "orders", url }] });
    const ask = async (value) => {
      await test.session.post({ value, tags: ["nlq"] });
      return (await test.values("table")).at(-1);
    };
    return { test, ask, run: async (query) => (await test.call(executor, { query })).table };
  }
  const ofShopA = { views: { orders: "SELECT * FROM orders.orders WHERE shop = $shop" }, parameters: { shop: "a" } };

  it("follow each other by tags, and keep a question to its views", async () => {
    const { test, ask } = await shop();
    const question = "How many orders are in Oslo?";
    expect((await ask(question)).rows).toEqual([[2]]);
    expect((await ask({ question, ...ofShopA })).rows).toEqual([[1]]);
    expect(await test.values("summary")).toEqual(["Number of orders: 2.", "Number of orders: 1."]);
    expect((await test.values("query"))[0]).toMatchObject({
      sql: expect.stringMatching(/SELECT count\(\*\).* FROM "orders" WHERE .* = \$value1/),
      parameters: { value1: "Oslo" },
    });
  });

  it("run SQL that has a WITH of its own, cut long results, and never ignore a view", async () => {
    const { run } = await shop();
    const sql = "WITH big AS (SELECT * FROM orders WHERE total > 6) SELECT id FROM big";
    expect((await run({ sql, ...ofShopA })).rows).toEqual([[1]]);
    expect(await run({ sql: "FROM orders" })).toMatchObject({ truncated: true, rows: { length: 2 } });
    await expect(run({ question: "How many orders?", ...ofShopA })).rejects.toMatchObject({ code: "cannot_answer" });
    await expect(run({})).rejects.toThrow(/needs sql or a question/);
  });

  it("work figures out from every row, and show a model only the first", async () => {
    const table = {
      columns: ["id", "city", "total"],
      rows: Array.from({ length: 100 }, (_, at) => [at, `c${at % 3}`, at || null]),
    };
    const { summary } = await (await callerOf(querySummarizer()))({ table });
    expect(summary).toContain("100 rows.");
    expect(summary).toContain("- id: from 0 to 99.");
    expect(summary).toContain("most often c0 (34)");
    expect(summary).toContain("mean 50, total 4,950; 1 missing");

    const model = scriptedModel({ replies: ["Fine."] });
    expect(await (await callerOf(querySummarizer(), { models: [model] }))({ table })).toEqual({ summary: "Fine." });
    const shown = JSON.parse(model.requests[0].messages.at(-1).content);
    expect([shown.figures, shown.firstRows.length]).toEqual([summary, 20]);
  });

  it.each([
    [{ columns: ["a"], rows: [] }, "There are no rows."],
    [{ columns: ["day"], rows: [["2024-03-01"], ["2023-12-31"]] }, "day: from 2023-12-31 to 2024-03-01."],
    [{ columns: ["avg_pay"], rows: [[1], [3]] }, "avg_pay: from 1 to 3."],
    [{ columns: ["a", "b"], rows: [[null], []] }, "b: no values; 2 missing."],
  ])("summarize %j", async (table, said) => {
    expect((await (await callerOf(querySummarizer()))({ table })).summary).toContain(said);
  });
});

describe("summarizer", () => {
  it("extracts central sentences word for word, without repeats", async () => {
    const summarize = await callerOf(summarizer({ sentences: 2 }));
    const text =
      "The dam holds the river. The dam holds the river. Lunch was late. The river floods below the dam in spring.";
    expect(await summarize({ text })).toEqual({
      summary: "The dam holds the river. The river floods below the dam in spring.",
    });
    expect(await summarize({ text: " " })).toEqual({ summary: "" });
  });

  it("has a model read all of a long text in bounded pieces, even where it will not be brief", async () => {
    const model = scriptedModel({ replies: () => "word ".repeat(200) });
    const text = Array.from({ length: 300 }, (_, at) => `Fact ${at} holds.`).join(" ");
    await (await callerOf(summarizer({ pieceChars: 500 }), { models: [model] }))({ text });
    const pieces = model.requests.map(({ messages }) => JSON.parse(messages.at(-1).content).text);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(500);
    expect(pieces.join("").match(/Fact \d+ /g)).toHaveLength(300);
  });
});

describe("visualizer", () => {
  it.each([
    [
      ["day", "sales"],
      [
        ["2024-01-01", 1],
        ["2024-01-02", 2],
      ],
      { mark: { type: "line" }, encoding: { x: { type: "temporal" } } },
    ],
    [
      ["a.b", "n"],
      [
        ["x", 1],
        ["y", 2],
      ],
      { mark: "bar", encoding: { y: { title: "a.b", field: "column1" } } },
    ],
    [
      ["height", "weight"],
      [
        [1, 2],
        [3, 4],
      ],
      { mark: "point" },
    ],
    [["age"], [[1], [2]], { encoding: { x: { bin: true } } }],
    [["city"], [["x"], ["x"]], { encoding: { x: { aggregate: "count" } } }],
    [["id"], [[1], [2]], { encoding: { y: { type: "nominal" } } }],
    [["city"], [], { data: { values: [] } }],
  ])("draws %j", async (columns, rows, chart) => {
    expect(await (await callerOf(visualizer()))({ table: { columns, rows } })).toMatchObject({ chart });
  });

  it("says when it draws only the first rows, and refuses a table with no columns", async () => {
    const draw = await callerOf(visualizer());
    const { chart } = await draw({ table: { columns: ["n"], rows: Array.from({ length: 10_001 }, (_, at) => [at]) } });
    expect([chart.data.values.length, chart.title.subtitle]).toEqual([10_000, "The first 10000 rows"]);
    await expect(draw({ table: { columns: [], rows: [] } })).rejects.toThrow(/no columns/);
  });
});

describe("moderator", () => {
  it.each([
    ["Write to zoë.o'neil+x@mail.example.org.", "Write to [email]."],
    ["Call (415) 555-0134 or +44 20 7946 0958", "Call [phone] or [phone]"],
    ["4111 1111 1111 1111 12/29", "[card] 12/29"],
    ["GB82 WEST 1234 5698 7654 32 is mine", "[iban] is mine"],
    ["SSN 078-05-1120 from 192.0.2.7 and 2001:db8::1", "SSN [ssn] from [ip] and [ip]"],
  ])("redacts %s", (text, redacted) => expect(redactPersonalData(text).text).toBe(redacted));

  it.each(["Order 4111111111111112", "On 2024-01-15 at 10:30:45, or 01/02/2024", "v1.2.3.4.5 costs 1,234,567.89"])(
    "leaves %s",
    (text) => expect(redactPersonalData(text)).toEqual({ text, found: {} }),
  );

  it("takes patterns of its own, even one that can match nothing", async () => {
    const moderate = await callerOf(moderator({ patterns: { customer: /(?:C-\d{6})?/ } }));
    expect(await moderate({ text: "C-123456 and C-654321 a@b.co" })).toEqual({
      text: "[customer] and [customer] [email]",
      found: { customer: 2, email: 1 },
    });
  });
});

it("the extractor reads enums with no model, declines what it cannot place, and else asks the model", async () => {
  const agent = extractor({ schema: z.object({ size: z.enum(["small", "large"]), drink: z.enum(["tea", "coffee"]) }) });
  const extract = await callerOf(agent);
  expect(await extract({ text: "A large tea, please" })).toEqual({ value: { size: "large", drink: "tea" } });
  await expect(extract({ text: "A tea, not large" })).rejects.toMatchObject({ code: "cannot_transform" });

  const value = { size: "small", drink: "tea" };
  const model = scriptedModel({ replies: [{ value: { value } }] });
  expect(await (await callerOf(agent, { models: [model] }))({ text: "A tea, not large" })).toEqual({ value });
});

it("the form presenter starts from the draft, and parses the answer once", async () => {
  const schema = z.object({ name: z.string().transform((name) => name.length), vip: z.boolean().default(false) });
  const agent = formPresenter({ prompt: "Who?", schema });
  const test = await open([agent]);
  const answered = test.call(agent, { draft: { name: "A" } });
  await expect.poll(() => test.session.questions(), { timeout: 20_000 }).toMatchObject([{ value: { name: "A" } }]);
  const [{ id: question }] = await test.session.questions();
  await expect(test.session.answer({ question, value: { name: 1 } })).rejects.toMatchObject({ code: "invalid_input" });
  await test.session.answer({ question, value: { name: "Ada" } });
  expect(await answered).toEqual({ answer: { name: 3, vip: false } });
});

it("a prompted agent shows its examples as past turns", async () => {
  const examples = [{ input: { idea: "a kettle" }, output: { name: "Boil" } }];
  const ports = { inputs: { idea: z.string() }, outputs: { name: z.string() } };
  const model = scriptedModel({ replies: [{ value: { name: "Spin" } }] });
  const call = await callerOf(prompted({ name: "namer", instructions: "Name it.", examples, ...ports }), {
    models: [model],
  });
  expect(await call({ idea: "a top" })).toEqual({ name: "Spin" });
  expect(model.requests[0].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
});
