import { ownValue, WeirError } from "@weir/core";
import type { CatalogColumn, CatalogTable, FileOptions } from "@weir/messages";
import { z } from "zod";
import { columnTypeOf } from "../column-type.ts";
import { MAX_FIELD_DEPTH, plainTable } from "../documents.ts";
import { type Engine, literal, quote } from "../duckdb/engine.ts";
import { StagingTable } from "../duckdb/staging-table.ts";
import { fileError } from "../saved-text/index.ts";
import { ColumnFormatSchema, typedColumns } from "./column-formats.ts";
import { readGrid } from "./grid-records.ts";
import { constantsOf, FILE_COLUMN, needsFileColumn, partitionsOf, type TableFiles } from "./group-tables.ts";
import type { FoundFile } from "./list-files.ts";
import { readDelimited, sniffFile } from "./read-delimited.ts";
import { readJsonRecords } from "./read-json.ts";
import { scanInPlace } from "./scan-in-place.ts";
import type { RawTable } from "./staged-records.ts";
import { RecordSink } from "./staged-records.ts";
import { chooseFormats } from "./type-columns.ts";

/** From this size, a regular CSV file is not copied: DuckDB scans it in place for each query. */
const IN_PLACE_BYTES = 16 * 2 ** 20;

export interface FileTable extends TableFiles {
  /** A workbook's sheet, or one of a JSON document's lists. */
  readonly section?: string;
  readonly version: string;
}

export interface AttachContext {
  readonly engine: Engine;
  readonly options: FileOptions;
  /** The catalog's entry, if it is of this version. */
  readonly known: CatalogTable | undefined;
  readonly signal: AbortSignal;
}

const StoredFormatsSchema = z.object({ inPlace: z.boolean(), columns: z.record(z.string(), ColumnFormatSchema) });

const bytesOf = ({ files }: TableFiles): number => files.reduce((sum, { bytes }) => sum + bytes, 0);

/** Whether DuckDB may have to open the table's files itself. */
export function mayReadInPlace(table: TableFiles): boolean {
  return table.format === "parquet" || (table.format === "delimited" && bytesOf(table) >= IN_PLACE_BYTES);
}

/** Makes a table's files a typed table or view of that name in the engine, and describes it. */
export async function attachTable(table: FileTable, context: AttachContext): Promise<CatalogTable> {
  const described = table.format === "parquet" ? await attachParquet(table, context) : await attachText(table, context);
  return plainTable({ name: table.name, version: table.version, bytes: bytesOf(table), ...described });
}

type Described = Pick<CatalogTable, "columns" | "rows" | "reading" | "warnings">;

async function attachText(table: FileTable, context: AttachContext): Promise<Described> {
  const wasInPlace = context.known?.reading?.inPlace;
  // The catalog's choice holds for a part of the files too, so that a view never has to replace a table.
  const tries = wasInPlace === undefined ? mayReadInPlace(table) : wasInPlace === true;
  const inPlace = tries ? await scanInPlace(table, context.options, wasInPlace === true) : undefined;
  try {
    if (inPlace) return await attachTyped(table, inPlace, true, context);
  } catch (error) {
    // DuckDB's reader is strict. Ours takes what it refuses, or names the line that is wrong.
    if (!(error instanceof WeirError && error.code === "bad_query")) throw error;
  }
  const staging = new StagingTable(context.engine);
  try {
    const sink = new RecordSink(staging, context.signal);
    let delimiter: string | undefined;
    for (const file of table.files) {
      sink.constants = constantsOf(table, file);
      delimiter = await stageFile(table, file, context.options, sink).catch((error) => {
        throw fileError(error, file.path);
      });
    }
    await sink.flush();
    if (sink.columns.length === 0) throw new WeirError("bad_file", `${table.files[0]?.path} holds no rows or columns.`);
    const typed = await attachTyped(table, { from: sink.from, columns: sink.columns, delimiter }, false, context);
    return { ...typed, warnings: [...sink.warnings, ...(typed.warnings ?? [])] };
  } finally {
    await staging.drop();
  }
}

/** Gives the file's delimiter, if it has one. */
async function stageFile(
  { format, section }: FileTable,
  file: FoundFile,
  options: FileOptions,
  sink: RecordSink,
): Promise<string | undefined> {
  const decoding = { file: file.relative, encoding: options.encoding, onNote: (note: string) => sink.warn(note) };
  if (format === "delimited") {
    const dialect = await sniffFile(file.path, options);
    await readGrid(readDelimited(file.path, dialect, decoding), { ...options, place: file.relative }, sink);
    return dialect.delimiter;
  }
  if (format === "xlsx") {
    const { listSheets, readSheet } = await import("./read-xlsx.ts");
    const { tables, covers } = await listSheets(file.path);
    for (const sheet of covers) sink.warn(`${file.relative}: the sheet "${sheet}" holds no table, and was left out.`);
    for (const sheet of section === undefined ? tables : [section]) {
      const place = `${file.relative}, sheet "${sheet}"`;
      const rows = await readSheet(file.path, sheet, (note) => sink.warn(`${place}: ${note}`));
      await readGrid(rows, { ...options, place, isSheet: true }, sink);
    }
    return undefined;
  }
  for await (const record of readJsonRecords(file, { ...decoding, section }, (warning) => sink.warn(warning))) {
    sink.addDocument(record);
    if (sink.isFull) await sink.flush();
  }
  return undefined;
}

async function attachTyped(
  table: FileTable,
  raw: RawTable,
  inPlace: boolean,
  context: AttachContext,
): Promise<Described> {
  const { engine, options, known, signal } = context;
  const before = StoredFormatsSchema.safeParse(known?.reading).data;
  const { formats, rows, warnings } = before
    ? { formats: before.columns, rows: known?.rows, warnings: [] }
    : await chooseFormats(engine, raw, options, signal);
  const typed = raw.columns.flatMap((column) => typedColumns(column, ownValue(formats, column.name), options));
  const select = `SELECT ${typed.map(({ name, sql }) => `${sql} AS ${quote(name)}`)} FROM ${raw.from}`;
  await engine.run(`CREATE OR REPLACE ${inPlace ? "VIEW" : "TABLE"} ${quote(table.name)} AS ${select}`, signal);
  return {
    columns: typed.map(({ name, type }) => ({ name, type })),
    rows,
    warnings,
    reading: { inPlace, columns: formats },
  };
}

async function attachParquet(table: FileTable, { engine, signal }: AttachContext): Promise<Described> {
  const partitioned = table.files.every((file) => partitionsOf(file).length > 0);
  const paths = table.files.map(({ path }) => literal(path));
  const filename = needsFileColumn(table) ? literal(FILE_COLUMN) : "false";
  const from = `read_parquet([${paths}], union_by_name = true, filename = ${filename}, hive_partitioning = ${partitioned})`;
  try {
    const fields = await parquetFields(engine, `${from} AS t`, []);
    // A bucket's objects are read from temporary copies, whose paths mean nothing to the user.
    const keys = `MAP([${paths}], [${table.files.map(({ relative }) => literal(relative))}])`;
    const isCopyPath = (name: string): boolean =>
      name === FILE_COLUMN && needsFileColumn(table) && table.files[0]?.etag !== undefined;
    const selected = fields.map(({ name, sql }) => `${isCopyPath(name) ? `${keys}[${sql}]` : sql} AS ${quote(name)}`);
    await engine.run(`CREATE OR REPLACE VIEW ${quote(table.name)} AS SELECT ${selected} FROM ${from} AS t`);
    const [[rows] = []] = await engine.run(`SELECT count(*) FROM ${from}`, signal);
    return { columns: fields.map(({ sql: _sql, ...column }) => column), rows: Number(rows) };
  } catch (error) {
    if (!(error instanceof WeirError && error.code === "bad_query")) throw error;
    throw new WeirError("bad_file", `"${table.name}" cannot be read as Parquet: ${error.message.split("\n")[0]}`);
  }
}

/** The columns, with those of structs opened into fields that are named by their paths. */
async function parquetFields(
  engine: Engine,
  from: string,
  path: readonly string[],
): Promise<(CatalogColumn & { sql: string })[]> {
  const sqlOf = (parts: readonly string[]): string => ["t", ...parts.map(quote)].join(".");
  const selected = path.length === 0 ? "*" : `unnest(${sqlOf(path)})`;
  const fields = [];
  for (const [name = "", nativeType = ""] of (await engine.run(
    `DESCRIBE SELECT ${selected} FROM ${from}`,
  )) as string[][]) {
    const own = [...path, name];
    if (/^STRUCT\(.*\)$/s.test(nativeType) && own.length < MAX_FIELD_DEPTH)
      fields.push(...(await parquetFields(engine, from, own)));
    else fields.push({ name: own.join("."), type: columnTypeOf(nativeType), nativeType, sql: sqlOf(own) });
  }
  return fields;
}
