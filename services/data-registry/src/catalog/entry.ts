import type {
  AccessRule,
  CatalogGraph,
  CatalogTable,
  ExampleQuery,
  SourceConnection,
  SourceEdits,
} from "@weir/messages";

/** What a sync found. */
export interface SyncedSchema {
  readonly tables: readonly CatalogTable[];
  readonly graph?: CatalogGraph;
  /** The patterns of `exclude` that fit a table. */
  readonly excluded?: readonly string[];
}

/** What people configured. */
export interface Settings {
  readonly name: string;
  readonly connection: SourceConnection;
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
  readonly access?: readonly AccessRule[];
  readonly edits: SourceEdits;
  /** The edits as `add` and `apply` gave them. An entry that lacks this counts all of its edits as declared. */
  readonly declared?: SourceEdits;
  readonly quarantine?: Quarantine;
}

/** A setting that restricts a column. `sensitive` is a pattern, or `true` where the column itself is marked. */
export type Protection =
  | { readonly rule: AccessRule }
  | { readonly sensitive: string | true }
  | { readonly audience: readonly string[] }
  | { readonly exclude: string };

export interface QuarantinedColumn {
  readonly table: string;
  readonly column: string;
  readonly protections: readonly Protection[];
}

/** What syncs have left for an admin to decide. */
export interface Quarantine {
  /** Protected columns that are gone, and may come back under another name. */
  readonly vanished: readonly QuarantinedColumn[];
  /** Columns that are hidden from every principal, with the protections that they may have escaped. */
  readonly withheld: readonly QuarantinedColumn[];
}

/** A source as it is stored. The result of its sync and people's edits are kept apart, and merged on reading. */
export interface Entry extends Settings {
  readonly found: SyncedSchema;
  /** Queries that people accepted, oldest first. */
  readonly accepted: readonly ExampleQuery[];
  readonly syncedAt: string;
}

/** The columns of one table that a query reads. */
export interface TableUse {
  readonly table: string;
  readonly columns: readonly string[];
}

/** The queries that worked on one source, oldest first. */
export interface History {
  readonly queries: readonly { readonly question: string; readonly tables: readonly string[] }[];
  readonly saved: readonly { readonly name: string; readonly uses: readonly TableUse[] }[];
}
