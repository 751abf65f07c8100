import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { WeirError } from "@weir/core";
import type { Embedder } from "./embedder.ts";
import type { ModelFiles } from "./model-files.ts";
import { openOnnxSession, runOnTokens } from "./onnx-session.ts";
import { type Pooling, pool, poolingOf } from "./pooling.ts";

const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
/** Sentence models are trained on about this many tokens. The rest of a text is not read. */
const MAX_TOKENS = 256;
const MAX_CHARACTERS = MAX_TOKENS * 16;

/** Loads a sentence-transformer that was exported to ONNX. It throws where a file is missing or broken. */
export async function loadOnnxEmbedder(files: ModelFiles, knownPooling?: Pooling): Promise<Embedder> {
  const readJson = async (file: string): Promise<object> =>
    JSON.parse(await readFile(await files.require([file]), "utf8"));
  const tokenizer = new Tokenizer(await readJson("tokenizer.json"), await readJson("tokenizer_config.json"));
  const pooling = knownPooling ?? (await poolingOf(files));
  const weights = await readFile(await files.require(WEIGHTS));
  const session = await openOnnxSession(weights);

  /**
   * Embeds one text at a time. A quantized model scales values by the whole batch, so batching would make a vector
   * depend on the other texts.
   */
  async function embedOne(text: string): Promise<Float32Array> {
    const all = tokenizer.encode(text.slice(0, MAX_CHARACTERS)).ids;
    const ids = all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;
    const outputs = await runOnTokens(session, ids);
    const output = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
    if (output?.data instanceof Float32Array) return pool(output.data, output.dims.at(-1) ?? 0, pooling);
    throw new WeirError("model_unavailable", "The model has no sentence_embedding or last_hidden_state output.");
  }

  return {
    // The id includes the pooling, since stored vectors are looked up by it and differ between poolings.
    id: createHash("sha256")
      .update(weights)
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
