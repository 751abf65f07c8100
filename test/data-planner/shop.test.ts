import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SourceSpecInput } from "@weir/messages";
import { scriptedModel } from "@weir/models";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { defineAgent, type Weir, z } from "weir";
import { realEmbedder } from "../support/embedder.ts";
import { testServer } from "../support/servers.ts";
import { rowModel } from "./scripted.ts";
import { Stores } from "./stores.ts";

const products = [
  { id: 1, name: "Steel Kettle", category: "Kitchen" },
  { id: 2, name: "Teapot", category: "Kitchen" },
  { id: 3, name: "Tea Cosy", category: "Textiles" },
  { id: 4, name: "Desk Lamp", category: "Lighting" },
];
const boughtWith = [
  { from_product_id: 1, to_product_id: 2 },
  { from_product_id: 2, to_product_id: 3 },
];
const orders = Array.from({ length: 40 }, (_, at) => ({
  id: at + 1,
  product: products[at % 4].name,
  status: at < 8 ? "returned" : "shipped",
  total: 10 + at,
}));
const reviews = [
  {
    product: "Steel Kettle",
    stars: 1,
    body: "Water dripped from the base on the second day, all over the counter and the floor.",
  },
  {
    product: "Teapot",
    stars: 5,
    body: "It pours cleanly and keeps a brew warm for an hour, which is all that I wanted of it.",
  },
  {
    product: "Desk Lamp",
    stars: 2,
    body: "The arm sags and the switch is flimsy, so I would not buy from this maker again.",
  },
];

const [mongodb, postgres, embedder] = [await testServer("mongodb"), await testServer("postgres"), await realEmbedder()];
const stores = new Stores();
const reader = defineAgent({
  name: "reader",
  description: "Counts the rows of a query",
  inputs: { sql: z.string() },
  outputs: { seen: z.object({ rows: z.number(), trusted: z.boolean() }) },
  process: async ({ sql }, ctx) => ({
    seen: { rows: (await ctx.query({ sql })).rows.length, trusted: ctx.labels.trusted },
  }),
});
let weir: Weir;
let specs: SourceSpecInput[];

beforeAll(async () => {
  const manuals = join(stores.folder, "manuals");
  mkdirSync(manuals);
  writeFileSync(
    join(manuals, "kettle.md"),
    "# Descaling\n\nBoil vinegar to remove limescale.\n\n# Warranty\n\nIt lasts for two years.\n",
  );
  const graph = {
    nodes: [{ label: "product", table: "products", key: "id", name: "name" }],
    relations: [
      {
        name: "bought_with",
        from: "product",
        to: "product",
        edges: { table: "bought_with", from: "from_product_id", to: "to_product_id" },
      },
    ],
  };
  specs = [
    { name: "sales", url: stores.sqlite({ orders }), labels: { trusted: true } },
    {
      name: "feedback",
      url: mongodb ? await stores.mongodb(mongodb, { reviews }) : stores.files({ reviews }),
      labels: { trusted: false },
    },
    { name: "range", url: stores.files({ products, bought_with: boughtWith }), graph },
    { name: "manuals", url: manuals },
  ];
  weir = await stores.weir({ agents: [reader] });
  expect((await weir.sources.apply(specs)).failed).toEqual([]);
});
afterAll(() => stores.close());

const productsIn = ({ columns, rows }) =>
  [...new Set(rows.map((row) => row[columns.findIndex((name) => /^product$/i.test(name))]))].sort();

async function run(agent, inputs, output, options = {}) {
  const values = Object.fromEntries(Object.entries(inputs).map(([port, value]) => [port, { value }]));
  const plan = { steps: { only: { agent, inputs: values } }, outputs: { out: { from: `only.${output}` } } };
  return (await weir.sessions.create(options)).run({ plan });
}

describe("a shop, with orders in SQL, reviews as documents and a graph of products", () => {
  it("answers a question whose value another source explains", async () => {
    const result = await weir.query({ question: "Show the returned orders of Kitchen" });
    expect(productsIn(result)).toEqual(["Steel Kettle", "Teapot"]);
    expect(result.rows).toHaveLength(4);
    expect(result.provenance).toMatchObject({
      sources: ["range", "sales"],
      resolved: [{ phrase: "Kitchen", via: "range.products", fromModel: false }],
    });
  });

  it("widens a value through the graph only where it is asked to", async () => {
    expect(productsIn(await weir.query({ question: "I am looking for reviews of the kettle" }))).toEqual([
      "Steel Kettle",
    ]);
    const criteria = { from: "orders", where: { product: "kettle", total: { max: 20 } } };
    expect(productsIn(await weir.query({ criteria }))).toEqual(["Steel Kettle"]);
    expect(productsIn(await weir.query({ criteria: { ...criteria, related: { product: 2 } } }))).toEqual([
      "Steel Kettle",
      "Tea Cosy",
      "Teapot",
    ]);
    const first = {
      from: "orders",
      where: { product: "teapot" },
      related: { product: 2 },
      orderBy: [{ column: "product" }],
      limit: 1,
    };
    expect(productsIn(await weir.query({ criteria: first }))).toEqual(["Teapot"]);
  });

  it("takes several phrases, a misspelt one and an order", async () => {
    const criteria = {
      from: "sales.orders",
      where: { product: ["Lighting", "teapott"] },
      select: ["id"],
      orderBy: [{ column: "total", descending: true }],
      limit: 3,
    };
    expect((await weir.query({ criteria })).rows).toEqual([[40], [38], [36]]);
  });

  it("notices a value that no row holds, and declines what it cannot place", async () => {
    await expect(weir.query({ criteria: { from: "orders", where: { status: "lost" } } })).rejects.toMatchObject({
      code: "no_such_value",
    });
    await expect(weir.query({ question: "Show the orders outside Kitchen" })).rejects.toMatchObject({
      code: "cannot_answer",
    });
  });

  it("chains discovery, a graph and SQL over two more sources", async () => {
    expect((await weir.query({ steps: [{ discover: "stars of reviews", count: 1 }] })).rows).toMatchObject([
      ["feedback", "reviews", null, expect.any(Number)],
    ]);
    const steps = [
      { resolve: "cosy", table: "range.products", column: "name" },
      { expand: "range", hops: 2, direction: "in" },
      {
        sql: "SELECT node, hops, min(stars), sum(total) FROM input JOIN feedback.reviews r ON r.product = node JOIN sales.orders o ON o.product = node GROUP BY ALL ORDER BY hops",
      },
    ];
    expect((await weir.query({ steps })).rows).toEqual([
      ["Teapot", 1, 5, 290],
      ["Steel Kettle", 2, 1, 280],
    ]);
  });

  it("retrieves a passage with its citation", async () => {
    const { rows, columns } = await weir.query({
      steps: [{ sql: "FROM manuals" }, { retrieve: "How do I remove limescale?", on: ["text"], count: 1 }],
    });
    expect(rows[0][columns.indexOf("citation")]).toMatch(/kettle\.md.*Descaling/);
  });

  it.skipIf(!embedder)("retrieves by meaning where no word is shared", async () => {
    const meaning = await stores.weir({ embedding: true });
    await meaning.sources.add(specs[1]);
    const result = await meaning.query({
      steps: [{ sql: "FROM feedback.reviews" }, { retrieve: "leaking liquid", on: ["body"], count: 1 }],
    });
    expect(productsIn(result)).toEqual(["Steel Kettle"]);
  });

  it("has a model write one query over two sources, and splits it", async () => {
    const sql =
      "SELECT sum(orders.total) FROM orders JOIN reviews ON orders.product = reviews.product WHERE reviews.stars < 3";
    const withModel = await stores.weir({ models: [scriptedModel({ replies: () => sql })] });
    await withModel.sources.apply(specs);
    const result = await withModel.query({ question: "What did we earn from orders whose reviews are poor?" });
    expect(result).toMatchObject({
      rows: [[590]],
      provenance: { sources: ["feedback", "sales"], notes: ["A model wrote the query."] },
    });
  });

  it("labels an answer as its sources are, and keeps a session to its own", async () => {
    expect((await run("reader", { sql: "FROM sales.orders" }, "seen")).outputs.out).toEqual({
      rows: 40,
      trusted: true,
    });
    expect((await run("reader", { sql: "FROM feedback.reviews" }, "seen")).outputs.out).toEqual({
      rows: 3,
      trusted: false,
    });
    expect((await run("reader", { sql: "FROM feedback.reviews" }, "seen", { sources: ["sales"] })).error.code).toBe(
      "not_found",
    );
  });

  it("makes a saved query an agent", async () => {
    const sql = "SELECT count(*) AS n FROM sales.orders WHERE product = $product AND total >= $least";
    const parameters = { product: { type: "string" }, least: { type: "number", default: 30 } };
    await weir.saveQuery({ name: "big-orders", description: "Counts the big orders of a product", sql, parameters });
    await weir.saveQuery({
      name: "stars",
      description: "Rates a kind of goods",
      criteria: { from: "reviews", where: { product: "$kind" }, select: ["stars"] },
    });

    expect((await weir.agents.search({ query: "count big orders", limit: 1 }))[0].name).toBe("big-orders");
    expect((await run("big-orders", { product: "Teapot" }, "table")).outputs.out).toEqual({
      columns: ["n"],
      rows: [[5]],
    });
    expect((await run("big-orders", { product: "' OR '1'='1", least: 0 }, "table")).outputs.out.rows).toEqual([[0]]);
    expect((await run("stars", { kind: "lighting" }, "table")).outputs.out.rows).toEqual([[2]]);
    await expect(
      weir.saveQuery({ name: "bad", description: "Reads nothing", sql: "FROM sales.nothing" }),
    ).rejects.toMatchObject({ code: "not_found" });
  });

  it("extracts an agent's input from a text by the values that the catalog holds", async () => {
    const schema = {
      type: "object",
      properties: { product: { type: "string" }, speed: { enum: ["express", "standard"] } },
      required: ["product"],
    };
    expect(await weir.transform({ value: "I would like a desk lamp, Express please", schema })).toEqual({
      value: { product: "desk lamp", speed: "express" },
      strategy: "grounded",
    });
    for (const value of ["anything except a teapot", "2 teapots", "a teapot and a desk lamp", "express"]) {
      await expect(weir.transform({ value, schema }), value).rejects.toMatchObject({ code: "cannot_transform" });
    }
  });

  it("hands the extraction to the model where a word cannot be placed", async () => {
    const withModel = await stores.weir({
      models: [rowModel(undefined, () => ({ value: { value: { product: "teapot", count: 2 } } }))],
    });
    await withModel.sources.add(specs[0]);
    const schema = { type: "object", properties: { product: { type: "string" }, count: { type: "integer" } } };
    expect((await withModel.transform({ value: "a teapot", schema })).strategy).toBe("grounded");
    expect(await withModel.transform({ value: "2 teapots", schema })).toEqual({
      value: { product: "teapot", count: 2 },
      strategy: "model",
    });
  });
});

describe.skipIf(!postgres)("a join of 1,000,000 PostgreSQL rows with a 100-row CSV", () => {
  it("moves only the matching rows, whichever side is written first", async () => {
    const script = `CREATE TYPE mood AS ENUM ('calm');
      CREATE UNLOGGED TABLE events AS SELECT n AS id, n % 250000 AS account, 'calm'::mood AS mood, md5(n::text)::uuid AS token
      FROM generate_series(1, 1000000) n`;
    const csv = join(stores.folder, "accounts.csv");
    writeFileSync(
      csv,
      ["account,owner", ...Array.from({ length: 100 }, (_, at) => `${at * 1000 + 1},owner ${at}`)].join("\n"),
    );
    const big = await stores.weir();
    await big.sources.add({ name: "log", url: await stores.postgres(postgres, {}, script) });
    await big.sources.add({ name: "accounts", url: csv });

    for (const from of [
      "log.events e JOIN accounts a",
      "accounts a JOIN log.events e",
      "accounts a LEFT JOIN log.events e",
    ]) {
      const { rows, provenance } = await big.query({
        sql: `SELECT e.id, a.owner FROM ${from} ON e.account = a.account`,
      });
      expect(rows).toHaveLength(400);
      expect(provenance.queries.map(({ source, rows }) => [source, rows])).toEqual([
        ["accounts", 100],
        ["log", 400],
      ]);
    }
    for (const column of ["mood", "token"]) {
      expect(
        (await big.query({ sql: `SELECT e.id FROM log.events e JOIN accounts a ON e.${column} = a.owner` })).rows,
      ).toEqual([]);
    }
  });
});
