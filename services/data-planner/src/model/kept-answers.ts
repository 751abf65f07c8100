import type { Json } from "@weir/core";
import type { Collection, Store } from "@weir/store";

export type KeptAnswers = Collection<{ digest: string; answer: Json }>;

/** The cache of model answers, keyed by `TENANT/SLOT`. */
export const keptAnswers = (store: Store): KeptAnswers => store.collection("data-planner.answers");
