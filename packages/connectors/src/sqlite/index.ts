import { access, constants, stat } from "node:fs/promises";
import { groupBy } from "@weir/core";
import type { CatalogTable, ForeignKey } from "@weir/messages";
import { columnTypeOf } from "../column-type.ts";
import { describeEach } from "../describe-each.ts";
import { plainTable } from "../documents.ts";
import { type Driver, type DriverTarget, type QueryIn, type Select, schemaSelect } from "../driver.ts";
import { fileError } from "../saved-text/index.ts";
import { backtick } from "../sql-dialect.ts";
import { readSqlite } from "./read-sqlite.ts";

const TABLES = `SELECT name, type, wr FROM pragma_table_list
  WHERE schema = 'main' AND type <> 'shadow' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name`;
const COLUMNS = "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid";
const FOREIGN_KEYS = "SELECT id, `table`, `from`, `to` FROM pragma_foreign_key_list(?) ORDER BY id, seq";
const INDICES = `SELECT list.name, list.\`unique\` AND NOT list.partial, info.name
  FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS info ORDER BY list.name, info.seqno`;

export function open({ connection }: DriverTarget): Driver<QueryIn<"sql">> {
  const path = connection.url;
  const mustExist = (): Promise<void> =>
    access(path, constants.R_OK).catch((error) => Promise.reject(fileError(error, path)));

  return {
    async describe(options) {
      await mustExist();
      const select = schemaSelect(options, (...query) => readSqlite(path, ...query));
      const version = await fileVersion(path);
      const listed = await select<[string, string, number]>(TABLES);
      const entries = listed.map(([name, type, keyed]) => ({ name, type, hasRowid: type === "table" && keyed === 0 }));
      const description = await describeEach(entries, options, async ({ name, type, hasRowid }) => ({
        ...(await describeTable(select, name, type === "view")),
        version,
        reading: { hasRowid },
      }));
      return { ...description, tables: withResolvedKeys(description.tables) };
    },
    async sample({ table, columns }, limits) {
      const share = table.reading?.hasRowid ? limits.maxRows / (table.rows ?? 0) : 1;
      // A multiplicative hash spreads the sample over the table, and picks the same rows each time.
      const spread = share < 1 ? `WHERE (_rowid_ & 2147483647) * 2654435761 & 4294967295 < ${share * 2 ** 32}` : "";
      const sql = `SELECT ${columns.map(backtick)} FROM ${backtick(table.name)} ${spread}`;
      const sample = await readSqlite(path, sql, [], limits);
      return { ...sample, truncated: sample.truncated || share < 1 };
    },
    async query({ text, params = [] }, limits) {
      // SQLite does not say why it cannot open a file.
      return readSqlite(path, text, params, limits).catch((error) => mustExist().then(() => Promise.reject(error)));
    },
    close: async () => {},
  };
}

async function describeTable(select: Select, name: string, isView: boolean): Promise<CatalogTable> {
  const columns = await select<[string, string, number]>(COLUMNS, name);
  const described = columns.map(([name, nativeType]) => ({ name, type: columnTypeOf(nativeType), nativeType }));
  if (isView) return plainTable({ name, kind: "view", columns: described });

  const keys = groupBy(await select<[number, string, string, string | null]>(FOREIGN_KEYS, name), ([id]) => id);
  const indices = groupBy(await select<[string, number, string | null]>(INDICES, name), ([index]) => index);
  const [counted] = await select<[number]>(`SELECT count(*) FROM ${backtick(name)}`);
  return plainTable({
    name,
    columns: described,
    rows: counted?.[0],
    primaryKey: columns
      .filter(([, , position]) => position > 0)
      .sort((a, b) => a[2] - b[2])
      .map(([column]) => column),
    foreignKeys: [...keys.values()].map((parts) => ({
      table: parts[0][1],
      columns: parts.map(([, , from]) => from),
      references: parts.flatMap(([, , , to]) => to ?? []),
    })),
    indices: [...indices].map(([index, parts]) => ({
      name: index,
      unique: parts[0][1] === 1,
      columns: parts.map(([, , column]) => column ?? "(expression)"),
    })),
  });
}

/** SQLite keeps a key as it was typed: in any case, without the columns of a primary key, or pointing at nothing. */
function withResolvedKeys(tables: readonly CatalogTable[]): CatalogTable[] {
  const find = <Named extends { name: string }>(all: readonly Named[], name: string): Named | undefined =>
    all.find((one) => one.name.toLowerCase() === name.toLowerCase());
  const resolve = (key: ForeignKey): ForeignKey[] => {
    const target = find(tables, key.table);
    if (target === undefined) return [];
    const typed = key.references.length > 0 ? key.references : target.primaryKey;
    const references = typed.flatMap((name) => find(target.columns, name)?.name ?? []);
    return references.length === key.columns.length ? [{ columns: key.columns, table: target.name, references }] : [];
  };
  return tables.map((table) => ({ ...table, foreignKeys: table.foreignKeys.flatMap(resolve) }));
}

async function fileVersion(path: string): Promise<string> {
  const files = await Promise.all([path, `${path}-wal`].map((file) => stat(file).catch(() => undefined)));
  return files.flatMap((file) => (file?.size ? `${file.size}@${file.mtimeMs}` : [])).join("+");
}
