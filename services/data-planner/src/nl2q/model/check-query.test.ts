import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkCypher } from "./check-cypher.ts";
import { checkPipeline } from "./check-pipeline.ts";
import { checkSql } from "./check-sql.ts";
import { readReply } from "./read-reply.ts";

const table = (name, columns) => ({
  name,
  kind: "table",
  columns: columns.split(" ").map((column) => ({ name: column, type: "text" })),
  primaryKey: [],
  foreignKeys: [],
  indices: [],
});
const source = (kind) => ({
  name: "shop",
  connection: { kind, url: "" },
  tables: [table("Order", "id buyer_id Total date status"), table("Buyer", "id name status address.city")],
  graph: { nodes: [], relations: [{ name: "PLACED", from: "Buyer", to: "Order" }] },
});
const asWritten = (_field, text) => text;
const sql = (text, respell = asWritten) => checkSql(text, source("postgres"), respell).query;

describe("SQL", () => {
  it.each([
    [
      "select total from order where status in ('a', 'b''c') limit 5;",
      'select "Total" from "Order" where "status" in ($1, $2) limit 5',
      ["a", "b'c"],
    ],
    [
      "SELECT b.total FROM buyers b JOIN `Order` o ON b.id = o.BuyerId",
      'SELECT o."Total" FROM "Buyer" b JOIN "Order" o ON b."id" = o."buyer_id"',
      [],
    ],
    ["SELECT address.city FROM shop.Buyer -- why", 'SELECT "Buyer"."address.city" FROM "Buyer"', []],
    [
      "SELECT extract(year FROM date) y, round(sum(total) * 1.0, 2) FROM \"Order\" WHERE date > DATE '2020-01-01' AND total BETWEEN 1 AND 2.5 GROUP BY 1 ORDER BY y",
      'SELECT extract(year FROM "date") y, round(sum("Total") * 1.0, 2) FROM "Order" WHERE "date" > CAST($1 AS DATE) AND "Total" BETWEEN $2::integer AND $3::numeric GROUP BY 1 ORDER BY y',
      ["2020-01-01", 1, 2.5],
    ],
    [
      "SELECT date_trunc('month', date) FROM \"Order\" GROUP BY date_trunc('month', date)",
      'SELECT date_trunc($1, "date") FROM "Order" GROUP BY date_trunc($1, "date")',
      ["month"],
    ],
    [
      'WITH spent AS (SELECT buyer_id, sum(total) AS paid FROM "Order" GROUP BY buyer_id) SELECT s.paid, s.buyer_id FROM spent s',
      'WITH spent AS (SELECT "buyer_id", sum("Total") AS paid FROM "Order" GROUP BY "buyer_id") SELECT s.paid, s."buyer_id" FROM spent s',
      [],
    ],
  ])("is written anew with real names and parameters: %s", (written, text, params) => {
    expect(sql(written)).toEqual({ language: "sql", text, params });
  });

  it("tells which table's column each value is tested against", () => {
    const written =
      "SELECT name FROM Buyer WHERE status = 'x' AND id IN (SELECT buyer_id FROM \"Order\" WHERE status = 'y')";
    expect(sql(written, (field) => field.table.name).params).toEqual(["Buyer", "Order"]);
  });

  it.each([
    ["SELECT name FROM Buyer; DROP TABLE Buyer", "one statement"],
    ["UPDATE Buyer SET name = 'x'", "only read"],
    ["SELECT * FROM Buyer, pg_shadow", 'no table "pg_shadow"'],
    ["SELECT * FROM (Buyer JOIN secrets ON true)", 'no table "secrets"'],
    ["SELECT * FROM Buyer WHERE id IN (TABLE secrets)", "no column"],
    ["SELECT (WITH secrets AS (SELECT 1) SELECT 1) FROM Buyer, secrets", "WITH"],
    ["WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets, Buyer", 'no table "secrets"'],
    ["SELECT * FROM read_csv('notes.csv')", "function"],
    ["SELECT * FROM 'notes.csv'", "files"],
    ["SELECT total FROM Buyer", "It is in Order"],
    ["SELECT x.nickname FROM Buyer", '"x" is not a table'],
    ["SELECT name FROM Buyer WHERE name = 'open", "never closed"],
    ["SELECT name FROM Buyer WHERE name = ?", "placeholder"],
    ["SELECT 42", "no table"],
  ])("is refused, with the cause: %s", (written, cause) => {
    expect(() => sql(written)).toThrow(cause);
  });

  it("binds any text, and leaves none of it in the query", () => {
    const property = fc.property(fc.string({ unit: fc.constantFrom(..."'\"`;-/*\\?$ aé\n") }), (value) => {
      const { text, params } = sql(`SELECT id FROM Buyer WHERE name = '${value.replaceAll("'", "''")}'`);
      expect({ text, params }).toEqual({ text: 'SELECT "id" FROM "Buyer" WHERE "name" = $1', params: [value] });
    });
    fc.assert(property, { seed: 3 });
  });
});

describe("Cypher", () => {
  const cypher = (text) => checkCypher(text, source("neo4j"), (field, value) => `${field.table.name}:${value}`).query;

  it("is written anew with real names and parameters", () => {
    expect(
      cypher(
        "MATCH (b:buyer {name: 'O\\'Neil'})-[:placed*1..2]->(o:Order) WHERE o.status IN [\"open\"] RETURN o.total LIMIT 3",
      ),
    ).toEqual({
      language: "cypher",
      text: "MATCH (b:`Buyer` {`name`: $p1})-[:`PLACED`*1..2]->(o:`Order`) WHERE o.`status` IN [$p2] RETURN o.`Total` LIMIT 3",
      params: { p1: "Buyer:O'Neil", p2: "Order:open" },
    });
  });

  it.each([
    ["MATCH (b:Buyer) DETACH DELETE b", "DELETE"],
    ["LOAD CSV FROM 'file:///notes.csv' AS line RETURN line", "LOAD"],
    ["MATCH (b:Buyer)-[:BOUGHT]->(o) RETURN o", 'no relationship "BOUGHT"'],
    ["MATCH (b:Buyer) RETURN b.total", 'no column "total"'],
  ])("is refused, with the cause: %s", (written, cause) => {
    expect(() => cypher(written)).toThrow(cause);
  });
});

describe("a pipeline", () => {
  const check = (...pipeline) =>
    checkPipeline(JSON.stringify({ collection: "Order", pipeline }), source("mongodb"), asWritten);

  it("may use the names that its own stages make", () => {
    const { tables } = check(
      { $lookup: { from: "Buyer", localField: "buyer_id", foreignField: "id", as: "buyer" } },
      { $group: { _id: "$buyer.address.city", spent: { $sum: "$Total" } } },
      { $sort: { spent: -1 } },
    );
    expect(tables.map(({ name }) => name)).toEqual(["Order", "Buyer"]);
  });

  it.each([
    [{ $out: "copy" }, "Each stage"],
    [{ $match: { $where: "true" } }, "$where"],
    [{ $match: { $or: [{ state: "open" }] } }, 'no column "state"'],
    [{ $group: { _id: "$country" } }, 'no column "country"'],
    [{ $lookup: { from: "secrets", localField: "id", foreignField: "id", as: "x" } }, 'no table "secrets"'],
  ])("is refused, with the cause: %j", (stage, cause) => {
    expect(() => check(stage)).toThrow(cause);
  });
});

it.each([
  "SELECT 1\nFROM t",
  "```sql\nSELECT 1\nFROM t\n```\nIt counts.",
  "The query is:\n\nSELECT 1\nFROM t\n\nThis query counts.",
  '{"sql": "SELECT 1\\nFROM t"}',
])("finds the query in a model's answer: %j", (answer) => {
  const { kind, text } = readReply(answer);
  expect([kind, text.trim()]).toEqual(["query", "SELECT 1\nFROM t"]);
});
