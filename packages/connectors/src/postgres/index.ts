import type { CatalogTable } from "@weir/messages";
import { describeEach } from "../describe-each.ts";
import { type Driver, type DriverTarget, type QueryIn, schemaSelect } from "../driver.ts";
import { refuseNames, selectStatement } from "../select-statement.ts";
import { sourceError } from "../source-errors.ts";
import { SQL_DIALECTS, tableReference } from "../sql-dialect.ts";
import { commented, qualifiedName, sampleShare } from "../table-facts.ts";
import { type BaseType, typeOf, WITH_DOMAINS } from "./postgres-types.ts";
import { PostgresReader } from "./read-postgres.ts";

/** Below this size a table is counted and sampled at each sync, since the server's statistics lag behind writes. */
const SMALL_TABLE_BYTES = 8 * 2 ** 20;
/** Sampling by rows reads the whole table, so beyond this size it goes by pages. */
const LARGE_TABLE_BYTES = 256 * 2 ** 20;
/** What a read-only transaction still allows: taking privileges back, running text as SQL, and acting outside it. */
const ESCAPES =
  /\b(?:set_config|\w+_to_xml\w*|ts_stat|ts_rewrite|dblink\w*|lo_(?:import|export)|pg_(?:read|ls|file|advisory|try_advisory|terminate|cancel)_\w+)\b|\bu&"/i;

const namesOf = (table: string, numbers: string): string => `(SELECT json_agg(attname ORDER BY position)
  FROM unnest(${numbers}) WITH ORDINALITY AS part(number, position)
  JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;

const TABLES = `${WITH_DOMAINS} SELECT json_build_object(
  'schema', nspname, 'table', c.relname, 'defaultSchema', coalesce(current_schema(), 'public'),
  'isView', relkind IN ('v', 'f'), 'comment', obj_description(c.oid, 'pg_class'), 'estimate', reltuples,
  'bytes', pg_relation_size(c.oid) + coalesce((SELECT sum(pg_relation_size(relid)) FROM pg_partition_tree(c.oid) WHERE level > 0), 0),
  'writes', CASE WHEN relkind = 'r' AND NOT pg_is_in_recovery() THEN concat_ws('/', relfilenode, n_tup_ins, n_tup_upd, n_tup_del) END,
  'columns', (SELECT json_agg(json_build_object('name', attname, 'comment', col_description(c.oid, attnum),
      'baseType', json_build_object('name', format_type(t.oid, greatest(atttypmod, modifier)), 'kind', typtype,
        'isArray', typcategory = 'A' AND typlen = -1 AND typarray = 0, 'isBuiltIn', typnamespace = 'pg_catalog'::regnamespace)) ORDER BY attnum)
    FROM pg_attribute LEFT JOIN domains ON domain = atttypid JOIN pg_type AS t ON t.oid = coalesce(base, atttypid)
    WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND has_column_privilege(c.oid, attnum, 'SELECT')),
  'indices', (SELECT json_agg(json_build_object('name', i.relname, 'unique', indisunique AND indpred IS NULL,
      'primary', indisprimary, 'columns', ${namesOf("c.oid", "indkey[:indnkeyatts - 1]")}) ORDER BY i.relname)
    FROM pg_index JOIN pg_class AS i ON i.oid = indexrelid WHERE indrelid = c.oid),
  'keys', (SELECT json_agg(json_build_object('schema', tn.nspname, 'table', t.relname,
      'columns', ${namesOf("conrelid", "conkey")}, 'references', ${namesOf("confrelid", "confkey")}) ORDER BY conname)
    FROM pg_constraint JOIN pg_class AS t ON t.oid = confrelid JOIN pg_namespace AS tn ON tn.oid = t.relnamespace
    WHERE conrelid = c.oid AND contype = 'f'))
  FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = c.relnamespace LEFT JOIN pg_stat_all_tables AS s ON s.relid = c.oid
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND nspname !~ '^pg_' AND nspname <> 'information_schema'
  ORDER BY nspname, c.relname`;

interface Listed {
  readonly schema: string;
  readonly table: string;
  readonly defaultSchema: string;
  readonly isView: boolean;
  readonly comment: string | null;
  /** Negative until the table is first analysed. */
  readonly estimate: number;
  readonly bytes: number;
  readonly writes: string | null;
  /** Those that we may read. */
  readonly columns: { name: string; baseType: BaseType; comment: string | null }[] | null;
  readonly indices: { name: string; unique: boolean; primary: boolean; columns: string[] | null }[] | null;
  readonly keys: { schema: string; table: string; columns: string[]; references: string[] }[] | null;
}

export function open(target: DriverTarget): Driver<QueryIn<"sql">> {
  const reader = new PostgresReader(target);
  return {
    async describe(options) {
      const select = schemaSelect(options, reader.read.bind(reader));
      const listed = (await select(TABLES)).flat() as unknown as Listed[];
      const entries = listed.map((one) => ({ ...one, name: qualifiedName(one.schema, one.table, one.defaultSchema) }));
      return describeEach(entries, options, async (entry) => {
        if (entry.columns === null)
          throw sourceError("permission_denied", target.name, `it may not read ${entry.name}`);
        const table = catalogTable(entry.name, entry);
        if (entry.isView) return table;
        const from = tableReference("postgres", table);
        if (entry.bytes < SMALL_TABLE_BYTES)
          return { ...table, rows: Number(await select(`SELECT count(*) FROM ${from}`)) };
        const guess = `SELECT count(*) * 100 FROM ${from} TABLESAMPLE SYSTEM (1) REPEATABLE (1)`;
        const rows = entry.estimate > 0 ? Math.round(entry.estimate) : Number(await select(guess));
        return { ...table, rows, version: entry.writes ?? undefined };
      });
    },
    async sample({ table, columns }, limits) {
      const share = sampleShare(table, limits.maxRows);
      const method = (table.bytes ?? 0) > LARGE_TABLE_BYTES ? "SYSTEM" : "BERNOULLI";
      const spread = share < 1 ? `TABLESAMPLE ${method} (${share * 100}) REPEATABLE (1)` : "";
      const sql = `SELECT ${columns.map(SQL_DIALECTS.postgres.quote)} FROM ${tableReference("postgres", table)} ${spread}`;
      const sample = await reader.read(sql, [], limits);
      return { ...sample, truncated: sample.truncated || share < 1 };
    },
    query: async ({ text, params = [] }, limits) =>
      reader.read(refuseNames(selectStatement(text), ESCAPES), params, limits),
    close: () => reader.close(),
  };
}

function catalogTable(name: string, listed: Listed): CatalogTable {
  const indices = listed.indices ?? [];
  return {
    name,
    kind: listed.isView ? "view" : "table",
    database: listed.schema,
    path: [listed.schema, listed.table],
    ...commented(listed.comment),
    bytes: listed.bytes,
    columns: (listed.columns ?? []).map(({ name, baseType, comment }) => ({
      name,
      ...typeOf(baseType),
      ...commented(comment),
    })),
    primaryKey: indices.find(({ primary }) => primary)?.columns ?? [],
    indices: indices.map(({ name, unique, columns }) => ({ name, unique, columns: columns ?? [] })),
    foreignKeys: (listed.keys ?? []).map(({ schema, table, columns, references }) => ({
      table: qualifiedName(schema, table, listed.defaultSchema),
      columns,
      references,
    })),
  };
}
