import { parse, softmax, WeirError } from "@weir/core";
import { loadTransformer, modelFiles, openEmbedder, readModelJson } from "@weir/models";
import { z } from "zod";
import { notOnnx, type OnnxModel } from "./onnx-model.ts";

const MAX_TOKENS = 512;
const TEXT_INPUT = { text: { type: "string" } };

const ConfigSchema = z.object({
  id2label: z.record(z.string(), z.string()).default({}),
  problem_type: z.string().nullish(),
  max_position_embeddings: z.int().default(MAX_TOKENS),
});

export async function loadEmbeddingModel(model: string): Promise<OnnxModel> {
  const embedder = await openEmbedder(modelFiles({ model }));
  const { dimensions } = embedder;
  return {
    inputs: TEXT_INPUT,
    outputs: { embedding: { type: "array", items: { type: "number" }, minItems: dimensions, maxItems: dimensions } },
    async predict({ text }) {
      const [vector = []] = await embedder.embed([String(text)]);
      return { embedding: [...vector] };
    },
  };
}

/** A sequence classifier as Hugging Face's Optimum exports it. It reads the start of a text that is too long. */
export async function loadClassifier(model: string): Promise<OnnxModel> {
  const files = modelFiles({ model });
  const config = parse(ConfigSchema, await readModelJson(files, "config.json"), { what: `config.json of ${model}` });
  const { outputNames, run } = await loadTransformer(files, "full").catch((cause: unknown) => {
    throw cause instanceof WeirError ? cause : notOnnx(model, cause);
  });
  if (!outputNames.includes("logits")) {
    throw new WeirError(
      "invalid_agent",
      `${model} has no "logits" output, so it is no classifier. Try the task "embedding".`,
    );
  }
  const limit = Math.min(config.max_position_embeddings, MAX_TOKENS);

  return {
    inputs: TEXT_INPUT,
    outputs: {
      label: { type: "string" },
      score: { type: "number" },
      scores: { type: "object", additionalProperties: { type: "number" } },
    },
    async predict({ text }) {
      const { logits } = await run(limit, String(text));
      const values = [...((logits?.data ?? []) as Float32Array)];
      const independent = config.problem_type === "multi_label_classification" || values.length === 1;
      const scores = (independent ? values.map(sigmoid) : softmax(values)).map(
        (score, at) => [config.id2label[at] ?? `LABEL_${at}`, score] as const,
      );
      const [label, score] = scores.reduce((best, each) => (each[1] > best[1] ? each : best));
      return { label, score, scores: Object.fromEntries(scores) };
    },
  };
}

function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
