import { createHash, type Hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { ModelFiles } from "./model-files.ts";
import { openOnnxSession } from "./onnx-session.ts";
import type { OnnxTensor, OnnxTensors } from "./onnx-thread.ts";

const WEIGHTS = {
  quantized: ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"],
  full: ["onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"],
};
/** No token is this long, so text beyond it need not be tokenized. */
const MAX_CHARACTERS_PER_TOKEN = 16;

/** A text model that was exported to ONNX, with its tokenizer. */
export interface Transformer {
  /** A hash of its weights. */
  readonly hash: Hash;
  readonly outputNames: readonly string[];
  /** Runs the model on the start of one text, or of a pair of texts. */
  run(maxTokens: number, text: string, pair?: string): Promise<OnnxTensors>;
}

export const readModelJson = async (files: ModelFiles, name: string): Promise<object> =>
  JSON.parse(await readFile(await files.require([name]), "utf8"));

/** Loads a model, from the preferred weights if it has them. It throws where a file is missing or broken. */
export async function loadTransformer(files: ModelFiles, preferred: keyof typeof WEIGHTS): Promise<Transformer> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  const vocabulary = await readModelJson(files, "tokenizer.json");
  const tokenizer = new Tokenizer(vocabulary, await readModelJson(files, "tokenizer_config.json"));
  const weights = await readFile(await files.require(WEIGHTS[preferred]));
  const { inputMetadata, outputMetadata, run } = await openOnnxSession(weights);
  return {
    hash: createHash("sha256").update(weights),
    outputNames: outputMetadata.map(({ name }) => name),
    run(maxTokens, text, pair) {
      const options = { text_pair: pair, return_token_type_ids: true } as const;
      const encoded = tokenizer.encode(text.slice(0, maxTokens * MAX_CHARACTERS_PER_TOKEN), options);
      // The last token closes the input, so it is kept.
      const cut = (all: readonly number[] = []): readonly number[] =>
        all.length > maxTokens ? [...all.slice(0, maxTokens - 1), ...all.slice(-1)] : all;
      const ids = cut(encoded.ids);
      const given: Record<string, readonly number[]> = { input_ids: ids, token_type_ids: cut(encoded.token_type_ids) };
      const feeds = inputMetadata.map(({ name }): [string, OnnxTensor] => {
        const data = BigInt64Array.from(ids, (_, at) => BigInt(given[name]?.[at] ?? name === "attention_mask"));
        return [name, { type: "int64", data, dims: [1, ids.length] }];
      });
      return run(Object.fromEntries(feeds));
    },
  };
}
