import type { RawColumn } from "./staged-records.ts";

/** A table whose values are still text. */
export interface RawTable {
  /** What to select from. */
  readonly from: string;
  readonly columns: readonly RawColumn[];
  /** Where this is a semicolon, "1.234" may be a thousand. */
  readonly delimiter?: string;
}
