import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { WeirError } from "@weir/core";
import type { ModelFiles } from "./model-files.ts";
import { openOnnxSession, runOnTokens } from "./onnx-session.ts";
import type { Reranker } from "./reranker.ts";

const WEIGHTS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const MAX_TOKENS = 512;
const MAX_QUERY_CHARACTERS = 500;
const MAX_TEXT_CHARACTERS = 4000;

/** Loads a cross-encoder that was exported to ONNX. It throws where a file is missing or broken. */
export async function loadReranker(files: ModelFiles): Promise<Reranker> {
  const [tokens, config] = await Promise.all(
    ["tokenizer.json", "tokenizer_config.json"].map(async (name) => readFile(await files.require([name]), "utf8")),
  );
  const tokenizer = new Tokenizer(JSON.parse(String(tokens)), JSON.parse(String(config)));
  const session = await openOnnxSession(await readFile(await files.require(WEIGHTS)));
  // Truncate to the model's limit, but keep the last token, which closes the pair.
  const fit = (all: readonly number[]): readonly number[] =>
    all.length > MAX_TOKENS ? [...all.slice(0, MAX_TOKENS - 1), ...all.slice(-1)] : all;

  return async (query, texts, signal) => {
    const scores: number[] = [];
    for (const text of texts) {
      signal?.throwIfAborted();
      const pair = { text_pair: text.slice(0, MAX_TEXT_CHARACTERS) || " ", return_token_type_ids: true } as const;
      const { ids, token_type_ids } = tokenizer.encode(query.slice(0, MAX_QUERY_CHARACTERS), pair);
      const { logits } = await runOnTokens(session, fit(ids), fit(token_type_ids ?? []));
      if (logits?.data.length !== 1)
        throw new WeirError(
          "model_unavailable",
          `${files.folder} gives no single score for a pair, so it is no reranker.`,
        );
      scores.push(1 / (1 + Math.exp(-Number(logits.data[0]))));
    }
    return scores;
  };
}
