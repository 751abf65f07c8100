import { createHash } from "node:crypto";
import { join } from "node:path";
import { openSqliteStore, storedVectors } from "@weir/store";
import { describe, expect, it } from "vitest";
import { realEmbedder } from "../../../test/support/embedder.ts";
import { closedAfterTest, scratchFolder } from "../../../test/support/scratch.ts";
import { createTextVectors, HybridIndex, TableIndex } from "./index.ts";
import { addTo, normalize } from "./vector-math.ts";

const model = await realEmbedder();

const TOOLS = [
  { id: "forecast", name: "getForecast", description: "Gives the weather for a place" },
  { id: "fx", name: "convertCurrency", description: "Converts money at today's exchange rate", details: ["iban"] },
  { id: "hotel", name: "bookHotel", description: "Reserves a hotel room" },
  { id: "reviews", name: "hotelReviews", description: "Shows what guests wrote about a hotel room" },
  { id: "zx", name: "zx9", description: "An internal service" },
];

const table = (group, name, columns, rest = {}) => ({
  id: `${group}.${name}`,
  group,
  name,
  columns: columns.map((column) => (typeof column === "string" ? { name: column } : column)),
  ...rest,
});
const TABLES = [
  table("music", "singer", ["singer_id", "name", "age"]),
  table("music", "concert", ["concert_id", "year"]),
  table("shop", "t_misc", ["a", "b"]),
  table("shop", "t_link", ["a", "b"], { references: ["shop.customers"] }),
  table("shop", "customers", ["name", { name: "country", values: ["Brazil", "New Zealand"] }]),
  table("farm", "animals", ["name", { name: "c14", description: "Litres of milk a day" }]),
];

async function openStore() {
  return closedAfterTest(await openSqliteStore({ path: join(scratchFolder(), "store.db") }));
}

function textVectors(store, embedder, tenant = "t") {
  return createTextVectors({
    embedder: async () => embedder,
    vectors: storedVectors(store),
    name: "test.texts",
    tenant,
  });
}

async function filled(Index, documents, embedder) {
  const index = new Index(textVectors(await openStore(), embedder));
  index.put(documents);
  return index;
}

const found = async (index, query, limit = 1, filter = undefined) =>
  (await index.search({ query, limit, filter })).map(({ id }) => id);

describe("by words alone", () => {
  it("gives only the documents that match, with no similarity", async () => {
    const index = await filled(HybridIndex, TOOLS, undefined);
    expect(await index.search({ query: "the IBAN", limit: 5 })).toEqual([
      { id: "fx", score: expect.any(Number), why: ["has the words iban"] },
    ]);
    expect(await found(index, "Find the weather. Pass my iban along.", 5)).toHaveLength(2);
  });

  it("fills the limit from what passes a filter", async () => {
    const index = await filled(HybridIndex, TOOLS, undefined);
    expect(await found(index, "book a hotel", 1, (id) => id !== "hotel")).toEqual(["reviews"]);
  });

  it("follows changes and deletions", async () => {
    const index = await filled(HybridIndex, TOOLS, undefined);
    await index.prepare();
    index.replaceAll([{ ...TOOLS[0], description: "Tells the tides" }]);
    expect(await found(index, "weather hotel")).toEqual([]);
    expect(await found(index, "tides")).toEqual(["forecast"]);
  });

  it("says where in a table each word was found", async () => {
    const index = await filled(TableIndex, TABLES, undefined);
    const why = async (query) => (await index.search({ query, limit: 1 }))[0].why;
    expect(await why("customers from Brazil")).toEqual([
      "its name matches customers",
      "a value of country matches brazil",
    ]);
    expect(await why("milk")).toEqual(["the description of c14 matches milk"]);
    expect(await found(index, "volcano")).toEqual([]);
  });

  it("puts a matching table's neighbour before the rest of its source", async () => {
    const hits = await (await filled(TableIndex, TABLES, undefined)).search({ query: "customers", limit: 9 });
    expect(hits.map(({ id }) => id)).toEqual(["shop.customers", "shop.t_link", "shop.t_misc"]);
    expect(hits[1].why).toEqual(["joins customers"]);
  });

  it.each([
    ["departments", "dept"],
    ["institutions", "inst"],
    ["lap times", "laptimes"],
    ["last name", "lname"],
    ["sports", "sportsinfo"],
  ])("finds %s where a name has %s", async (query, name) => {
    const index = await filled(TableIndex, [...TABLES, table("old", "t1", [name])], undefined);
    expect(await found(index, query)).toEqual(["old.t1"]);
  });

  it("brings the table that links two which a question names, though no key is declared", async () => {
    const press = [
      table("press", "memos", ["memo_id", "text"]),
      table("press", "authors", ["author_id", "name"]),
      table("press", "xref", ["seq", "author_id", "paper_id"]),
      table("press", "papers", ["paper_id", "title"]),
    ];
    const hits = await (await filled(TableIndex, press, undefined)).search({ query: "names and titles", limit: 4 });
    expect(hits.map(({ id }) => id).slice(2)).toEqual(["press.xref", "press.memos"]);
    expect(hits[2].score).toBeGreaterThan(3 * hits[3].score);
    expect(hits[0].score).toBeLessThanOrEqual(1);
  });

  it("follows declared keys from a table that is named to one that holds a value", async () => {
    const refers = (...names) => ({ references: names.map((name) => `s.${name}`) });
    const shop = [
      table("s", "suppliers", ["id", "name"]),
      table("s", "customers", ["id", "name"]),
      table("s", "products", ["id", { name: "name", values: ["Kettle"] }, "sup"], refers("suppliers")),
      table("s", "orders", ["id", "cust"], refers("customers")),
      table("s", "ord_ln", ["ord", "prod", "qty"], refers("orders", "products")),
    ];
    const ids = await found(await filled(TableIndex, shop, undefined), "Which customers bought a Kettle?", 5);
    expect(ids.at(-1)).toBe("s.suppliers");
  });

  it("takes a word that says how to sort for less than one that says what to find", async () => {
    const index = await filled(TableIndex, [...TABLES, table("shop", "orders", ["total"])], undefined);
    expect(await found(index, "animals in alphabetical order")).toEqual(["farm.animals"]);
    expect(await found(index, "all orders")).toEqual(["shop.orders"]);
  });

  it("brings a table of each source that a question needs", async () => {
    const index = await filled(TableIndex, TABLES, undefined);
    expect((await found(index, "Which singers are customers from Brazil?", 2)).sort()).toEqual([
      "music.singer",
      "shop.customers",
    ]);
  });

  it("fills a limit beyond the tables that it would join, from those that pass", async () => {
    const many = Array.from({ length: 300 }, (_, i) => table(`g${i % 30}`, `sales_${i}`, ["tenant_id", "amount"]));
    const ids = await found(await filled(TableIndex, many, undefined), "sales", 200, (id) => !id.startsWith("g0."));
    expect(new Set(ids).size).toBe(200);
    expect(ids.filter((id) => id.startsWith("g0."))).toEqual([]);
  });
});

describe.skipIf(!model)("with the embedding model", () => {
  it("finds a document that shares no word with the query", async () => {
    expect(await found(await filled(HybridIndex, TOOLS, model), "Will it rain tomorrow?")).toEqual(["forecast"]);
  });

  it("says which of a query's words a document has the like of", async () => {
    const [hit] = await (await filled(HybridIndex, TOOLS, model)).search({
      query: "hotels for cash",
      limit: 5,
      filter: (id) => id === "fx",
    });
    expect(hit.why).toEqual(["has words related to cash"]);
  });

  it("brings a document for each thing that a request asks", async () => {
    const query = "Reserve a quiet hotel room near the old harbour for two guests. Will it rain there?";
    expect(await found(await filled(HybridIndex, TOOLS, model), query, 3)).toContain("forecast");
  });

  it("learns from past requests, without burying the others or quoting them", async () => {
    const index = await filled(HybridIndex, TOOLS, model);
    const query = "I forgot my login, can you let me back in?";
    const uses = ["Can you reset the password of Ada?", "I am locked out of my account", "Can you help me sign in?"];
    index.put([{ ...TOOLS[4], uses }]);
    const [hit] = await index.search({ query, limit: 1 });
    expect(hit).toMatchObject({
      id: "zx",
      why: [expect.stringMatching(/^served a request like this one \(0\.\d+\)$/)],
    });
    expect(await found(index, "Can you help me with my euros?")).toEqual(["fx"]);
  });

  it("teaches each document only its own part of a request that several served", async () => {
    const index = await filled(HybridIndex, TOOLS, model);
    const uses = ["Is a storm coming to Lisbon? Change my zlotys into dollars."];
    const learnedBy = async () =>
      (await index.search({ query: "zlotys", limit: 5 }))
        .filter(({ why }) => why.includes("past requests had zlotys"))
        .map(({ id }) => id);
    index.put([{ ...TOOLS[0], uses }]);
    expect(await learnedBy()).toEqual(["forecast"]);
    index.put([{ ...TOOLS[1], uses }]);
    expect(await learnedBy()).toEqual(["fx"]);
  });

  it("finds a table by a synonym, and by a past question", async () => {
    const index = await filled(TableIndex, TABLES, model);
    const [hit] = await index.search({ query: "How many vocalists are there?", limit: 1 });
    expect(hit).toMatchObject({ id: "music.singer", why: ["its name is related to vocalists"] });
    index.put([{ ...TABLES[2], queries: ["Which parcels were sent back last week?"] }]);
    expect(await found(index, "Which packages were sent back?")).toEqual(["shop.t_misc"]);
  });

  it("embeds a text once, and again for another model or tenant", async () => {
    const store = await openStore();
    async function embeddedBy(vectors) {
      const index = new TableIndex(vectors);
      index.put(TABLES);
      await index.prepare();
      return vectors.embedded;
    }
    const first = await embeddedBy(textVectors(store, model));
    expect(first).toBeGreaterThan(TABLES.length);
    expect(await embeddedBy(textVectors(store, model))).toBe(0);
    expect(await embeddedBy(textVectors(store, { ...model, id: "another" }))).toBe(first);
    expect(await embeddedBy(textVectors(store, model, "other"))).toBe(first);
  });

  it("drops the vectors that only a deleted document needed", async () => {
    const vectors = textVectors(await openStore(), model);
    const index = new TableIndex(vectors);
    index.put(TABLES);
    await index.prepare();
    index.delete(["farm.animals"]);
    await index.prepare();
    const before = vectors.embedded;
    await vectors.ofDocuments(["animals", "name"]);
    expect(vectors.embedded - before).toBe(1);
  });

  it("indexes at the next search what a failed one could not", async () => {
    let failures = 1;
    const embed = (texts) => (failures-- > 0 ? Promise.reject(new Error("out of memory")) : model.embed(texts));
    const index = await filled(HybridIndex, TOOLS, { ...model, embed });
    await expect(found(index, "weather")).rejects.toThrow("out of memory");
    expect(await found(index, "weather")).toEqual(["forecast"]);
  });
});

it("finds by its sketch the one near document among thousands", async () => {
  const draw = (seed) =>
    Float32Array.from(createHash("shake256", { outputLength: 384 }).update(seed).digest(), (byte) => byte - 127.5);
  const vectorOf = (text) => normalize(text === "needle" ? addTo(draw("needle"), draw("d 1234: "), 0.6) : draw(text));
  const embed = async (texts) => texts.map(vectorOf);
  const index = new HybridIndex({ ofDocuments: embed, ofQueries: embed, async forget() {} });
  index.put(Array.from({ length: 3000 }, (_, i) => ({ id: `d${i}`, name: `d${i}` })));
  expect(await found(index, "needle")).toEqual(["d1234"]);
  expect(await found(index, "needle", 5, (id) => id === "d7")).toEqual(["d7"]);
  expect(await found(index, "D42")).toEqual(["d42"]);
});
