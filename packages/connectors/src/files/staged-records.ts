import { type JsonObject, WeirError } from "@weir/core";
import type { ColumnType } from "@weir/messages";
import { typeOfValue } from "../column-type.ts";
import { flatten, hasFieldsBelow, MAX_COLUMNS } from "../documents.ts";
import { elementTypes } from "../duckdb/duckdb-type.ts";
import { type StagingTable, toText } from "../duckdb/staging-table.ts";
import { tidyName } from "./header-rows.ts";

const MAX_WARNINGS = 20;

/** A column whose values are still text. */
export interface RawColumn {
  readonly name: string;
  /** The SQL that gives its text. */
  readonly sql: string;
  /** For JSON: the types that its values had, and those of their elements. */
  readonly json?: { readonly types: Set<ColumnType | undefined>; readonly elements: Set<ColumnType | undefined> };
}

/** A table whose values are still text. */
export interface RawTable {
  /** What to select from. */
  readonly from: string;
  readonly columns: readonly RawColumn[];
  /** Where this is a semicolon, "1.234" may be a thousand. */
  readonly delimiter?: string;
}

interface StagedColumn extends RawColumn {
  readonly at: number;
  json?: RawColumn["json"];
  named: boolean;
  filled: boolean;
}

/** Takes the records of a table's files into a staging table, matching their columns by name whatever the case. */
export class RecordSink {
  readonly warnings: string[] = [];
  /** The records taken so far. */
  count = 0;
  /** It is time to `flush`. */
  isFull = false;
  /** Values that every record gets from now on, such as those of the file's partition. */
  constants: readonly (readonly [string, string | null])[] = [];
  readonly #staging: StagingTable;
  readonly #signal: AbortSignal;
  readonly #withdrawn: number[] = [];
  readonly #byKey = new Map<string, StagedColumn>();
  readonly #bySpelling = new Map<string, StagedColumn>();

  constructor(staging: StagingTable, signal: AbortSignal) {
    this.#staging = staging;
    this.#signal = signal;
  }

  /** Without those that have neither a name nor a value, such as a trailing delimiter makes. */
  get columns(): RawColumn[] {
    const columns = [...this.#byKey.values()];
    const names = columns.map(({ name }) => name);
    return columns.filter(({ name, named, filled }) => filled || (named && !hasFieldsBelow(name, names)));
  }

  /** What to select the records from. */
  get from(): string {
    const { name } = this.#staging;
    return this.#withdrawn.length > 0 ? `(SELECT * FROM ${name} WHERE rowid NOT IN (${this.#withdrawn}))` : name;
  }

  /** Removes a record. Its number is the value of `count` before it was added. */
  withdraw(record: number): void {
    this.#withdrawn.push(record);
  }

  warn(warning: string): void {
    if (this.warnings.length < MAX_WARNINGS) this.warnings.push(warning);
    else this.warnings[MAX_WARNINGS] = "There are further warnings like these.";
  }

  declare(name: string, named: boolean): void {
    this.#columnNamed(name).named = named;
  }

  addCells(names: readonly string[], cells: readonly string[]): void {
    const row: (string | null)[] = [];
    for (const [at, name] of names.entries()) this.#set(row, this.#columnNamed(name), cells[at] || null);
    this.#add(row);
  }

  addDocument(document: JsonObject): void {
    const row: (string | null)[] = [];
    for (const [name, given] of flatten(document)) {
      const value = typeof given === "number" && !Number.isFinite(given) ? null : given;
      let column = this.#columnNamed(name);
      for (let copy = 2; row[column.at] !== undefined; copy++) column = this.#columnNamed(`${name}_${copy}`);
      column.json ??= { types: new Set(), elements: new Set() };
      if (value !== "") column.json.types.add(typeOfValue(value));
      for (const type of elementTypes(value)) column.json.elements.add(type);
      this.#set(row, column, toText(value));
    }
    this.#add(row);
  }

  async flush(): Promise<void> {
    this.#signal.throwIfAborted();
    this.isFull = false;
    await this.#staging.flush(this.#byKey.size);
  }

  #add(row: (string | null)[]): void {
    for (const [name, value] of this.constants) this.#set(row, this.#columnNamed(name), value);
    this.count++;
    if (this.#staging.add(row)) this.isFull = true;
  }

  #set(row: (string | null)[], column: StagedColumn, value: string | null): void {
    row[column.at] = value;
    column.filled ||= value !== null;
  }

  #columnNamed(spelling: string): StagedColumn {
    const known = this.#bySpelling.get(spelling);
    if (known) return known;
    const name = tidyName(spelling) || "unnamed";
    const at = this.#byKey.size;
    if (at >= MAX_COLUMNS) throw new WeirError("too_large", `A table may have at most ${MAX_COLUMNS} columns.`);
    const column = this.#byKey.get(name.toLowerCase()) ?? { name, at, sql: `c${at}`, named: true, filled: false };
    this.#byKey.set(name.toLowerCase(), column);
    this.#bySpelling.set(spelling, column);
    return column;
  }
}
