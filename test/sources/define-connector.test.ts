import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { Long } from "mongodb";
import { afterAll, describe, expect, it } from "vitest";
import { createWeir, defineConnector } from "weir";
import { checkConnector } from "weir/testing";
import { loadConnectors } from "../../packages/weir/src/node/load-connectors.ts";
import { Stores } from "../data-planner/stores.ts";
import { samples } from "../docs/samples.ts";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer } from "../support/servers.ts";
import { fileOf, folderOf, sqliteFile } from "./support.ts";

const [postgres, mariadb, mongodb] = await Promise.all(["postgres", "mariadb", "mongodb"].map(testServer));
const stores = new Stores();
afterAll(() => stores.close());

function statementsOf(tables, escaped = (text) => text) {
  const literal = (cell) => (typeof cell === "string" ? `'${escaped(cell).replaceAll("'", "''")}'` : String(cell));
  return tables.flatMap(({ name, columns, rows }) => [
    `CREATE TABLE ${name} (${columns.map((column) => `${column.name} ${column.type}`)})`,
    `INSERT INTO ${name} VALUES ${rows.map((row) => `(${row.map(literal)})`)}`,
  ]);
}

const objectsOf = ({ columns, rows }, convert = (cell) => cell) =>
  rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, convert(row[at])])));

const asJsonLine = (row) =>
  JSON.stringify(row, (_key, cell) => (typeof cell === "bigint" ? `#${cell}` : cell)).replace(/"#(\d+)"/, "$1");

const SEEDS = {
  sqlite: (tables) => sqliteFile(statementsOf(tables).join(";")),
  files: (tables) =>
    folderOf(
      Object.fromEntries(tables.map((table) => [`${table.name}.jsonl`, objectsOf(table).map(asJsonLine).join("\n")])),
    ),
  postgres: postgres && ((tables) => stores.postgres(postgres, {}, statementsOf(tables).join(";"))),
  mariadb:
    mariadb &&
    ((tables) =>
      stores.mariadb(
        mariadb,
        {},
        statementsOf(tables, (text) => text.replaceAll("\\", "\\\\")),
      )),
  mongodb:
    mongodb &&
    ((tables) =>
      stores.mongodb(mongodb, {}, async (db) => {
        const stored = (cell) => (typeof cell === "bigint" ? Long.fromBigInt(cell) : cell);
        for (const table of tables) await db.collection(table.name).insertMany(objectsOf(table, stored));
      })),
};

it.each(Object.keys(SEEDS).filter((kind) => SEEDS[kind]))("the built-in connector for %s conforms", (kind) =>
  checkConnector({ seed: SEEDS[kind] }),
);

it.skipIf(!postgres)("the manual's connector conforms", async () => {
  const { code } = samples().find((sample) => sample.code.includes('name: "warehouse"'));
  const path = join(scratchFolder(), "connectors.ts");
  writeFileSync(
    path,
    code.replace('"pg"', JSON.stringify(join(import.meta.dirname, "../../node_modules/pg/esm/index.mjs"))),
  );
  const [connector] = await loadConnectors([path]);
  await checkConnector({
    connector,
    seed: async (tables) => (await SEEDS.postgres(tables)).replace(/^postgres/, "warehouse"),
  });
});

/** A store of objects that ignores `where`. */
function scanning(tables, more = {}) {
  const scan = ({ table }) => objectsOf(tables.find(({ name }) => name === table));
  const listed = () => tables.map(({ name, columns }) => ({ name, columns }));
  return defineConnector({ name: "heap", dialect: "scan", open: () => ({ tables: listed, scan, ...more }) });
}

it("a connector that only scans conforms", async () => {
  const tables = [];
  await checkConnector({ connector: scanning(tables), seed: (given) => tables.push(...given) && "heap://here" });
});

it("the suite names what a faulty connector gets wrong", async () => {
  const database = closedAfterTest(new Database(":memory:"));
  let listed = [];
  const rounding = defineConnector({
    name: "rounding",
    dialect: "sqlite",
    open: () => ({
      tables: () => listed,
      query: (text, params) =>
        database
          .prepare(text)
          .raw()
          .all([...params]),
    }),
  });
  const seed = (tables) => {
    database.exec(statementsOf(tables).join(";"));
    listed = tables.map(({ name, columns }) => ({ name, columns }));
    return "rounding://here";
  };
  const { message } = await checkConnector({ connector: rounding, seed }).catch((error) => error);
  expect(message.match(/^- [a-z][^:]*/gm)).toEqual(["- keeps every digit of a long integer"]);
});

describe("a source of an added kind", () => {
  const TABLES = [{ name: "pots", columns: [{ name: "size", type: "integer" }], rows: [[1], [2]] }];
  const open = (options) => createWeir({ dataDir: scratchFolder(), config: false, embedding: false, ...options });

  it("times out on a client that never answers", async () => {
    const weir = closedAfterTest(await open({ connectors: [scanning(TABLES, { scan: () => new Promise(() => {}) })] }));
    await weir.sources.add({ url: "heap://here", load: { sampleRows: 0, timeoutMs: 2000 } });
    await expect(weir.query({ sql: "FROM heap.pots" })).rejects.toMatchObject({ code: "timeout" });
  });

  it("answers a question in plain words", async () => {
    const weir = closedAfterTest(await open({ connectors: [scanning(TABLES)] }));
    await weir.sources.add({ url: "heap://here" });
    expect((await weir.query({ question: "How many pots are there?" })).rows).toEqual([[2]]);
  });

  it("says what is missing where Weir starts without its connector", async () => {
    const dataDir = scratchFolder();
    const first = await open({ dataDir, connectors: [scanning(TABLES)] });
    await first.sources.add({ url: "heap://here" }).finally(() => first.close());
    const second = closedAfterTest(await open({ dataDir }));
    await expect(second.query({ sql: "FROM heap.pots" })).rejects.toThrow(/no connector named "heap".*connectors/);
  });

  it("is refused a name that is taken, or a module with no connector", async () => {
    const clashing = defineConnector({ name: "mine", schemes: ["redis"], dialect: "scan", open: () => ({}) });
    await expect(loadConnectors([], [clashing])).rejects.toThrow(/"redis", which is taken/);
    await expect(loadConnectors([fileOf("empty.mjs", "export const a = 1")])).rejects.toThrow(/exports no connector/);
    expect(() => defineConnector({ name: "mine", dialect: "oracle", open: () => ({}) })).toThrow(/dialect/);
  });
});
