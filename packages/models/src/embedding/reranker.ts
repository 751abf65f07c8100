/** How well each text answers the query, from 0 to 1. */
export type Reranker = (query: string, texts: readonly string[], signal?: AbortSignal) => Promise<number[]>;
