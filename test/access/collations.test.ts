import { afterAll, beforeAll, expect, it } from "vitest";
import type { Weir } from "weir";
import { Stores } from "../data-planner/stores.ts";
import { sqliteFile } from "../sources/support.ts";
import { testServer } from "../support/servers.ts";
import { by } from "./hiring.ts";

const [postgres, mariadb, mongodb] = await Promise.all(["postgres", "mariadb", "mongodb"].map(testServer));
const stores = new Stores();
let weir: Weir;
beforeAll(async () => {
  weir = await stores.weir();
}, 120_000);
afterAll(() => stores.close());

const FOLDERS = [
  { owner: "rene", code: "a" },
  { owner: "rene", code: "A" },
  { owner: "Rene", code: "B" },
  { owner: "rené", code: "á" },
  { owner: "rene ", code: "a " },
];
const PAPERS = FOLDERS.map(({ code }, id) => ({ id, folder: code }));
const statements = (text) => [
  `CREATE TABLE folders (owner ${text}, code ${text})`,
  `CREATE TABLE papers (id INT, folder ${text})`,
  `INSERT INTO folders VALUES ${FOLDERS.map(({ owner, code }) => `('${owner}', '${code}')`)}`,
  `INSERT INTO papers VALUES ${PAPERS.map(({ id, folder }) => `(${id}, '${folder}')`)}`,
];
const onPostgres = (setUp, text) =>
  postgres && (() => stores.postgres(postgres, {}, [setUp, ...statements(text)].join(";")));

const SOURCES = {
  sqlite_nocase: () => sqliteFile(statements("TEXT COLLATE NOCASE").join(";")),
  sqlite_rtrim: () => sqliteFile(statements("TEXT COLLATE RTRIM").join(";")),
  postgres_citext: onPostgres("CREATE EXTENSION citext", "citext"),
  postgres_icu: onPostgres(
    "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
    "text COLLATE loose",
  ),
  mariadb_general: mariadb && (() => stores.mariadb(mariadb, {}, statements("VARCHAR(9) COLLATE utf8mb4_general_ci"))),
  mariadb_latin: mariadb && (() => stores.mariadb(mariadb, {}, statements("VARCHAR(9) COLLATE latin1_swedish_ci"))),
  mongodb:
    mongodb &&
    (() =>
      stores.mongodb(mongodb, {}, async (db) => {
        for (const [name, rows] of Object.entries({ folders: FOLDERS, papers: PAPERS })) {
          const collection = await db.createCollection(name, { collation: { locale: "en", strength: 1 } });
          await collection.insertMany(structuredClone(rows));
        }
      })),
};

it.each(Object.keys(SOURCES).filter((name) => SOURCES[name]))("compares a row rule exactly on %s", async (name) => {
  const access = [
    { table: "folders", rows: { owner: "user" } },
    { table: "papers", rows: { folder: { in: "folders.code" } } },
  ];
  await weir.sources.add({ name, url: await SOURCES[name](), access });
  const papersOf = async (user) =>
    (await weir.query({ sql: `SELECT id FROM ${name}.papers ORDER BY id` }, by(user, []))).rows.flat();
  expect(await Promise.all(["rene", "Rene", "rené", "RENE"].map(papersOf))).toEqual([[0, 1], [2], [3], []]);
});
