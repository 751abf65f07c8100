import { onFirstUse, WeirError } from "@weir/core";
import { modelFiles } from "./model-files.ts";
import { loadTransformer } from "./transformer.ts";

const MAX_TOKENS = 512;
const MAX_QUERY_CHARACTERS = 500;
const MAX_TEXT_CHARACTERS = 4000;

/** How well each text answers the query, from 0 to 1. */
export type Reranker = (query: string, texts: readonly string[], signal?: AbortSignal) => Promise<number[]>;

/** A cross-encoder on Hugging Face or in a folder. It is loaded at the first call, and again after a failure. */
export function createReranker(model: string): Reranker {
  const transformer = onFirstUse(async () => loadTransformer(modelFiles({ model }), "quantized"));
  return async (query, texts, signal) => {
    const { run } = await transformer.get();
    const scores: number[] = [];
    for (const text of texts) {
      signal?.throwIfAborted();
      const pair = text.slice(0, MAX_TEXT_CHARACTERS) || " ";
      const { logits } = await run(MAX_TOKENS, query.slice(0, MAX_QUERY_CHARACTERS), pair);
      if (logits?.data.length !== 1)
        throw new WeirError("model_unavailable", `${model} gives no single score for a pair, so it is no reranker.`);
      scores.push(1 / (1 + Math.exp(-Number(logits.data[0]))));
    }
    return scores;
  };
}
