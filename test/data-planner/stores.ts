import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import { type Db, MongoClient } from "mongodb";
import mysql from "mysql2/promise";
import neo4j from "neo4j-driver";
import pg from "pg";
import { createWeir, type WeirOptions } from "weir";
import { uniqueName } from "../support/servers.ts";

export type Tables = Record<string, Record<string, unknown>[]>;

function definition(name: string, rows: Tables[string]) {
  const columns = Object.keys(rows[0] ?? {});
  const typeOf = (column: string) => {
    const values = rows.map((row) => row[column]).filter((value) => value !== null);
    if (values.every((value) => typeof value === "number"))
      return values.every(Number.isInteger) ? "INTEGER" : "DOUBLE PRECISION";
    return values.every((value) => /^\d{4}-\d\d-\d\d$/.test(String(value))) ? "DATE" : "TEXT";
  };
  return {
    create: `CREATE TABLE ${name} (${columns.map((column) => `${column} ${typeOf(column)}`)})`,
    insert: (placeholder: (position: number) => string) =>
      `INSERT INTO ${name} VALUES ${rows.map((_, row) => `(${columns.map((_column, at) => placeholder(row * columns.length + at + 1))})`)}`,
    values: rows.flatMap(Object.values),
  };
}

/** Puts tables into real stores, each under a name of its own, and takes it all away again on `close`. */
export class Stores {
  readonly folder = mkdtempSync(join(tmpdir(), "weir-query-"));
  readonly #undo: (() => unknown)[] = [() => rmSync(this.folder, { recursive: true, force: true })];

  async weir(options: WeirOptions = {}) {
    const dataDir = join(this.folder, uniqueName("weir"));
    const weir = await createWeir({ dataDir, config: false, embedding: false, models: [], ...options });
    this.#undo.push(() => weir.close());
    return weir;
  }

  files(tables: Tables) {
    const folder = join(this.folder, uniqueName("files"));
    mkdirSync(folder);
    for (const [name, rows] of Object.entries(tables)) {
      writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join("\n"));
    }
    return folder;
  }

  sqlite(tables: Tables) {
    const path = join(this.folder, `${uniqueName("db")}.sqlite`);
    const db = new Database(path);
    for (const { create, insert, values } of Object.entries(tables).map(([name, rows]) => definition(name, rows))) {
      db.exec(create);
      db.prepare(insert(() => "?")).run(values);
    }
    db.close();
    return path;
  }

  async postgres(server: string, tables: Tables, script = "") {
    const name = uniqueName("query");
    const url = new URL(name, server).href;
    const run = async (connectionString: string, ...statements: [string, unknown[]?][]) => {
      const client = new pg.Client({ connectionString });
      await client.connect();
      for (const [text, values] of statements) await client.query(text, values);
      await client.end();
    };
    await run(server, [`CREATE DATABASE ${name}`]);
    this.#undo.push(() => run(server, [`DROP DATABASE ${name} WITH (FORCE)`]));
    for (const { create, insert, values } of Object.entries(tables).map(([table, rows]) => definition(table, rows))) {
      await run(url, [create], [insert((position) => `$${position}`), values]);
    }
    await run(url, [`${script}; ANALYZE`]);
    return url;
  }

  async mariadb(server: string, tables: Tables, statements: string[] = []) {
    const name = uniqueName("query");
    const connection = await mysql.createConnection(server);
    await connection.query(`CREATE DATABASE ${name} COLLATE utf8mb4_bin`);
    this.#undo.push(() => connection.query(`DROP DATABASE ${name}`).then(() => connection.end()));
    await connection.query(`USE ${name}`);
    for (const { create, insert, values } of Object.entries(tables).map(([table, rows]) => definition(table, rows))) {
      await connection.query(create);
      await connection.query(
        insert(() => "?"),
        values,
      );
    }
    for (const statement of statements) await connection.query(statement);
    return new URL(name, server).href;
  }

  async mongodb(server: string, tables: Tables, fill?: (db: Db) => Promise<unknown>) {
    const name = uniqueName("query");
    const client = new MongoClient(server);
    this.#undo.push(() =>
      client
        .db(name)
        .dropDatabase()
        .then(() => client.close()),
    );
    for (const [table, rows] of Object.entries(tables))
      await client.db(name).collection(table).insertMany(structuredClone(rows));
    await fill?.(client.db(name));
    return new URL(`/${name}`, server).href;
  }

  /** The server has one database, so `cypher` is given a suffix for its labels, and only those are registered. */
  async neo4j(url: string, cypher: (suffix: string) => string, rows: Tables[string]) {
    const suffix = uniqueName("");
    const driver = neo4j.driver(url, undefined, { telemetryDisabled: true });
    const remove = "MATCH (n) WHERE any(label IN labels(n) WHERE label ENDS WITH $suffix) DETACH DELETE n";
    this.#undo.push(() => driver.executeQuery(remove, { suffix }).then(() => driver.close()));
    await driver.executeQuery(`UNWIND $rows AS row ${cypher(suffix)}`, { rows });
    return { suffix, spec: { url, include: [`*${suffix}`] } };
  }

  async close() {
    for (const undo of this.#undo.reverse()) await undo();
  }
}
