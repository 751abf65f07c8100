export { isStopWord, type WordClass, wordClass } from "./english/function-words.ts";
export { refersBack, splitClauses } from "./english/split-clauses.ts";
export { type Span, type Token, tokenize } from "./english/tokenize.ts";
export { HybridIndex, type SearchDocument } from "./hybrid-index.ts";

export { contentOf, PassageWords } from "./passage-words.ts";
export { type RankingWeights, type SemanticSearch, searchPassages } from "./search-passages.ts";
export { type SearchTextsOptions, searchTexts } from "./search-texts.ts";
export type { TableDocument } from "./tables/table-entry.ts";
export { TableIndex } from "./tables/table-index.ts";
export { createTextVectors, type EmbedProgress, type TextVectors } from "./text-vectors.ts";
export { addTo, dot, highest } from "./vector-math.ts";

export { WordIndex } from "./word-index.ts";
export { contentWords, overlap, splitWords, stem, terms } from "./words.ts";
