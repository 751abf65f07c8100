export { HybridIndex, type SearchDocument } from "./hybrid-index.ts";
export type { SearchHit, SearchOptions } from "./lazy-index.ts";
export { splitRequest } from "./split-request.ts";
export type { ColumnDocument, TableDocument } from "./table-entry.ts";
export { TableIndex } from "./table-index.ts";
export { createTextVectors, type EmbedProgress, type TextVectors } from "./text-vectors.ts";
export { dot } from "./vector-math.ts";
export { WordIndex } from "./word-index.ts";
export { contentWords, isStopWord, splitWords, stem, terms } from "./words.ts";
