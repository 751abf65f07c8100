import type { JsonObject } from "@weir/core";

export interface OfflineRequest {
  readonly question: string;
  readonly previous?: JsonObject;
  readonly choice?: number;
  /** Tables that a search of the catalog found for this question, the best first. */
  readonly relevant?: readonly { readonly source: string; readonly table: string }[];
}
