import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { Valkey } from "iovalkey";
import { Decimal128, Long } from "mongodb";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import type { Weir } from "weir";
import { by } from "../access/hiring.ts";
import { Stores } from "../data-planner/stores.ts";
import { testServer, uniqueName } from "../support/servers.ts";
import { connect, sqliteFile } from "./support.ts";

const [postgres, mariadb, mongodb, valkey, qdrant, neo4j] = await Promise.all(
  ["postgres", "mariadb", "mongodb", "valkey", "qdrant", "neo4j"].map(testServer),
);
const stores = new Stores();
let weir: Weir;
beforeAll(async () => {
  weir = await stores.weir();
}, 120_000);
afterAll(() => stores.close());

const rowsOf = async (sql, who = {}) => (await weir.query({ sql }, who)).rows;
const typesOf = async (name) =>
  Object.fromEntries((await weir.sources.show(name)).tables[0].columns.map((column) => [column.name, column.type]));

/** A double cannot tell these two apart. */
const [FIRST, SECOND] = ["1152921504606846977", "1152921504606846978"];
const [THIRD_OF_ALL, FORTUNE] = ["0.333333333333333333", "99999999999999.990000000000000001"];
const LEDGER = [
  "CREATE TABLE ledger (id BIGINT, amount DECIMAL(38, 18), memo TEXT)",
  `INSERT INTO ledger VALUES (${FIRST}, ${THIRD_OF_ALL}, 'first'), (${SECOND}, ${FORTUNE}, 'second'), (7, 1, 'small')`,
];
const entry = (id, amount, memo) => ({ id: Long.fromString(id), amount: new Decimal128(amount), memo });
const LEDGERS = {
  sqlite: () => sqliteFile(LEDGER.join(";"), join(stores.folder, "ledger.sqlite")),
  postgres: postgres && (() => stores.postgres(postgres, {}, LEDGER.join(";"))),
  mariadb: mariadb && (() => stores.mariadb(mariadb, {}, LEDGER)),
  mongodb:
    mongodb &&
    (() =>
      stores.mongodb(mongodb, {}, (db) =>
        db
          .collection("ledger")
          .insertMany([
            entry(FIRST, THIRD_OF_ALL, "first"),
            entry(SECOND, FORTUNE, "second"),
            entry("7", "1", "small"),
          ]),
      )),
};

describe.each(Object.keys(LEDGERS).filter((kind) => LEDGERS[kind]))("long numbers in %s", (kind) => {
  const ledger = `${kind}.ledger`;
  beforeAll(async () => {
    await weir.sources.add({ name: kind, url: await LEDGERS[kind](), access: [{ rows: { id: "attributes.entry" } }] });
    await weir.sources.add({
      name: `${kind}_ids`,
      url: sqliteFile(
        `CREATE TABLE picks (id INTEGER); INSERT INTO picks VALUES (${SECOND}), (7)`,
        join(stores.folder, `${kind}.sqlite`),
      ),
    });
  }, 120_000);

  it("finds a row by its id: as a literal, a parameter, a criterion, a join key and a row rule's value", async () => {
    expect(await rowsOf(`SELECT id, memo FROM ${ledger} WHERE id = ${SECOND}`)).toEqual([[SECOND, "second"]]);
    const byParameter = await weir.query({
      sql: `SELECT memo FROM ${ledger} WHERE id = $id`,
      parameters: { id: FIRST },
    });
    expect(byParameter.rows).toEqual([["first"]]);
    const byCriteria = await weir.query({ criteria: { from: ledger, where: { id: SECOND }, select: ["memo"] } });
    expect(byCriteria.rows).toEqual([["second"]]);
    expect(await rowsOf(`SELECT memo FROM ${ledger} JOIN ${kind}_ids.picks USING (id) ORDER BY 1`)).toEqual([
      ["second"],
      ["small"],
    ]);
    expect(await rowsOf(`SELECT memo FROM ${ledger}`, by("max", [], { entry: [SECOND, 8] }))).toEqual([["second"]]);
  });

  // SQLite has no decimal type.
  if (kind !== "sqlite") {
    it("keeps every digit of a decimal and of a sum, and gives a mean as a number", async () => {
      expect(await rowsOf(`SELECT amount FROM ${ledger} ORDER BY amount`)).toEqual([[THIRD_OF_ALL], [1], [FORTUNE]]);
      expect(await rowsOf(`SELECT memo FROM ${ledger} WHERE amount = ${THIRD_OF_ALL}`)).toEqual([["first"]]);
      expect(await rowsOf(`SELECT sum(amount), avg(amount) FROM ${ledger} WHERE amount < 2`)).toEqual([
        ["1.333333333333333333", expect.closeTo(2 / 3, 12)],
      ]);
    });
  }
});

it.skipIf(!neo4j)("finds a node by a long id", async () => {
  const create = (end) => `CREATE (:Entry${end} {id: toInteger(row.id), memo: row.memo})`;
  const { suffix, spec } = await stores.neo4j(neo4j, create, [
    { id: FIRST, memo: "first" },
    { id: SECOND, memo: "second" },
  ]);
  await weir.sources.add({ name: "graph", ...spec, access: [{ rows: { id: "attributes.entry" } }] });
  expect(await rowsOf(`SELECT id FROM graph.Entry${suffix} WHERE id = ${SECOND}`)).toEqual([[SECOND]]);
  expect(await rowsOf(`SELECT memo FROM graph.Entry${suffix}`, by("max", [], { entry: FIRST }))).toEqual([["first"]]);
});

it.skipIf(!postgres)("types PostgreSQL's columns by its catalog, whatever their types are named", async () => {
  const script = `
    CREATE DOMAIN weight AS numeric(8, 2); CREATE DOMAIN net_weight AS weight; CREATE DOMAIN integer_code AS text;
    CREATE TYPE number_kind AS ENUM ('odd', 'even'); CREATE TYPE text_state AS ENUM ('new', 'old');
    CREATE TABLE parcels (kg net_weight, code integer_code, kind number_kind, state text_state, fee money, kinds number_kind[],
      loads weight[], span numrange, extra jsonb);
    INSERT INTO parcels VALUES (8.25, '007', 'odd', 'new', 1200.5, '{odd,even}', '{1.5}', '[1,2)', '{"id": ${FIRST}}'),
      (30, '010', 'even', 'old', -3.07, '{}', '{}', '[3,4)', '{}')`;
  await weir.sources.add({ name: "typed", url: await stores.postgres(postgres, {}, script) });
  expect(Object.values(await typesOf("typed")).join()).toBe("number,text,text,text,number,array,array,text,json");
  expect(await rowsOf("FROM typed.parcels WHERE fee > 999.5")).toEqual([
    [8.25, "007", "odd", "new", 1200.5, ["odd", "even"], [1.5], "[1,2)", { id: FIRST }],
  ]);
  expect(await rowsOf("SELECT max(kg), min(fee), sum(fee), avg(fee) FROM typed.parcels")).toEqual([
    [30, -3.07, 1197.43, 598.715],
  ]);
  expect(await rowsOf("SELECT count(*) FROM typed.parcels WHERE state = 'lost' OR kind = 'even'")).toEqual([[1]]);
  expect((await weir.sources.show("typed")).tables[0].columns[4].profile).toMatchObject({ min: -3.07, max: 1200.5 });
});

it.skipIf(!mongodb)("compares MongoDB's decimals and doubles, each as written", async () => {
  const prices = [new Decimal128("4.35"), 4.35, new Decimal128("4.36"), new Decimal128("0.1")].map((price) => ({
    price,
  }));
  await weir.sources.add({
    name: "menu",
    url: await stores.mongodb(mongodb, {}, (db) => db.collection("dishes").insertMany(prices)),
  });
  const tests = { "= 4.35": 2, "<= 4.35": 3, "> 4.35": 1, ">= 0.1": 4, "<> 4.35": 2, "IN (0.1, 4.36)": 2 };
  for (const [test, count] of Object.entries(tests))
    expect([test, await rowsOf(`SELECT count(*) FROM menu.dishes WHERE price ${test}`)]).toEqual([test, [[count]]]);
});

it.skipIf(!valkey)("reads Redis's collections whole, and holds its rows to a rule", async () => {
  const [client, stem] = [new Valkey(valkey), uniqueName("k")];
  onTestFinished(async () => void (await client.del(await client.keys(`${stem}*`)).finally(() => client.disconnect())));
  const many = Array.from({ length: 10_050 }, (_, at) => `m${at}`);
  await client.rpush(`${stem}list:1`, ...many);
  await client.sadd(`${stem}set:1`, ...many);
  await client.zadd(`${stem}board:1`, 2.5, "bo", 0.1, "al");
  await client.xadd(`${stem}feed:1`, "5-1", "event", "paid");
  await client.mset(`${stem}note:1`, `{"owner":"null","id":${FIRST}}`, `${stem}note:2`, '{"id":2}');
  const access = [{ table: `${stem}note`, rows: { owner: "user" } }];
  await weir.sources.add({ name: "kv", url: valkey, include: [`${stem}*`], access });
  for (const table of ["list", "set"])
    expect(await rowsOf(`SELECT len(members) FROM kv.${stem}${table}`)).toEqual([[10_050]]);
  expect(await rowsOf(`SELECT members, scores FROM kv.${stem}board`)).toEqual([
    [
      ["al", "bo"],
      [0.1, 2.5],
    ],
  ]);
  expect(await rowsOf(`SELECT entries FROM kv.${stem}feed`)).toEqual([[[{ id: "5-1", fields: { event: "paid" } }]]]);
  expect(await rowsOf(`SELECT id FROM kv.${stem}note`, by("null", []))).toEqual([[FIRST]]);
});

it("reads a key of Redis's JSON module, and names a type that it cannot read", async () => {
  const bulk = (text) => `$${text.length}\r\n${text}\r\n`;
  const replyTo = ([command, key]) => {
    if (command === "scan") return `*2\r\n${bulk("0")}*2\r\n${bulk("cart:1")}${bulk("cart:2")}`;
    if (command === "type") return key === "cart:1" ? "+ReJSON-RL\r\n" : "+TSDB-TYPE\r\n";
    return command === "json.get" ? bulk('{"lines":[{"n":2}],"to":{"city":"Oslo"}}') : "+OK\r\n";
  };
  const server = createServer((socket) =>
    socket.on("data", (bytes) => {
      for (const command of String(bytes)
        .toLowerCase()
        .split(/^\*\d+\r\n/m)
        .slice(1))
        socket.write(replyTo(command.split("\r\n").filter((_, at) => at % 2 === 1)));
    }),
  ).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const source = await connect(`redis://127.0.0.1:${server.address().port}`);
  expect(await source.query({ language: "scan", table: "cart" })).toMatchObject({
    columns: ["key", "lines", "to.city", "unread_type"],
    rows: [
      ["cart:1", [{ n: 2 }], "Oslo", null],
      ["cart:2", null, null, "TSDB-TYPE"],
    ],
  });
});

it.skipIf(!qdrant)("filters a strict Qdrant collection by any key, and holds its rows to a rule", async () => {
  const name = uniqueName("strict");
  const send = (method, path, body) =>
    fetch(`${qdrant}/collections/${name}${path}`, { method, body, headers: { "content-type": "application/json" } });
  const strict = { enabled: true, unindexed_filtering_retrieve: false };
  await send("PUT", "", JSON.stringify({ vectors: { size: 1, distance: "Dot" }, strict_mode_config: strict }));
  onTestFinished(async () => void (await send("DELETE", "")));
  await send("PUT", "/index?wait=true", '{"field_name":"team","field_schema":"keyword"}');
  const points = [
    [FIRST, "red", 1],
    [SECOND, "red", 2],
    [3, "blue", 2],
  ].map(([id, team, stars]) => `{"id":${id},"vector":[1],"payload":{"team":"${team}","stars":${stars}}}`);
  await send("PUT", "/points?wait=true", `{"points":[${points}]}`);
  await weir.sources.add({
    name,
    url: `${qdrant.replace("http", "qdrant")}/${name}`,
    access: [{ rows: { team: "user" } }],
  });
  expect(await rowsOf(`SELECT id FROM ${name}.${name} WHERE stars = 2 AND team = 'red'`)).toEqual([[SECOND]]);
  expect(await rowsOf(`SELECT stars FROM ${name}.${name} WHERE id = '${FIRST}'`)).toEqual([[1]]);
  expect(await rowsOf(`SELECT count(*) FROM ${name}.${name} WHERE stars = 2`, by("blue", []))).toEqual([[1]]);
});
