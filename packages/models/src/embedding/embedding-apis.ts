import type { EmbeddingModelV3 } from "@ai-sdk/provider";
import { z } from "zod";
import type { Endpoint } from "../providers/endpoint.ts";
import type { Exchange } from "../providers/exchange.ts";
import { postOpenAi } from "../providers/openai/post-openai.ts";
import { bedrockSender, openBedrock } from "../providers/sdk/bedrock.ts";

export interface Embeddings {
  readonly vectors: readonly (readonly number[])[];
  /** Undefined where the server gives no count. */
  readonly tokens: number | undefined;
}

export interface EmbeddingApi {
  /** The most texts in one request. */
  readonly batchSize: number;
  embed(texts: string[], key: string | undefined, exchange: Exchange): Promise<Embeddings>;
}

const OpenAiEmbeddingsSchema = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })),
  usage: z.object({ prompt_tokens: z.int().nonnegative().nullish() }).nullish(),
});

export function embeddingApi(endpoint: Endpoint): EmbeddingApi {
  const { provider, model, baseUrl } = endpoint;
  if (provider === "google") {
    return sdkApi(100, async (key, { fetch }) => {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      return createGoogleGenerativeAI({ baseURL: baseUrl, apiKey: key ?? "none", fetch }).embedding(model);
    });
  }
  if (provider === "bedrock") {
    const sender = bedrockSender(endpoint);
    // Only Cohere's models take several texts at once.
    return sdkApi(model.includes("cohere.") ? 96 : 1, async (key, exchange) =>
      (await openBedrock(endpoint, key, sender(key, exchange))).embedding(model),
    );
  }
  return {
    batchSize: 96,
    async embed(input, key, exchange) {
      const body = { model, input, encoding_format: "float" };
      const response = await postOpenAi(endpoint, exchange, { path: "embeddings", body, key });
      const { data, usage } = OpenAiEmbeddingsSchema.parse(await response.json());
      const vectors = data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding);
      return { vectors, tokens: usage?.prompt_tokens ?? undefined };
    },
  };
}

function sdkApi(
  batchSize: number,
  open: (key: string | undefined, exchange: Exchange) => Promise<EmbeddingModelV3>,
): EmbeddingApi {
  return {
    batchSize,
    async embed(values, key, exchange) {
      const { embeddings, usage } = await (await open(key, exchange)).doEmbed({ values });
      return { vectors: embeddings, tokens: usage?.tokens || undefined };
    },
  };
}
