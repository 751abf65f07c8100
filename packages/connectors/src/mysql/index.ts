import { groupBy, type Json } from "@weir/core";
import type { CatalogTable } from "@weir/messages";
import { columnTypeOf } from "../column-type.ts";
import { describeEach } from "../describe-each.ts";
import { type Driver, type DriverTarget, type QueryIn, type Select, schemaSelect } from "../driver.ts";
import { refuseNames, selectStatement } from "../select-statement.ts";
import { backtick, tableReference } from "../sql-dialect.ts";
import { commented, qualifiedName, sampleShare } from "../table-facts.ts";
import { MysqlReader } from "./read-mysql.ts";

/** InnoDB's estimate can be far off, so a table below this size is counted. */
const SMALL_TABLE_BYTES = 8 * 2 ** 20;
/** A spread sample reads the whole table. One larger than this gives its first rows. */
const LARGE_TABLE_BYTES = 256 * 2 ** 20;
const ESCAPES = /\b(?:load_file|get_lock|sys_exec|sys_eval)\b/i;

/** With no database in the URL, every one that is not the server's own. */
const from = (
  view: string,
): string => `FROM information_schema.${view} WHERE table_schema = coalesce(database(), table_schema)
  AND (database() IS NOT NULL OR table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema'))`;
const TABLES = `SELECT table_schema, table_name, database(), table_type, table_comment, table_rows, data_length
  ${from("tables")} AND table_type <> 'SEQUENCE' ORDER BY 1, 2`;
const COLUMNS = `SELECT table_schema, table_name, column_name, column_type, column_comment ${from("columns")} ORDER BY ordinal_position`;
const INDICES = `SELECT table_schema, table_name, index_name, non_unique, column_name ${from("statistics")} ORDER BY index_name, seq_in_index`;
const KEYS = `SELECT table_schema, table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name,
  referenced_column_name ${from("key_column_usage")} AND referenced_table_name IS NOT NULL ORDER BY constraint_name, ordinal_position`;

export function open(target: DriverTarget): Driver<QueryIn<"sql">> {
  const reader = new MysqlReader(target);
  return {
    async describe(options) {
      const select = schemaSelect(options, reader.read.bind(reader));
      return describeEach(await listTables(select), options, async (table) => {
        if (table.kind === "view" || (table.bytes ?? 0) >= SMALL_TABLE_BYTES) return table;
        return { ...table, rows: Number(await select(`SELECT count(*) FROM ${tableReference("mysql", table)}`)) };
      });
    },
    async sample({ table, columns }, limits) {
      const share = (table.bytes ?? 0) > LARGE_TABLE_BYTES ? 1 : sampleShare(table, limits.maxRows);
      const spread = share < 1 ? `WHERE rand(1) < ${share}` : "";
      const sql = `SELECT ${columns.map(backtick)} FROM ${tableReference("mysql", table)} ${spread} LIMIT ${limits.maxRows + 1}`;
      const sample = await reader.read(sql, [], limits);
      return { ...sample, truncated: sample.truncated || share < 1 };
    },
    query: async ({ text, params = [] }, limits) =>
      reader.read(refuseNames(selectStatement(text), ESCAPES), params, limits),
    close: () => reader.close(),
  };
}

async function listTables(select: Select): Promise<CatalogTable[]> {
  const byTable = async <Rest extends Json[]>(sql: string): Promise<(schema: string, table: string) => Rest[]> => {
    const groups = groupBy(await select(sql), (row) => JSON.stringify(row.slice(0, 2)));
    return (...path) => groups.get(JSON.stringify(path))?.map((row) => row.slice(2) as Rest) ?? [];
  };
  const tables = await select<[string, string, string | null, string, string, number | null, number | null]>(TABLES);
  const columnsOf = await byTable<[string, string, string]>(COLUMNS);
  const indicesOf = await byTable<[string, number, string | null]>(INDICES);
  const keysOf = await byTable<[string, string, string, string, string]>(KEYS);

  return tables.map(([schema, table, current, type, comment, rows, bytes]) => {
    const isView = type.includes("VIEW");
    const indices = [...groupBy(indicesOf(schema, table), ([name]) => name)].map(([name, parts]) => ({
      name,
      unique: Number(parts[0][1]) === 0,
      columns: parts.flatMap(([, , column]) => column ?? []),
    }));
    return {
      name: qualifiedName(schema, table, current),
      kind: isView ? "view" : "table",
      database: schema,
      path: [schema, table],
      ...commented(isView ? undefined : comment),
      rows: rows ?? undefined,
      bytes: bytes ?? undefined,
      columns: columnsOf(schema, table).map(([name, nativeType, comment]) => ({
        name,
        nativeType,
        type: columnTypeOf(nativeType),
        ...commented(comment),
      })),
      primaryKey: indices.find(({ name }) => name === "PRIMARY")?.columns ?? [],
      indices,
      foreignKeys: [...groupBy(keysOf(schema, table), ([name]) => name).values()].map((parts) => ({
        table: qualifiedName(parts[0][2], parts[0][3], current),
        columns: parts.map(([, column]) => column),
        references: parts.map(([, , , , column]) => column),
      })),
    };
  });
}
