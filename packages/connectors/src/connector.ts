import type { Failure, Json, JsonObject } from "@weir/core";
import type { CatalogGraph, CatalogTable, ColumnType, SourceConnection } from "@weir/messages";
import type { SqlDialect } from "./sql-dialect.ts";

export type Scalar = string | number | boolean | null;

/** A query in a source's own language. Values go in `params`, never in the text. */
export type NativeQuery =
  /** One SELECT. Write placeholders with `SQL_DIALECTS[dialect].placeholder`. */
  | {
      readonly language: "sql";
      readonly text: string;
      readonly params?: readonly Scalar[];
      /** Every read of a table in the text, where that is known. It lets a source pass over whole files. */
      readonly scans?: readonly TableScan[];
    }
  /** An aggregation pipeline in Extended JSON. Nested fields come back as columns named by their path. */
  | {
      readonly language: "mongodb";
      readonly table: string;
      readonly pipeline: readonly JsonObject[];
      /** Compares text byte for byte, and not by the collection's collation. */
      readonly bytewise?: boolean;
    }
  | { readonly language: "cypher"; readonly text: string; readonly params?: JsonObject }
  /** For stores with no query language. Each column in `where` must hold one of the listed values. */
  | {
      readonly language: "scan";
      readonly table: string;
      readonly columns?: readonly string[];
      readonly where?: Readonly<Record<string, readonly Scalar[]>>;
      /** For Qdrant: the rows nearest to this vector come first, with a `score` column. */
      readonly nearest?: readonly number[];
    }
  /** A question for a language model, whose answer is a table of these columns. */
  | { readonly language: "prompt"; readonly question: string; readonly columns: readonly TypedColumn[] };

/** The column compares in this way with at least one of the values. */
export interface ColumnFilter {
  readonly column: string;
  readonly operator: "=" | "<>" | "<" | "<=" | ">" | ">=";
  readonly values: readonly Scalar[];
}

export interface TableScan {
  readonly table: string;
  /** No row that fails one of these matters to the query. */
  readonly filters: readonly ColumnFilter[];
}

export interface TypedColumn {
  readonly name: string;
  readonly type: ColumnType;
}

/** Asks a model for JSON. Pass `ctx.model.chat`, so that the call is budgeted and recorded. */
export type AskModel = (call: {
  readonly model?: string;
  readonly messages: readonly { readonly role: "system" | "user"; readonly content: string }[];
  readonly schema: JsonObject;
}) => Promise<{ readonly value: Json | undefined }>;

/** The source's own cap on load lowers these, never raises them. */
export interface QueryLimits {
  /** Further rows are left out, and the result says so. */
  readonly maxRows?: number;
  /** A result that outgrows this fails with `too_large`. */
  readonly maxBytes?: number;
  readonly timeoutMs?: number;
  /** Stops the query in the source too. */
  readonly signal?: AbortSignal;
}

export interface QueryOptions extends QueryLimits {
  /** Needed by a `prompt` query alone. */
  readonly askModel?: AskModel;
}

/** Dates and times are ISO text, binary values base64, and numbers that a double cannot hold decimal text. */
export interface Rows {
  readonly columns: string[];
  readonly rows: Json[][];
  /** There were more than `maxRows`. */
  readonly truncated: boolean;
}

/** What a source can do itself. */
export interface Pushdown {
  readonly filter: "any" | "equality" | "none";
  readonly join: boolean;
  readonly aggregate: boolean;
  readonly limit: boolean;
  /** The most values that one query may bind. */
  readonly maxParams: number;
}

export interface Capabilities {
  readonly language: NativeQuery["language"];
  /** Where the language is SQL. */
  readonly dialect?: SqlDialect;
  readonly pushdown: Pushdown;
}

export interface DescribeOptions {
  /** Tables that it refuses are not read at all. */
  wants?(table: string): boolean;
  readonly signal?: AbortSignal;
}

/** The structure of a source. It has no profiles: those are made from samples. */
export interface Description {
  readonly tables: CatalogTable[];
  readonly graph?: CatalogGraph;
  readonly unreadable: { readonly table: string; readonly error: Failure }[];
  readonly warnings?: string[];
}

export interface SampleRequest {
  readonly table: CatalogTable;
  /** No other column is read. */
  readonly columns: readonly string[];
  readonly rows: number;
  readonly signal?: AbortSignal;
}

/**
 * An open source. It only reads, and the connection enforces that. Failures are `WeirError`s with the codes
 * `unreachable`, `tls_failed`, `wrong_password`, `permission_denied`, `not_found`, `bad_file`, `read_only`, `bad_query` (with the
 * engine's own message, to repair from), `timeout`, `cancelled` and `too_large`.
 */
export interface Connector extends Capabilities {
  describe(options?: DescribeOptions): Promise<Description>;
  /** `truncated` is false only where these are all the table's rows. */
  sample(request: SampleRequest): Promise<Rows>;
  query(query: NativeQuery, options?: QueryOptions): Promise<Rows>;
  close(): Promise<void>;
}

/** What is needed to open a source. A `CatalogSource` is one. */
export interface ConnectorTarget {
  readonly name: string;
  readonly connection: SourceConnection;
  /** What the catalog knows already, which spares reading a file twice. */
  readonly tables?: readonly CatalogTable[];
}
