import type { Json, JsonObject } from "@weir/core";
import type { QueryLimits, Scalar, TypedColumn } from "../connector.ts";
import { withLimits } from "../driver.ts";
import { elementTypes, toList, typeThatHolds } from "./duckdb-type.ts";
import { Engine, type EngineOptions, quote, type TypedRows } from "./engine.ts";
import { StagingTable, toText } from "./staging-table.ts";

export interface TableData {
  readonly schema?: string;
  readonly name: string;
  readonly columns: readonly TypedColumn[];
  readonly rows: readonly (readonly Json[])[];
}

/** A scratch database for what crosses sources. It can reach no file and no network. */
export interface DuckDb {
  /** Creates or replaces a table. A column whose values do not all fit its type gets a wider one, so none is lost. */
  load(table: TableData): Promise<void>;
  /** One SELECT, with `$1`, `$2`, … for its parameters. */
  query(sql: string, params?: readonly Scalar[], limits?: QueryLimits): Promise<TypedRows>;
  /** The tree that `json_serialize_sql` gives: `{ error: false, statements }` or `{ error: true, error_message }`. */
  parse(sql: string): Promise<JsonObject>;
  /** Drops every table, after which it can serve someone else. */
  clear(): Promise<void>;
  close(): Promise<void>;
}

export async function openDuckDb(options: Omit<EngineOptions, "files"> = {}): Promise<DuckDb> {
  const engine = await Engine.open(options);
  const loaded = new Set<string>();
  return {
    load(table) {
      loaded.add(targetOf(table));
      return loadTable(engine, table);
    },
    async clear() {
      if (loaded.size > 0) await engine.run([...loaded].map((table) => `DROP TABLE IF EXISTS ${table};`).join(""));
      loaded.clear();
    },
    query: (sql, params = [], limits = {}) =>
      withLimits(limits, undefined, (all) => engine.selectTyped(sql, params, all)),
    parse: (sql) => engine.parse(sql),
    close: async () => engine.close(),
  };
}

const targetOf = ({ schema = "main", name }: Pick<TableData, "schema" | "name">): string =>
  `memory.${quote(schema)}.${quote(name)}`;

export async function loadTable(engine: Engine, { schema, name, columns, rows }: TableData): Promise<void> {
  const types = columns.map(({ type }, at) =>
    typeThatHolds(
      type,
      rows.map((row) => row[at] ?? null),
    ),
  );
  const cell = (value: Json, at: number): string | null =>
    types[at] === "JSON" && value !== null ? JSON.stringify(value) : toText(value);
  const staging = new StagingTable(engine);
  try {
    for (const row of rows) if (staging.add(row.map(cell))) await staging.flush();
    await staging.flush(columns.length);

    const casts = types.map((type, at) => {
      if (type === "JSON[]") return toList(`c${at}`, new Set(rows.flatMap((row) => elementTypes(row[at]))));
      if (type.endsWith("[]")) return `CAST(CAST(c${at} AS JSON) AS ${type})`;
      return type === "VARCHAR" ? `c${at}` : `TRY_CAST(c${at} AS ${type})`;
    });
    // Among numbers or dates, an empty text is how a missing value was written.
    const lossless = casts.map((cast, at) => `count(${cast}) = count(nullif(c${at}, ''))`);
    const [fits = []] = await engine.run(`SELECT ${lossless} FROM ${staging.name}`);
    const selected = columns.map((column, at) => `${fits[at] ? casts[at] : `c${at}`} AS ${quote(column.name)}`);
    if (schema !== undefined) await engine.run(`CREATE SCHEMA IF NOT EXISTS ${quote(schema)}`).catch(ignoreRace);
    await engine.run(
      `CREATE OR REPLACE TABLE ${targetOf({ schema, name })} AS SELECT ${selected} FROM ${staging.name}`,
    );
  } finally {
    await staging.drop();
  }
}

/** Two loads may create one schema at once. If it is truly missing, creating the table says so. */
function ignoreRace(): void {}
