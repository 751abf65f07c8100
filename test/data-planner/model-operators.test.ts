import { afterAll, describe, expect, it } from "vitest";
import { rowModel, rowsIn } from "./scripted.ts";
import { Stores } from "./stores.ts";

const stores = new Stores();
afterAll(() => stores.close());

const tickets = Array.from({ length: 10_000 }, (_, id) => ({
  id,
  shop: id % 100,
  body: `Parcel ${id} came ${id % 200 < 100 ? "broken" : "whole"}`,
}));
const notes = [
  { id: 1, team: "north", body: "The kettle leaks. Refund 30 dollars.", card: "4111" },
  { id: 2, team: "north", body: "Lovely toaster, quick delivery.", card: "4222" },
  { id: 3, team: "south", body: "The lamp is broken. Refund 55 dollars.", card: "4333" },
];
const url = stores.files({ tickets, notes, desks: [{ desk: "kettle" }, { desk: "lamp" }] });

async function open(model) {
  const weir = await stores.weir({ models: [model] });
  await weir.sources.add({ name: "help", url, sensitive: ["card"] });
  return weir;
}

describe("a filter by a model", () => {
  const brokenModel = () => rowModel((row) => row.includes("broken"));

  it.each([
    { sql: "SELECT id FROM help.tickets WHERE shop = 7 AND ai_filter(body, 'reports damage')" },
    { sql: "SELECT id FROM help.tickets WHERE ai_filter(body, 'reports damage') AND shop = 7" },
    {
      steps: [
        { sql: "FROM help.tickets" },
        { filter: "reports damage", on: ["body"] },
        { sql: "SELECT id FROM input WHERE shop = 7" },
      ],
    },
  ])("asks about the 100 of 10,000 rows that the ordinary filter keeps: %j", async (request) => {
    const model = brokenModel();
    const { rows, provenance } = await (await open(model)).query(request);
    expect(rows.flat().sort((a, b) => a - b)).toEqual(tickets.filter(({ id }) => id % 200 === 7).map(({ id }) => id));
    expect(model.requests.flatMap(rowsIn)).toHaveLength(100);
    expect(provenance.models).toMatchObject([{ operator: "filter", rows: 100, calls: 5, cached: 0, unanswered: 0 }]);
  });

  it("is priced without a call, is paid for once, and stops before it passes its limit", async () => {
    const model = brokenModel();
    const weir = await open(model);
    const sql = "SELECT id FROM help.tickets WHERE ai_filter(body, 'reports damage')";
    await expect(weir.query({ sql })).rejects.toMatchObject({
      code: "too_many_model_calls",
      message: expect.stringContaining("500"),
    });
    const { projected } = await weir.explain({ sql: `${sql} AND shop = 1` });
    expect(model.requests).toEqual([]);

    const { plan } = await weir.query({ sql: `${sql} AND shop = 1`, analyze: true });
    expect(projected.costUsd / plan.actual.costUsd).toSatisfy((ratio) => ratio > 0.3 && ratio < 4);
    const again = await weir.query({ sql: `${sql} AND shop = 1 AND id < 5000`, maxModelCalls: 0 });
    expect(again.provenance.models).toMatchObject([{ rows: 50, calls: 0, cached: 50 }]);
  });

  it("asks again about rows that got no usable answer, and never counts one as false", async () => {
    let slips = 1;
    const weir = await open(
      rowModel((row) => (row.includes("Parcel 20 ") ? null : !row.includes("Parcel 0 ") || slips-- < 1 || "perhaps")),
    );
    const count = (where) => `SELECT count(*) FROM help.tickets WHERE ${where} AND ai_filter(body, 'is short')`;
    expect((await weir.query({ sql: count("id < 20") })).rows).toEqual([[20]]);
    await expect(weir.query({ sql: count("id < 30") })).rejects.toMatchObject({ code: "unanswered_rows" });
    expect(await weir.query({ sql: count("id < 30"), allowPartial: true })).toMatchObject({
      rows: [[29]],
      provenance: { models: [{ rows: 30, unanswered: 1 }], notes: [expect.stringContaining("no answer for 1 of 30")] },
    });
  });

  it("never sees a sensitive column, under any name", async () => {
    const model = brokenModel();
    const weir = await open(model);
    const sql = "SELECT * FROM (SELECT card || '' AS digits FROM help.notes) WHERE ai_filter(digits, 'is valid')";
    await expect(weir.query({ sql })).rejects.toMatchObject({ code: "sensitive_column" });
    await weir.query({ steps: [{ sql: "FROM help.notes" }, { filter: "reports damage" }] });
    expect(model.requests.flatMap(rowsIn)).toHaveLength(3);
    expect(JSON.stringify(model.requests)).not.toContain("4111");
  });
});

describe("the other operators of a model", () => {
  const from = { sql: "SELECT id, team, body FROM help.notes" };
  const refund = (row) => Number(/Refund (\d+)/.exec(row)?.[1] ?? 0);

  it("classifies, and says which columns the model wrote", async () => {
    const weir = await open(rowModel((row) => (refund(row) ? "complaint" : "praise")));
    const { rows, provenance } = await weir.query({
      sql: "SELECT ai_classify(body, 'complaint', 'praise') AS kind, count(*) n FROM help.notes GROUP BY kind ORDER BY kind",
    });
    expect(rows).toEqual([
      ["complaint", 2],
      ["praise", 1],
    ]);
    expect(provenance.models).toMatchObject([{ operator: "classify", model: "scripted", columns: ["kind"] }]);
  });

  it("extracts typed fields, for only the rows that a later limit keeps", async () => {
    const model = rowModel((row) => ({ product: /The (\w+)/.exec(row)[1], refund: refund(row) }));
    const steps = [
      from,
      { extract: { product: "text", refund: "integer" } },
      { sql: "SELECT product, refund + 1 FROM input ORDER BY id DESC LIMIT 1" },
    ];
    expect((await (await open(model)).query({ steps })).rows).toEqual([["lamp", 56]]);
    expect(model.requests.flatMap(rowsIn)).toHaveLength(1);
  });

  it("joins by meaning, as a step and in SQL", async () => {
    const weir = await open(rowModel((row) => row.includes(`The ${/desk: "(\w+)"/.exec(row)[1]}`)));
    const steps = [
      { sql: "FROM help.desks", as: "desks" },
      from,
      { join: "the desk handles it", with: "desks" },
      { sql: "SELECT id, desk FROM input ORDER BY id" },
    ];
    const sql =
      "SELECT id, desk FROM help.notes JOIN help.desks ON ai_filter(body, desk, 'the desk handles it') ORDER BY id";
    for (const request of [{ steps }, { sql }])
      expect((await weir.query(request)).rows).toEqual([
        [1, "kettle"],
        [3, "lamp"],
      ]);
  });

  it("keeps the top rows by the model's rating", async () => {
    const { rows } = await (await open(rowModel(refund))).query({
      steps: [from, { top: 2, by: "how angry it is", on: ["body"] }],
    });
    expect(rows.map(([id]) => id)).toEqual([3, 1]);
  });

  it("clusters into groups that the model names", async () => {
    const model = rowModel(
      (row) => (refund(row) ? "faults" : "thanks"),
      () => ({ value: { groups: ["faults", "thanks"] } }),
    );
    const { rows } = await (await open(model)).query({ steps: [from, { cluster: "topic", on: ["body"] }] });
    expect(rows.map((row) => row.at(-1))).toEqual(["faults", "thanks", "faults"]);
  });

  it("summarizes many rows in parts, and compares groups, citing only rows that exist", async () => {
    const count = (request) => rowsIn(request).reduce((sum, row) => sum + Number(/(\d+) seen/.exec(row)?.[1] ?? 1), 0);
    const weir = await open(
      rowModel(undefined, (request) => ({ value: { answer: `${count(request)} seen`, rows: [2, 999] } })),
    );
    const summary = await weir.query({
      steps: [{ sql: "SELECT body FROM help.tickets WHERE id < 250" }, { summarize: "What happened?" }],
    });
    expect(summary.rows).toEqual([["250 seen", "row 102"]]);
    const comparison = await weir.query({ steps: [from, { compare: "Who is happier?", by: "team" }] });
    expect(comparison.rows[0][0]).toBe("3 seen");
    expect(comparison.provenance.models).toMatchObject([{ operator: "compare", calls: 3, columns: ["answer"] }]);
  });

  it("joins a model's typed table with a registered one", async () => {
    const weir = await open(rowModel(undefined, () => ({ value: { rows: [{ team: "south", staff: 4 }] } })));
    const steps = [
      { ask: "Which teams are there?", fields: { team: "text", staff: "integer" } },
      { sql: "SELECT id, staff FROM help.notes JOIN input USING (team)" },
    ];
    expect(await weir.query({ steps })).toMatchObject({
      rows: [[3, 4]],
      provenance: { models: [{ operator: "q2nl", columns: ["staff"] }] },
    });
  });

  it.each([
    [[{ filter: "is red" }], "The first step must give rows"],
    [[from, { sumarize: "all" }], '"summarize"'],
    [[from, { filter: "is red", on: ["bdy"] }], '"body"'],
    [[from, { classify: ["a", "b"], into: "team" }], "already have"],
  ])("refuses the steps %j", async (steps, mention) => {
    await expect((await open(rowModel(() => true))).query({ steps })).rejects.toThrow(mention);
  });
});
