export type { Corpus, TrustTier } from "./corpus.ts";
export * from "./documents.ts";
