import { modelFiles } from "./model-files.ts";
import type { Reranker } from "./reranker.ts";

/** A cross-encoder on Hugging Face or in a folder. It is loaded at the first call, and again after a failure. */
export function createReranker(model: string): Reranker {
  let loading: Promise<Reranker> | undefined;
  return async (query, texts, signal) => {
    loading ??= import("./load-reranker.ts").then(({ loadReranker }) => loadReranker(modelFiles({ model })));
    const rerank = await loading.catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return rerank(query, texts, signal);
  };
}
