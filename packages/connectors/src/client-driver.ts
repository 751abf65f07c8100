import { type Json, type JsonObject, onFirstUse, parse, WeirError } from "@weir/core";
import { type CatalogTable, ColumnTypeSchema } from "@weir/messages";
import { z } from "zod";
import { columnTypeOf } from "./column-type.ts";
import type { NativeQuery, Rows } from "./connector.ts";
import type { ConnectorOptions, ListedTable, ScanClient, SqlClient } from "./connector-contract.ts";
import { documentRows, matchesAll, plainTable } from "./documents.ts";
import { type Driver, type DriverTarget, type Limits, type QueryIn, RowCollector } from "./driver.ts";
import { isNetworkError, isTlsError, sourceError } from "./source-errors.ts";
import { SQL_DIALECTS, tableReference } from "./sql-dialect.ts";
import { commented } from "./table-facts.ts";
import { toJson } from "./to-json.ts";

const Names = z.array(z.string());
const described = { name: z.string().min(1), description: z.string().optional() };
const ListingSchema = z.array(
  z.object({
    ...described,
    path: Names.optional(),
    columns: z.array(z.object({ ...described, type: z.string() })),
    primaryKey: Names.default([]),
    foreignKeys: z.array(z.object({ columns: Names, table: z.string(), references: Names })).default([]),
    rows: z.number().optional(),
  }),
) satisfies z.ZodType<ListedTable[]>;

/** Makes a driver of a user's client. It is opened at the first call, and again after it failed to open. */
export function clientDriver(options: Extract<ConnectorOptions, { open: unknown }>, target: DriverTarget): Driver {
  const { name, connection, password } = target;
  const opened = onFirstUse(async () => {
    try {
      return (await options.open({ name, url: connection.url, password })) as SqlClient & ScanClient;
    } catch (error) {
      throw sourceError("unreachable", name, error);
    }
  });
  const using = <T>(signal: AbortSignal, work: (client: SqlClient & ScanClient) => Promise<T>): Promise<T> =>
    untilAborted(opened.get().then(work), signal).catch((error) => {
      throw sourceError(isNetworkError(error) || isTlsError(error) ? "unreachable" : "bad_query", name, error);
    });
  const query = (native: NativeQuery, limits: Limits): Promise<Rows> =>
    using(limits.signal, (client) =>
      native.language === "sql" ? readSql(client, native, limits) : readScan(client, native as QueryIn<"scan">, limits),
    );

  return {
    async describe({ wants, limited }) {
      const listed = await limited(({ signal }) => using(signal, async (client) => client.tables({ signal })));
      const tables = parse(ListingSchema, listed, { what: `The list of tables from "${options.name}"` });
      return { tables: tables.filter((table) => wants(table.name)).map(catalogTable), unreadable: [] };
    },
    sample({ table, columns }, limits) {
      const { dialect } = options;
      if (dialect === "scan") return query({ language: "scan", table: table.name, columns }, limits);
      const text = `SELECT ${columns.map(SQL_DIALECTS[dialect].quote)} FROM ${tableReference(dialect, table)}`;
      return query({ language: "sql", text: `${text} LIMIT ${limits.maxRows + 1}` }, limits);
    },
    query,
    close: async () => void (await (await opened.ifUsed()?.catch(() => undefined))?.close?.()),
  };
}

function catalogTable({ description, columns, ...table }: z.output<typeof ListingSchema>[number]): CatalogTable {
  return plainTable({
    ...table,
    ...commented(description),
    columns: columns.map(({ name, type, description }) => ({
      name,
      type: ColumnTypeSchema.safeParse(type).data ?? columnTypeOf(type),
      nativeType: type,
      ...commented(description),
    })),
  });
}

async function readSql(client: SqlClient, { text, params = [] }: QueryIn<"sql">, limits: Limits): Promise<Rows> {
  const { maxRows, signal } = limits;
  const collector = new RowCollector(limits);
  for await (const row of await client.query(text, params, { maxRows, signal })) {
    signal.throwIfAborted();
    if (!Array.isArray(row)) throw new WeirError("bad_query", "A connector's query must give each row as an array.");
    if (!collector.add(toJson(row) as Json[])) break;
  }
  return collector.result((collector.rows[0] ?? []).map((_, at) => `c${at}`));
}

async function readScan(
  client: ScanClient,
  { table, columns = [], where = {} }: QueryIn<"scan">,
  limits: Limits,
): Promise<Rows> {
  const request = { table, columns: [...new Set([...columns, ...Object.keys(where)])], where };
  const isWanted = matchesAll(where);
  const collector = new RowCollector<JsonObject>(limits);
  for await (const row of await client.scan(request, { signal: limits.signal })) {
    limits.signal.throwIfAborted();
    const document = toJson(row) as JsonObject;
    if (isWanted(document) && !collector.add(document)) break;
  }
  return documentRows(collector, columns);
}

/** A client that ignores its signal must not hold the query open. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
