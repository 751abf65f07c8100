import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { QdrantClient } from "@qdrant/js-client-rest";
import { Valkey } from "iovalkey";
import { Decimal128, MongoClient, ObjectId } from "mongodb";
import neo4j from "neo4j-driver";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { testServer, uniqueName } from "../support/servers.ts";
import { connect, failure, folderOf, sql } from "./support.ts";

const [mongodb, bolt, valkey, qdrant] = await Promise.all(
  (["mongodb", "neo4j", "valkey", "qdrant"] as const).map(testServer),
);
const typesOf = ({ columns }) => Object.fromEntries(columns.map(({ name, type }) => [name, type]));

describe.skipIf(!mongodb)("MongoDB", () => {
  const name = uniqueName("people");
  const url = `${mongodb}/${name}`;
  const id = new ObjectId();
  const pipeline = (...stages) => ({ language: "mongodb" as const, table: "profiles", pipeline: stages });
  let client: MongoClient;
  beforeAll(async () => {
    client = new MongoClient(url);
    await client
      .db()
      .collection("profiles")
      .insertMany([
        {
          _id: id,
          name: "Ada",
          home: { city: "Oslo", geo: { lat: 59.9 } },
          skills: ["sql"],
          pay: new Decimal128("1.5"),
          at: new Date(0),
        },
        { name: "Bo", home: null, pay: 2 },
      ]);
  });
  afterAll(() =>
    client
      .db()
      .dropDatabase()
      .finally(() => client.close()),
  );

  it("infers the fields of documents, and samples only those asked for", async () => {
    const source = await connect(url);
    const [table] = (await source.describe()).tables;
    expect(table).toMatchObject({ name: "profiles", kind: "collection", rows: 2, primaryKey: ["_id"] });
    const expected = {
      _id: "text",
      name: "text",
      "home.city": "text",
      "home.geo.lat": "number",
      skills: "array",
      pay: "number",
      at: "timestamp",
    };
    expect(typesOf(table)).toEqual(expected);
    expect((await source.sample({ table, columns: ["home.city"], rows: 5 })).rows).toEqual([["Oslo"], [null]]);
  });

  it("runs a pipeline in Extended JSON", async () => {
    const source = await connect(url);
    const { rows } = await source.query(pipeline({ $match: { _id: { $oid: id.toHexString() } } }));
    expect(rows).toEqual([[id.toHexString(), "Ada", "Oslo", 59.9, ["sql"], 1.5, "1970-01-01T00:00:00.000Z"]]);
    expect((await source.query(pipeline(), { maxRows: 1 })).truncated).toBe(true);
  });

  it("refuses stages that write or run code", async () => {
    const source = await connect(url);
    for (const stage of [{ $out: "copy" }, { $merge: "copy" }, { $match: { $expr: { $function: { body: "x" } } } }]) {
      await expect(source.query(pipeline(stage))).rejects.toMatchObject(failure("read_only"));
    }
    expect(await client.db().listCollections({ name: "copy" }).toArray()).toEqual([]);
  });

  it("ends a cancelled pipeline in the server", async () => {
    const fanOut = [{ $set: { n: { $range: [0, 5000] } } }, { $unwind: "$n" }];
    const endless = pipeline(...fanOut, ...fanOut, ...fanOut, { $count: "n" });
    await expect((await connect(url)).query(endless, { signal: AbortSignal.timeout(500) })).rejects.toMatchObject(
      failure("cancelled"),
    );
    const running = () =>
      client
        .db("admin")
        .aggregate([{ $currentOp: {} }, { $match: { ns: `${name}.profiles` } }])
        .toArray();
    await expect.poll(running, { timeout: 10_000 }).toEqual([]);
  });

  it("says that a password is wrong", async () => {
    await expect((await connect(url.replace("//", "//ada:wrong@"))).describe()).rejects.toMatchObject(
      failure("wrong_password"),
    );
  });
});

describe.skipIf(!bolt)("Neo4j", () => {
  const [label, type] = [uniqueName("Part"), uniqueName("FITS")];
  const cypher = (text, params = {}) => ({ language: "cypher" as const, text, params });
  const write = async (text) => {
    const driver = neo4j.driver(bolt, undefined, { telemetryDisabled: true });
    await driver.executeQuery(text).finally(() => driver.close());
  };
  beforeAll(() =>
    write(
      `CREATE (:${label} {name: 'bolt', size: 8})-[:${type} {since: date('2024-01-02')}]->(:${label} {name: 'nut'})`,
    ),
  );
  afterAll(() => write(`MATCH (n:${label}) DETACH DELETE n`));

  it("describes labels, relations and their properties", async () => {
    const source = await connect(bolt);
    const { tables, graph } = await source.describe({ wants: (name) => name === label || name === type });
    expect(tables.map((table) => [table.kind, table.rows, typesOf(table)])).toEqual([
      ["nodes", 2, { name: "text", size: "integer" }],
      ["relation", 1, { since: "date" }],
    ]);
    expect(graph).toEqual({
      nodes: [{ label, table: label, name: "name" }],
      relations: [{ name: type, from: label, to: label }],
    });
    expect((await source.sample({ table: tables[1], columns: ["since"], rows: 5 })).rows).toEqual([["2024-01-02"]]);
  });

  it("binds values, limits among them", async () => {
    const source = await connect(bolt);
    const text = `MATCH (a:${label} {name: $name})-->(b) RETURN a.size AS size, b LIMIT $most`;
    expect(await source.query(cypher(text, { name: "bolt", most: 1 }))).toEqual({
      columns: ["size", "b"],
      rows: [[8, { name: "nut" }]],
      truncated: false,
    });
    expect(await source.query(cypher(text, { name: "none", most: 1 }))).toMatchObject({
      columns: ["size", "b"],
      rows: [],
    });
    expect(await source.query(cypher("UNWIND range(1, 5000) AS n RETURN n"), { maxRows: 2 })).toMatchObject({
      rows: [[1], [2]],
      truncated: true,
    });
  });

  it("refuses writes, files and commands", async () => {
    const source = await connect(bolt);
    const texts = [
      `CREATE (:${label})`,
      `RETURN 1; CREATE (:${label})`,
      "LOAD CSV FROM 'file:///none.csv' AS row RETURN row",
      "CALL dbms.components()",
    ];
    for (const text of texts)
      await expect(source.query(cypher(text)), text).rejects.toMatchObject(failure("read_only"));
    expect((await source.query(cypher(`MATCH (n:${label}) RETURN count(n)`))).rows).toEqual([[2]]);
  });

  it("stops a cancelled query", async () => {
    const endless = cypher("UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN sum(a % b)");
    await expect((await connect(bolt)).query(endless, { signal: AbortSignal.timeout(1500) })).rejects.toMatchObject(
      failure("cancelled"),
    );
  });
});

describe.skipIf(!valkey)("Valkey", () => {
  const prefix = uniqueName("user");
  const wants = (name) => name.startsWith(prefix);
  let client: Valkey;
  beforeAll(async () => {
    client = new Valkey(valkey);
    await client.hset(`${prefix}:1`, { name: "Ada", plan: "pro" });
    await client.hset(`${prefix}:2`, { name: "Bo", plan: "free" });
    await client.set(`${prefix}:1:cart`, '{"total": 2.5}');
  });
  afterAll(async () => client.del(await client.keys(`${prefix}:*`)).finally(() => client.disconnect()));

  it("makes a table of each prefix, and looks rows up by key or field", async () => {
    const source = await connect(valkey);
    expect((await source.describe({ wants })).tables.map((table) => [table.name, table.rows, typesOf(table)])).toEqual([
      [prefix, 2, { key: "text", name: "text", plan: "text" }],
      [`${prefix}_cart`, 1, { key: "text", total: "number" }],
    ]);
    const names = async (where) =>
      (await source.query({ language: "scan", table: prefix, columns: ["name"], where })).rows;
    expect(await names({ plan: ["pro"] })).toEqual([["Ada"]]);
    expect(await names({ key: [`${prefix}:2`, `${prefix}:9`, `${prefix}:1:cart`] })).toEqual([["Bo"]]);
  });

  it("tells a wrong password from a missing permission", async () => {
    await client.call("ACL", "SETUSER", prefix, "on", ">right", "+ping");
    onTestFinished(async () => void (await client.call("ACL", "DELUSER", prefix)));
    const as = (password) => connect(valkey.replace("//", `//${prefix}:${password}@`));
    await expect((await as("wrong")).describe()).rejects.toMatchObject(failure("wrong_password"));
    await expect((await as("right")).describe()).rejects.toMatchObject(failure("permission_denied"));
  });
});

describe.skipIf(!qdrant)("Qdrant", () => {
  it("reads payloads as rows: filtered, or nearest first", async () => {
    const name = uniqueName("notes");
    const client = new QdrantClient({ url: qdrant, checkCompatibility: false });
    await client.createCollection(name, { vectors: { size: 2, distance: "Cosine" } });
    onTestFinished(async () => void (await client.deleteCollection(name)));
    const points = [
      { id: 1, vector: [1, 0], payload: { topic: "east", stars: 4 } },
      { id: 2, vector: [0, 1], payload: { topic: "north", stars: 5 } },
    ];
    await client.upsert(name, { points });
    const source = await connect(`${qdrant.replace("http", "qdrant")}/${name}`);
    const [table] = (await source.describe()).tables;
    expect([table.rows, typesOf(table)]).toEqual([2, { id: "integer", topic: "text", stars: "integer" }]);
    const scan = (more) => source.query({ language: "scan", table: name, columns: ["topic"], ...more });
    expect((await scan({ where: { stars: [5] } })).rows).toEqual([["north"]]);
    expect((await scan({ nearest: [0, 1] })).rows).toEqual([
      ["north", 1],
      ["east", 0],
    ]);
    const missing = await connect(`${qdrant.replace("http", "qdrant")}/${name}_no`);
    expect((await missing.describe()).unreadable[0].error).toMatchObject(failure("not_found"));
  });
});

describe("a server that hangs up", () => {
  it.each([
    "postgres://u@HOST/d",
    "mysql://u@HOST/d",
    "mongodb://HOST/d?serverSelectionTimeoutMS=300",
    "bolt://HOST",
    "redis://HOST",
    "qdrant://HOST/c",
  ])("%s is unreachable", async (url) => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const source = await connect(url.replace("HOST", `127.0.0.1:${(server.address() as AddressInfo).port}`));
    await expect(source.describe()).rejects.toMatchObject(failure("unreachable", /cannot be reached/));
  });
});

describe("a model", () => {
  it("answers as a typed table, each row once", async () => {
    const calls = [];
    const askModel = async (call) => {
      calls.push(call);
      return {
        value: {
          rows: [
            { moon: "Io", km: 3643 },
            { moon: "Io", km: 3643 },
          ],
        },
      };
    };
    const columns = [
      { name: "moon", type: "text" },
      { name: "km", type: "integer" },
    ] as const;
    const { rows } = await (await connect("model:large")).query(
      { language: "prompt", question: "Moons?", columns },
      { askModel },
    );
    expect(rows).toEqual([["Io", 3643]]);
    expect(calls[0]).toMatchObject({
      model: "large",
      schema: { properties: { rows: { items: { properties: { km: { type: "integer" } } } } } },
    });
  });
});

describe("text documents", () => {
  const page = (content) =>
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents ${content} 0 R/Resources<</Font<</F 7 0 R>>>>>>`;
  const stream = (text) => `<</Length ${text.length + 27}>>stream\nBT /F 12 Tf 9 99 Td (${text}) Tj ET\nendstream`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>",
    page(5),
    page(6),
    stream("First page"),
    stream("Second page"),
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
  ];
  const pdf = `%PDF-1.4\n${objects.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join("")}trailer<</Root 1 0 R>>\n%%EOF`;

  it("become passages that say where they are from, and a broken one stops no other", async () => {
    const source = await connect(
      folderOf({
        "a.md": "# Leave\r\n\r\n## Sick days\r\nTen a year.\r\n```\r\n# no heading\r\n```\r\n",
        "b.html": "<title>x</title><script>hidden()</script><h1>Pay &amp; perks</h1><p>Paid\n monthly.</p>",
        "c.pdf": pdf,
        "d.pdf": "not a PDF",
      }),
    );
    expect((await source.describe()).tables[0]).toMatchObject({
      kind: "chunks",
      rows: 4,
      warnings: [expect.stringContaining("d.pdf")],
    });
    expect((await source.query(sql("SELECT * FROM t"))).rows).toEqual([
      ["a.md", null, "Leave > Sick days", 1, "Ten a year.\n```\n# no heading\n```"],
      ["b.html", null, "Pay & perks", 1, "Paid monthly."],
      ["c.pdf", 1, null, 1, "First page"],
      ["c.pdf", 2, null, 2, "Second page"],
    ]);
  });
});
