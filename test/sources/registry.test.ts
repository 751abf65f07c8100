import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { dataResolve } from "@weir/messages";
import { describe, expect, it } from "vitest";
import { createWeir, defineAgent, z } from "weir";
import { realEmbedder } from "../support/embedder.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { sharedData } from "../support/shared-data.ts";
import { failure, folderOf, sqliteFile } from "./support.ts";

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, state TEXT, ssn TEXT);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, customer_id INTEGER, status TEXT, total REAL);
  CREATE TABLE statuses (code TEXT PRIMARY KEY, name TEXT);
  CREATE TABLE audit_log (id INTEGER PRIMARY KEY, order_id INTEGER);
  INSERT INTO customers VALUES (1, 'Ada', 'CA', 'ssn-one'), (2, 'Bo', 'OR', 'ssn-two'), (3, 'Cy', 'CA', NULL);
  INSERT INTO orders VALUES (1, 1, 'S', 9.5), (2, 1, 'R', 20), (3, 3, 'S', NULL);
  INSERT INTO statuses VALUES ('S', 'shipped'), ('R', 'returned');
  INSERT INTO audit_log VALUES (1, 900), (2, 901);`;

async function open(options = {}) {
  const dataDir = scratchFolder();
  const weir = closedAfterTest(await createWeir({ dataDir, config: false, embedding: false, models: [], ...options }));
  return { weir, sources: weir.sources, dataDir };
}

async function withShop(spec = {}, options = {}) {
  const opened = await open(options);
  const url = sqliteFile(SHOP);
  await opened.sources.add({ url, ...spec });
  const table = async (name) => (await opened.sources.show({ name: "shop", table: name })).tables[0];
  return { ...opened, url, table };
}

/** The files below a folder that hold a text. */
const filesHolding = (folder, text) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (file) => statSync(join(folder, file)).isFile() && readFileSync(join(folder, file)).includes(text),
  );

describe("a sync", () => {
  it("profiles columns, explains codes, and infers only the keys that values bear out", async () => {
    const { table } = await withShop();
    const orders = await table("orders");
    expect(orders.columns[3].profile).toMatchObject({
      sampled: 3,
      nulls: 1,
      distinct: 2,
      min: 9.5,
      max: 20,
      complete: true,
    });
    expect(orders.columns[2].profile.values[0]).toEqual({ value: "S", count: 2, meaning: "shipped" });
    expect(orders.foreignKeys).toEqual([
      { columns: ["customer_id"], table: "customers", references: ["id"], inferred: true },
      { columns: ["status"], table: "statuses", references: ["code"], inferred: true },
    ]);
    expect((await table("audit_log")).foreignKeys).toEqual([]);
  });

  it("changes nothing where nothing changed", async () => {
    const { sources } = await withShop();
    const before = await sources.show("shop");
    expect((await sources.sync()).sources[0].changes).toEqual([]);
    expect((await sources.sync({ full: true })).sources[0].changes).toEqual([]);
    expect(await sources.show("shop")).toEqual(before);
  });

  it("lists what changed and what that breaks, and keeps people's edits", async () => {
    const { sources, url, table } = await withShop({
      terms: [{ term: "big order", table: "orders", sql: "total > 10" }],
      examples: [{ question: "How many audits?", query: "SELECT count(*) FROM audit_log" }],
    });
    await sources.edit({ name: "shop", tables: { Orders: { description: "What was bought", owner: "sales" } } });
    await sources.record({
      question: "revenue",
      savedAs: "revenue",
      uses: [{ source: "shop", table: "orders", columns: ["total"] }],
    });
    await sources.record({
      question: "states",
      savedAs: "unharmed",
      uses: [{ source: "shop", table: "orders", columns: ["status"] }],
    });
    sqliteFile(
      "ALTER TABLE orders RENAME total TO amount; DROP TABLE audit_log; INSERT INTO statuses VALUES ('N', 'new')",
      url,
    );

    const [{ changes, breaks }] = (await sources.sync()).sources;
    expect(changes).toEqual([
      { change: "added", table: "orders", column: "amount" },
      { change: "removed", table: "orders", column: "total" },
      { change: "data", table: "statuses", detail: "2 -> 3 rows" },
      { change: "removed", table: "audit_log" },
    ]);
    expect(breaks).toEqual([
      { kind: "saved", name: "revenue", needs: "orders.total" },
      { kind: "term", name: "big order", needs: "orders.total" },
      { kind: "example", name: "How many audits?", needs: "audit_log" },
    ]);
    expect(await table("orders")).toMatchObject({
      description: "What was bought",
      describedBy: "person",
      owner: "sales",
    });
  });

  it("goes on past a table that cannot be read, and keeps what it knew of it", async () => {
    const { sources, url, table } = await withShop();
    sqliteFile("CREATE VIEW checks AS SELECT id FROM audit_log", url);
    await sources.sync();
    sqliteFile("DROP TABLE audit_log", url);
    const [{ unreadable, tables }] = (await sources.sync()).sources;
    expect([unreadable.map((one) => one.table), tables]).toEqual([["checks"], 4]);
    expect((await table("checks")).columns).toHaveLength(1);
  });

  it("leaves the catalog as it was when a source is gone", async () => {
    const { sources, url } = await withShop();
    const before = await sources.list();
    rmSync(url);
    expect((await sources.sync()).failed).toMatchObject([{ name: "shop", error: failure("not_found") }]);
    await expect(sources.add({ name: "other", url })).rejects.toMatchObject(failure("not_found", /no file or folder/));
    expect(await sources.list()).toEqual(before);
  });

  it("runs by itself on a schedule", async () => {
    const { sources, url } = await withShop({ syncEvery: "1s" });
    sqliteFile("CREATE TABLE later (id)", url);
    await expect.poll(async () => (await sources.list())[0].tables, { timeout: 60_000, interval: 250 }).toBe(5);
  });

  it("has a model draft missing descriptions, from a prompt with nothing sensitive in it", async () => {
    const prompts = [];
    const usage = { tokens: 1, costUsd: 0 };
    const chat = async ({ messages, schema }) => {
      prompts.push(JSON.stringify([messages, schema]));
      const columns = Object.keys(schema.properties.columns.properties).map((name) => [name, `The ${name}`]);
      const value = { description: "People who buy", columns: Object.fromEntries(columns) };
      return { text: JSON.stringify(value), value, toolCalls: [], model: "scripted", usage };
    };
    const models = [{ name: "scripted", worstCase: () => usage, chat }];
    const { sources, table } = await withShop({ include: ["customers"], sensitive: ["ssn"] }, { models });
    await sources.sync({ draft: true });
    await sources.sync({ full: true, draft: true });
    expect(prompts).toEqual([expect.stringContaining("Ada")]);
    expect(prompts[0]).not.toContain("ssn");
    expect(await table("customers")).toMatchObject({ description: "People who buy", describedBy: "model" });
  });
});

describe("adding", () => {
  it("leaves out excluded tables, and refuses a misspelt name before reading a value", async () => {
    const { sources, url } = await withShop({ exclude: ["audit_*"] });
    expect((await sources.list())[0].tables).toBe(3);
    await expect(sources.add({ name: "b", url, exclude: ["audit_lgo"] })).rejects.toMatchObject(
      failure("not_found", /"audit_log"/),
    );
    await expect(sources.add({ name: "b", url, sensitive: ["customers.snn"] })).rejects.toMatchObject(
      failure("not_found", /customers.ssn/),
    );
  });

  it("gives a source for each database in a folder, and takes no name that is in use", async () => {
    const { sources } = await withShop();
    const folder = folderOf({ "c.sqlite": "this is no database, whatever its name may say" });
    for (const name of ["a.db", "shop.sqlite"]) sqliteFile(SHOP, join(folder, name));
    const report = await sources.add({ url: folder });
    expect(report.sources.map(({ name }) => name)).toEqual(["a"]);
    expect(report.failed.map(({ name, error }) => [name, error.code])).toEqual([
      ["c", "bad_file"],
      ["shop", "conflict"],
    ]);
  });

  it("keeps the settings that a second add leaves out", async () => {
    const { sources, url } = await withShop({ exclude: ["audit_log"], load: { maxRows: 2 }, sensitive: ["ssn"] });
    await sources.add({ url, owner: "sales" });
    expect(await sources.show("shop")).toMatchObject({
      owner: "sales",
      connection: { load: { maxRows: 2 } },
      tables: { length: 3 },
    });
  });

  it("finds a graph in edge tables", async () => {
    const { sources } = await open();
    const url = folderOf({ "parts.csv": "id,name\np1,bolt\np2,nut\n", "fits.csv": "source,target\np1,p2\n" });
    await sources.add({ name: "parts", url });
    expect((await sources.show("parts")).graph).toEqual({
      nodes: [{ label: "parts", table: "parts", key: "id", name: "name" }],
      relations: [{ name: "fits", from: "parts", to: "parts", edges: { table: "fits", from: "source", to: "target" } }],
    });
  });

  it("keeps tenants apart", async () => {
    const { sources } = await withShop();
    expect(await sources.list({ tenant: "other" })).toEqual([]);
    expect(await sources.search({ query: "customers" }, { tenant: "other" })).toEqual([]);
  });

  it("resolves for an agent only the sources that it has not cached", async () => {
    const asker = defineAgent({
      name: "asker",
      inputs: { known: z.record(z.string(), z.string()) },
      outputs: { fresh: z.array(z.string()) },
      process: async ({ known }, ctx) => ({
        fresh: (await ctx.request(dataResolve, { known })).sources.map(({ name }) => name),
      }),
    });
    const { weir, sources } = await withShop({}, { agents: [asker] });
    const known = { shop: (await sources.show("shop")).revision };
    const plan = {
      steps: { ask: { agent: "asker", inputs: { known: { value: known } } } },
      outputs: { fresh: { from: "ask.fresh" } },
    };
    const session = await weir.sessions.create();
    expect((await session.run({ plan })).outputs).toEqual({ fresh: [] });
    await sources.edit({ name: "shop", owner: "sales" });
    expect((await session.run({ plan })).outputs).toEqual({ fresh: ["shop"] });
  });
});

const postgres = await testServer("postgres");
describe("secrets", () => {
  it("never stores or finds a sensitive column's values", async () => {
    const { weir, sources, table, dataDir } = await withShop({ sensitive: ["customers.ssn"] });
    expect((await table("customers")).columns[3]).toEqual({
      name: "ssn",
      type: "text",
      nativeType: "TEXT",
      sensitive: true,
    });
    expect(await sources.search({ query: "ssn", level: "column" })).toEqual([]);
    await weir.close();
    expect(filesHolding(dataDir, "Ada")).not.toEqual([]);
    expect(filesHolding(dataDir, "ssn-one")).toEqual([]);
  });

  it("forgets the values of a column that is marked later", async () => {
    const { sources } = await withShop();
    await sources.edit({ name: "shop", tables: { customers: { columns: { name: { sensitive: true } } } } });
    expect(JSON.stringify(await sources.show("shop"))).not.toContain("Ada");
    expect(await sources.search({ query: "Ada" })).toEqual([]);
  });

  it("forgets them also where they explain another table's codes", async () => {
    const { sources, table } = await withShop();
    await sources.edit({ name: "shop", sensitive: ["statuses.name"] });
    expect(JSON.stringify(await sources.show("shop"))).not.toContain("shipped");
    await sources.sync();
    expect((await table("customers")).columns[2].profile.values[0].meaning).toBe("California");
  });

  it.each(["host=db user=ada password=hunter2", "ada:hunter2@db/hr", "postgres:/ada:hunter2@db"])(
    "refuses %s before it is stored",
    async (url) => {
      const { weir, sources, dataDir } = await open();
      await expect(sources.add({ url })).rejects.toMatchObject(
        failure("invalid_input", /^(?!.*hunter2).*postgres:\/\//),
      );
      await weir.close();
      expect(filesHolding(dataDir, "hunter2")).toEqual([]);
    },
  );

  it.skipIf(!postgres)("keeps a password in a URL out of the log and the catalog", async () => {
    const { weir, sources, dataDir } = await open();
    const password = new URL(postgres).password || "s3cr@t/pass";
    const url = postgres.replace(/(:[^:/@]*)?@/, `:${password}@`);
    const shown = [
      await sources.add({ name: "pg", url, load: { sampleRows: 0 } }),
      await sources.sync(),
      await sources.show("pg"),
    ];
    expect(shown[1].failed).toEqual([]);
    expect(JSON.stringify(shown)).not.toContain(`:${password}`);
    await weir.close();
    expect(filesHolding(dataDir, `:${password}@`)).toEqual([]);
  });
});

describe("search", () => {
  it("finds a code by its meaning, and says so", async () => {
    const { sources } = await withShop();
    const [best] = await sources.search({ query: "who lives in California or nearby" });
    expect(best).toMatchObject({ source: "shop", table: "customers", values: [{ column: "state", value: "CA" }] });
    expect(best.why).toContain("state holds CA, which means California");
  });

  it("learns from business terms and from queries that worked", async () => {
    const { sources } = await withShop({ terms: [{ term: "whale", table: "customers" }] });
    const first = async (query) => (await sources.search({ query }))[0]?.table;
    expect([await first("whales"), await first("turnover")]).toEqual(["customers", undefined]);
    await sources.record({
      question: "turnover by month",
      query: "SELECT 1",
      accepted: true,
      uses: [{ source: "shop", table: "orders" }],
    });
    expect(await first("turnover")).toBe("orders");
    expect((await sources.show("shop")).examples).toEqual([
      { question: "turnover by month", query: "SELECT 1", tables: ["orders"] },
    ]);
  });

  it("works at every level, and forgets a source that is removed", async () => {
    const { sources } = await withShop({ lake: "retail", lakehouse: "europe" });
    const tables = [{ name: "flights", database: "ops", columns: [{ name: "runway", type: "text" }] }];
    await sources.describe([{ name: "air", lake: "travel", lakehouse: "asia", tables }]);
    const first = async (level) => (await sources.search({ query: "runway", level }))[0]?.name;
    const levels = ["lakehouse", "lake", "source", "database", "table", "column"];
    expect(await Promise.all(levels.map(first))).toEqual(["asia", "travel", "air", "ops", "flights", "runway"]);
    expect(await sources.search({ query: "runway", sources: ["shop"] })).toEqual([]);
    await sources.remove("air");
    expect(await Promise.all(levels.map(first))).toEqual(levels.map(() => undefined));
    await expect(sources.show("shpo")).rejects.toMatchObject(failure("not_found", /"shop"/));
  });
});

const embedder = await realEmbedder();
describe.skipIf(!embedder)("with the embedding model", () => {
  it("embeds nothing on a second sync, even after a restart", async () => {
    const settings = { dataDir: scratchFolder(), config: false, models: [] } as const;
    const first = await createWeir(settings);
    expect((await first.sources.add({ url: sqliteFile(SHOP) }).finally(() => first.close())).embedded).toBeGreaterThan(
      0,
    );
    const { sources } = closedAfterTest(await createWeir(settings));
    expect((await sources.sync()).embedded).toBe(0);
    expect((await sources.search({ query: "clients" }))[0].table).toBe("customers");
  });
});

const jobs = sharedData("jobs");
describe.skipIf(!jobs)("O*NET and the US cities", () => {
  it("read with all their rows, their keys and their graph", async () => {
    const { sources } = await open();
    await sources.add({ url: jobs });
    const { tables, graph } = await sources.show("jobs");
    const named = Object.fromEntries(tables.map((table) => [table.name, table]));
    expect([named.us_cities.rows, named.alternate_titles.rows]).toEqual([29_880, 52_754]);
    expect(named.alternate_titles.foreignKeys).toMatchObject([{ table: "occupation_data" }]);
    expect(graph.nodes).toMatchObject([{ table: "occupation_data", name: "Title" }]);
  });
});
