import type { ContextModel } from "@weir/agent";
import type { NativeQuery, Rows } from "@weir/connectors";
import type { CatalogSource } from "@weir/core";
import type { Embedder } from "@weir/models";

/**
 * Runs a read-only query on a source. An engine's refusal must be a `WeirError` with the code `bad_query` or
 * `read_only`: those are repaired, and any other error ends the translation.
 */
export type RunQuery = (source: CatalogSource, query: NativeQuery, limits: { maxRows: number }) => Promise<Rows>;

export interface TranslateOptions {
  readonly question: string;
  /** The candidates, the likeliest first. Those with no query language are passed over. */
  readonly sources: readonly CatalogSource[];
  /** For looking values up, and for trying a model's query. */
  readonly run: RunQuery;
  /** Helps to find the value that was meant by one that no row holds. */
  readonly embedder?: Embedder;
  /** Tables that a search of the catalog found for this question, the best first. */
  readonly relevant?: readonly { readonly source: string; readonly table: string }[];
  readonly model: ContextModel;
  /** Forces one strategy. Otherwise the grounded one goes first, and the model takes what it hands over. */
  readonly strategy?: "grounded" | "model";
}

export interface TranslatedQuery {
  readonly kind: "query";
  readonly source: string;
  /** Every name in it is in the catalog, and every value is bound. */
  readonly query: NativeQuery;
  readonly strategy: "grounded" | "model";
  /** What it reads, by the catalog's names. */
  readonly uses: readonly { readonly table: string; readonly columns: readonly string[] }[];
  /** What the asker should know, such as a value that was taken to mean another. */
  readonly notes: readonly string[];
}

/** The question can be read in several ways, or names a value that no row holds. */
export interface QuestionBack {
  readonly kind: "question";
  readonly question: string;
}

export interface Declined {
  readonly kind: "declined";
  /** A whole message: the cause, and the mend. */
  readonly reason: string;
}

export type Translation = TranslatedQuery | QuestionBack | Declined;
