import type { ColumnType, QueryDialect } from "@weir/messages";
import type { Scalar } from "./connector.ts";
import type { Driver, DriverTarget } from "./driver.ts";
import type { SqlDialect } from "./sql-dialect.ts";

/** A kind of source, as `defineConnector` returns it. */
export interface ConnectorDefinition {
  /** The version of this contract. */
  readonly connectorVersion: 1;
  readonly name: string;
  readonly schemes: readonly string[];
  readonly dialect: QueryDialect;
  driver(target: DriverTarget): Driver | Promise<Driver>;
}

export interface SourceAddress {
  /** The source's name in the catalog. */
  readonly name: string;
  /** With no password in it. */
  readonly url: string;
  readonly password: string | undefined;
}

export interface ListedColumn {
  readonly name: string;
  /** The engine's own name for its type, such as `varchar(20)`, or one of Weir's. What is unknown is read as text. */
  readonly type: ColumnType | (string & {});
  readonly description?: string;
}

export interface ListedTable {
  readonly name: string;
  /** The parts of its name in SQL, where they are not just `[name]`: `["sales", "orders"]`. */
  readonly path?: readonly string[];
  readonly columns: readonly ListedColumn[];
  readonly description?: string;
  readonly primaryKey?: readonly string[];
  readonly foreignKeys?: readonly { columns: string[]; table: string; references: string[] }[];
  /** Exact or estimated. It helps the planner to order joins. */
  readonly rows?: number;
}

export interface ReadOptions {
  /** Weir stops reading after one row more than this, so an engine need not produce further ones. */
  readonly maxRows: number;
  /** Aborts on a cancel or a timeout. Pass it on, so that the work stops in the source too. */
  readonly signal: AbortSignal;
}

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

type Awaitable<Value> = Value | Promise<Value>;

interface Client {
  tables(options: { readonly signal: AbortSignal }): Awaitable<readonly ListedTable[]>;
  close?(): Awaitable<unknown>;
}

/** Cells are JSON values, bigints, Dates or bytes. Give a long decimal through `exactNumber`. */
export interface SqlClient extends Client {
  /** Runs one SELECT that Weir wrote from the catalog. Each row is its cells, in the order of the select list. */
  query(text: string, params: readonly Scalar[], options: ReadOptions): Awaitable<Many<readonly unknown[]>>;
}

export interface ScanRequest {
  readonly table: string;
  /** The columns that Weir will read or test. Others may be left out. */
  readonly columns: readonly string[];
  /** Each of these columns must hold one of its values. Weir tests that again, so use as much of it as is easy. */
  readonly where: Readonly<Record<string, readonly Scalar[]>>;
}

export interface ScanClient extends Client {
  /** Gives every row that may match, as an object. A column named `a.b` is the field `b` of the field `a`. */
  scan(request: ScanRequest, options: Pick<ReadOptions, "signal">): Awaitable<Many<object>>;
}

interface Named {
  /** The source's `kind`, in lower case. */
  readonly name: string;
  /** The URL schemes that it serves. By default, its name. */
  readonly schemes?: readonly string[];
}

export type ConnectorOptions = Named &
  (
    | { readonly dialect: SqlDialect; open(address: SourceAddress): Awaitable<SqlClient> }
    | { readonly dialect: "scan"; open(address: SourceAddress): Awaitable<ScanClient> }
    /** The built-in connectors' form, which also decides how to sample, and must itself keep queries from writing. */
    | Pick<ConnectorDefinition, "dialect" | "driver">
  );
