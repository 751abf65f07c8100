import { existsSync } from "node:fs";
import { join } from "node:path";
import { openDuckDb } from "@weir/connectors";
import mysql from "mysql2/promise";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { closedAfterTest, scratchFolder } from "../support/scratch.ts";
import { testServer, uniqueName } from "../support/servers.ts";
import { connect, failure, fileOf, folderOf, sql, sqliteFile } from "./support.ts";

const SHOP = `
  CREATE TABLE customers (id INTEGER PRIMARY KEY, name VARCHAR(40), joined DATE, credit DECIMAL(8, 2), big BIGINT);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer INTEGER, FOREIGN KEY (buyer) REFERENCES customers (id));
  CREATE INDEX by_name ON customers (name);
  INSERT INTO customers VALUES (1, 'O''Neil', '2024-01-15', 12.5, 9007199254740993), (2, 'Zoë', NULL, 0.25, 7), (3, 'Bo', NULL, 1.5, 8);
  INSERT INTO orders VALUES (1, 2);`;
const ENDLESS = `SELECT count(*) FROM ${Array.from({ length: 26 }, (_, at) => `customers t${at}`)}
  WHERE ${Array.from({ length: 26 }, (_, at) => `t${at}.id`).join(" + ")} = 40`;

const [postgres, mariadb] = [await testServer("postgres"), await testServer("mariadb")];
const database = uniqueName("shop");
const at = (url, user?) => Object.assign(new URL(url), { pathname: database }, user).href;

async function onPostgres(statements, url = at(postgres)) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}

async function onMariadb(statements, uri = at(mariadb)) {
  const connection = await mysql.createConnection({ uri, multipleStatements: true });
  return connection.query(statements).finally(() => connection.end());
}

beforeAll(async () => {
  if (postgres) await onPostgres(`CREATE DATABASE ${database}`, postgres).then(() => onPostgres(SHOP));
  if (mariadb) await onMariadb(`CREATE DATABASE ${database}; USE ${database}; ${SHOP}`, mariadb);
});
afterAll(async () => {
  if (postgres) await onPostgres(`DROP DATABASE ${database} WITH (FORCE)`, postgres);
  if (mariadb) await onMariadb(`DROP DATABASE ${database}`, mariadb);
});

const CUSTOMERS_CSV =
  "id,name,joined,credit,big\n1,O'Neil,2024-01-15,12.5,9007199254740993\n2,Zoë,,0.25,7\n3,Bo,,1.5,8\n";
const ENGINES = [
  {
    name: "SQLite",
    url: () => sqliteFile(SHOP),
    escapes: (file) => [
      `ATTACH '${file}' AS other`,
      `VACUUM INTO '${file}'`,
      "WITH x AS (SELECT 1) DELETE FROM orders",
    ],
  },
  {
    name: "PostgreSQL",
    url: postgres && (() => at(postgres)),
    escapes: (file) => [
      `COPY orders TO '${file}'`,
      "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
      "SELECT * INTO copied FROM orders",
      "SELECT pg_read_file('PG_VERSION')",
      "SELECT set_config('role', 'none', true)",
    ],
  },
  {
    name: "MariaDB",
    url: mariadb && (() => at(mariadb)),
    escapes: (file) => [`SELECT * FROM orders INTO OUTFILE '${file}'`, `SELECT load_file('${file}')`],
  },
  {
    name: "files",
    url: () => folderOf({ "customers.csv": CUSTOMERS_CSV, "orders.csv": "id,buyer\n1,2\n" }),
    escapes: (file) => [
      `COPY orders TO '${file}'`,
      `ATTACH '${file}'`,
      `SELECT * FROM read_text('${fileOf("private.txt", "private")}')`,
      "SET enable_external_access = true",
    ],
  },
];

for (const { name, url, escapes } of ENGINES) {
  describe.skipIf(!url)(`SQL on ${name}`, () => {
    it("binds values, and gives dates, decimals and long integers exactly", async () => {
      const source = await connect(url());
      const mark = (position) => (["postgres", "duckdb"].includes(source.dialect) ? `$${position}` : "?");
      const query = `SELECT * FROM customers WHERE name = ${mark(1)} AND id < ${mark(2)};`;
      expect(await source.query(sql(query, "O'Neil", 2))).toEqual({
        columns: ["id", "name", "joined", "credit", "big"],
        rows: [[1, "O'Neil", "2024-01-15", 12.5, "9007199254740993"]],
        truncated: false,
      });
      expect(await source.query(sql(query, "x' OR '1'='1", 9))).toMatchObject({ columns: { length: 5 }, rows: [] });
    });

    it("describes and samples its tables", async () => {
      const source = await connect(url());
      const [customers, orders] = (await source.describe({ wants: (table) => /^(customers|orders)$/.test(table) }))
        .tables;
      expect(customers.columns.map(({ type }) => type)).toEqual(["integer", "text", "date", "number", "integer"]);
      expect(customers.rows).toBe(3);
      const sample = await source.sample({ table: customers, columns: ["name"], rows: 10 });
      expect([sample.rows.flat().sort(), sample.truncated]).toEqual([["Bo", "O'Neil", "Zoë"], false]);
      expect((await source.sample({ table: customers, columns: ["name"], rows: 2 })).truncated).toBe(true);
      if (name === "files") return;
      expect(customers.primaryKey).toEqual(["id"]);
      expect(customers.indices).toContainEqual({ name: "by_name", columns: ["name"], unique: false });
      expect(orders.foreignKeys).toEqual([{ columns: ["buyer"], table: "customers", references: ["id"] }]);
    });

    it("refuses whatever is not one SELECT over its tables", async () => {
      const source = await connect(url());
      const file = join(scratchFolder(), "written");
      for (const text of ["DELETE FROM orders", "SELECT 1; DELETE FROM orders", ...escapes(file)]) {
        await expect(source.query(sql(text)), text).rejects.toMatchObject(failure("read_only"));
      }
      expect(existsSync(file)).toBe(false);
      expect((await source.query(sql("SELECT count(*) FROM orders"))).rows).toEqual([[1]]);
    });

    it("keeps to the limits on rows and bytes, and to the source's cap", async () => {
      const source = await connect(url(), { load: { maxRows: 2 } });
      const all = sql("SELECT name FROM customers");
      expect(await source.query(all, { maxRows: 1 })).toMatchObject({ rows: { length: 1 }, truncated: true });
      expect(await source.query(all, { maxRows: 50 })).toMatchObject({ rows: { length: 2 }, truncated: true });
      await expect(source.query(all, { maxBytes: 10 })).rejects.toMatchObject(failure("too_large"));
    });

    it("stops a query that is cancelled or runs too long, and goes on working", async () => {
      const source = await connect(url(), { load: { concurrency: 1 } });
      await expect(source.query(sql(ENDLESS), { timeoutMs: 400 })).rejects.toMatchObject(failure("timeout"));
      await expect(source.query(sql(ENDLESS), { signal: AbortSignal.timeout(400) })).rejects.toMatchObject(
        failure("cancelled"),
      );
      expect((await source.query(sql("SELECT 1"))).rows).toEqual([[1]]);
    });

    it("passes on the engine's words about a wrong name", async () => {
      const source = await connect(url());
      await expect(source.query(sql("SELECT nmae FROM customers"))).rejects.toMatchObject(failure("bad_query", /nmae/));
    });
  });
}

describe("SQLite", () => {
  it("reads text that is not UTF-8", async () => {
    const source = await connect(
      sqliteFile("CREATE TABLE t (a, b); INSERT INTO t VALUES (CAST(x'636166e9' AS TEXT), 2)"),
    );
    expect(await source.query(sql("SELECT * FROM t"))).toMatchObject({ columns: ["a", "b"], rows: [["café", 2]] });
  });

  it("holds no lock after a result that was cut short", async () => {
    const path = sqliteFile(
      `CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 999) SELECT i FROM n`,
    );
    const source = await connect(path);
    await source.query(sql("SELECT * FROM t"), { maxRows: 1 });
    sqliteFile("PRAGMA busy_timeout = 5000; DELETE FROM t", path);
    expect((await source.query(sql("SELECT count(*) FROM t"))).rows).toEqual([[0]]);
  });

  it("says that a file is no database", async () => {
    const source = await connect(fileOf("broken.sqlite", "not a database, though long enough to have a header"));
    await expect(source.describe()).rejects.toMatchObject(failure("bad_file", /not a SQLite database/));
  });
});

describe.skipIf(!postgres)("PostgreSQL", () => {
  it("reads other schemas, comments, arrays and JSON", async () => {
    await onPostgres(`CREATE SCHEMA crm; COMMENT ON COLUMN customers.name IS 'As they sign';
      CREATE TABLE crm."Odd ""name" AS SELECT ARRAY[1.5] AS a, '{"b": 1}'::jsonb AS j, '2024-01-02 03:04+01'::timestamptz AS t`);
    const source = await connect(at(postgres));
    const [odd, customers] = (await source.describe()).tables;
    expect(odd).toMatchObject({ name: 'crm.Odd "name', database: "crm" });
    expect(customers.columns[1]).toMatchObject({ description: "As they sign", describedBy: "source" });
    const { rows } = await source.sample({ table: odd, columns: ["a", "j", "t"], rows: 5 });
    expect(rows).toEqual([[[1.5], { b: 1 }, "2024-01-02T02:04:00Z"]]);
  });

  it("takes a superuser's file access away even inside a function", async () => {
    await onPostgres("CREATE FUNCTION peek() RETURNS text AS $$ SELECT pg_read_file('PG_VERSION') $$ LANGUAGE sql");
    await expect((await connect(at(postgres))).query(sql("SELECT peek()"))).rejects.toMatchObject(
      failure("permission_denied"),
    );
  });

  it("reports a table that its user may not read, and describes the others", async () => {
    const username = uniqueName("reader");
    await onPostgres(`CREATE ROLE ${username} LOGIN; GRANT SELECT ON orders TO ${username}`);
    onTestFinished(async () => void (await onPostgres(`DROP OWNED BY ${username}; DROP ROLE ${username}`)));
    const { tables, unreadable } = await (await connect(at(postgres, { username }))).describe();
    expect(tables.map((table) => table.name)).toEqual(["orders"]);
    expect(unreadable).toContainEqual({ table: "customers", error: failure("permission_denied", /customers/) });
  });

  it("tells a missing database from a wrong user", async () => {
    await expect((await connect(`${at(postgres)}_no`)).describe()).rejects.toMatchObject(failure("not_found"));
    await expect((await connect(at(postgres, { username: "nobody" }))).describe()).rejects.toMatchObject(
      failure("wrong_password"),
    );
  });
});

describe.skipIf(!mariadb)("MariaDB", () => {
  it("tells a wrong password from a missing permission", async () => {
    const username = uniqueName("reader");
    const account = `${username}@'127.0.0.1', ${username}@localhost`;
    await onMariadb(
      `${account
        .split(", ")
        .map((one) => `CREATE USER ${one} IDENTIFIED BY 'p@ss/1'`)
        .join(";")}; GRANT SELECT ON orders TO ${account}`,
    );
    onTestFinished(async () => void (await onMariadb(`DROP USER ${account}`)));
    const as = (password) => connect(at(mariadb, { username }).replace("@", `:${password}@`));
    await expect((await as("wrong")).describe()).rejects.toMatchObject(failure("wrong_password"));
    const reader = await as("p@ss/1");
    expect((await reader.describe()).tables.map((table) => table.name)).toEqual(["orders"]);
    await expect(reader.query(sql("SELECT * FROM customers"))).rejects.toMatchObject(failure("permission_denied"));
  });
});

describe("the scratch DuckDB", () => {
  it("fails a query that goes wrong after its first rows", async () => {
    const db = closedAfterTest(await openDuckDb());
    const late = "SELECT CAST(CASE WHEN i < 900000 THEN '1' ELSE 'x' || i END AS INTEGER) FROM range(1000000) AS r(i)";
    await expect(db.query(late, [], { maxRows: 2_000_000 })).rejects.toMatchObject(failure("bad_query"));
  });

  it("loads typed rows, and widens a column rather than lose a value", async () => {
    const db = closedAfterTest(await openDuckDb());
    const types = ["integer", "integer", "date", "array", "json", "boolean"] as const;
    const rows = [
      [1, 1, "2024-01-02", ["a"], { k: 1 }, true],
      [2.5, "many", null, [], "text", false],
    ];
    await db.load({
      schema: "my source",
      name: "t",
      columns: types.map((type, at) => ({ name: `c.${at}`, type })),
      rows,
    });
    expect((await db.query('SELECT * FROM "my source".t')).rows).toEqual([rows[0].with(1, "1"), rows[1]]);
    expect((await db.query('SELECT count(*) FROM "my source".t WHERE list_contains("c.3", $1)', ["a"])).rows).toEqual([
      [1],
    ]);
  });
});
