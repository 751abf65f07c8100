import type { CatalogTable } from "@weir/core";
import type { Field } from "../query/query-tree.ts";
import type { Extreme, Filter, Measure, Threshold } from "./clause.ts";
import type { PlacedClause } from "./search.ts";

/** Something that the question asks to see. */
export type Output =
  | Measure
  /** The things themselves, with no column named. */
  | { readonly kind: "entity"; readonly table: CatalogTable }
  | { readonly kind: "everything" };

/** Filters, and the tables whose rows must exist. Each inner list of filters holds alternatives. */
export interface Restriction {
  readonly filters: Filter[][];
  readonly entities: CatalogTable[];
}

/** The table that the wording points to, and the table that a clause was read in. */
export interface Attachment {
  readonly said: CatalogTable;
  readonly read: CatalogTable;
  /** The clause is owned ("the X of Y"), merely nearby, or the name of a row. */
  readonly tie: "owned" | "nearby" | "name";
}

/** The role of each clause in the question, before any key is looked at. */
export interface Outline extends Restriction {
  outputs: Output[];
  distinct: boolean;
  both: boolean;
  /** What follows a "not", and the noun before it. */
  negation?: Restriction & { readonly subject?: CatalogTable };
  readonly each: (Field | CatalogTable)[];
  /** Whether "for each" came before the outputs. */
  eachFirst?: boolean;
  /** Each with the table whose rows it ranks or tests, where the question names one. */
  readonly ranks: { readonly clause: Extreme | Threshold; readonly subject?: CatalogTable }[];
  readonly sorts: { key?: Measure; descending: boolean | null }[];
  top?: number;
  readonly attachments: Attachment[];
  /** Clauses that found no role. */
  readonly strays: PlacedClause[];
  cost: number;
}
