import { WeirError } from "@weir/core";
import type { Embedder } from "./embedder.ts";
import type { ModelFiles } from "./model-files.ts";
import { type Pooling, pool, poolingOf } from "./pooling.ts";
import { loadTransformer } from "./transformer.ts";

/** Sentence models are trained on about this many tokens. The rest of a text is not read. */
const MAX_TOKENS = 256;

/** Loads a sentence-transformer that was exported to ONNX. It throws where a file is missing or broken. */
export async function loadOnnxEmbedder(files: ModelFiles, knownPooling?: Pooling): Promise<Embedder> {
  const { hash, run } = await loadTransformer(files, "quantized");
  const pooling = knownPooling ?? (await poolingOf(files));

  /**
   * Embeds one text at a time. A quantized model scales values by the whole batch, so batching would make a vector
   * depend on the other texts.
   */
  async function embedOne(text: string): Promise<Float32Array> {
    const outputs = await run(MAX_TOKENS, text);
    const output = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
    if (output?.data instanceof Float32Array) return pool(output.data, output.dims.at(-1) ?? 0, pooling);
    throw new WeirError("model_unavailable", "The model has no sentence_embedding or last_hidden_state output.");
  }

  return {
    // The id includes the pooling, since stored vectors are looked up by it and differ between poolings.
    id: hash
      .update(pooling === "mean" ? "" : pooling)
      .digest("hex")
      .slice(0, 16),
    dimensions: (await embedOne("")).length,
    async embed(texts, options) {
      const vectors: Float32Array[] = [];
      for (const text of texts) {
        options?.signal?.throwIfAborted();
        vectors.push(await embedOne(text));
      }
      return vectors;
    },
  };
}
