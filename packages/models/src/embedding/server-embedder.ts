import { inParallel, WeirError } from "@weir/core";
import type { ChatUsage } from "../chat/chat-model.ts";
import { priced } from "../chat/chat-usage.ts";
import { estimateTokens } from "../chat/count-tokens.ts";
import { priceOf } from "../pricing/price-of.ts";
import { endpointOf, type ModelEnvironment } from "../providers/endpoint.ts";
import { Exchange } from "../providers/exchange.ts";
import { createPacer } from "../providers/pacer.ts";
import { ServerRefusal, toModelError } from "../providers/server-errors.ts";
import type { Embedder, EmbedOptions } from "./embedder.ts";
import { embeddingApi } from "./embedding-apis.ts";
import type { EmbeddingServer } from "./embedding-settings.ts";

/** Texts are truncated to this size. No token is shorter than a byte, so it fits models that read 2,048 tokens. */
const MAX_TEXT_BYTES = 2000;
const REQUESTS_AT_ONCE = 4;

export interface ServerEmbedderOptions extends ModelEnvironment {
  /** Called with the usage of each request. It is not awaited. */
  onUsage?(usage: ChatUsage & { readonly model: string; readonly tenant: string | undefined }): unknown;
}

/** Opens an embedding model behind an HTTP API. It embeds one word now, to learn the length of its vectors. */
export async function serverEmbedder(settings: EmbeddingServer, options: ServerEmbedderOptions): Promise<Embedder> {
  const name = settings.model;
  const endpoint = endpointOf(name, settings, options);
  const api = embeddingApi(endpoint);
  const { costOf } = priceOf(endpoint, settings.price && { ...settings.price, outputPerMillionUsd: 0 })();
  const paced = createPacer(name, settings);
  let dimensions: number | undefined;

  async function embedBatch(batch: readonly string[], { signal, tenant }: EmbedOptions): Promise<Float32Array[]> {
    const key = await endpoint.readKey();
    const texts = batch.map((text) => firstBytes(endpoint.redact(text, [key])).trim() || ".");
    const { vectors, tokens = estimateTokens(texts.join(" ")) } = await paced(signal, async () => {
      const exchange = new Exchange(endpoint, key, { signal });
      try {
        return await exchange.run(() => api.embed(texts, key, exchange));
      } catch (error) {
        signal?.throwIfAborted();
        throw error instanceof ServerRefusal ? toModelError(error, endpoint) : error;
      }
    });
    options.onUsage?.({ ...priced({ input: tokens, output: 0 }, costOf), model: name, tenant });
    dimensions ??= vectors[0]?.length || undefined;
    if (vectors.length !== texts.length || vectors.some(({ length }) => length !== dimensions)) {
      const what = `${endpoint.subject} did not give one vector of the same length for each of ${texts.length} texts.`;
      throw new WeirError("invalid_model_output", `${what} Check that it is an embedding model.`);
    }
    return vectors.map(unitVector);
  }

  async function embed(texts: readonly string[], how: EmbedOptions = {}): Promise<Float32Array[]> {
    const batches = Array.from({ length: Math.ceil(texts.length / api.batchSize) }, (_, at) =>
      texts.slice(at * api.batchSize, (at + 1) * api.batchSize),
    );
    return (await inParallel(batches, REQUESTS_AT_ONCE, (batch) => embedBatch(batch, how))).flat();
  }

  await embed(["weir"]);
  return { id: `${endpoint.provider}/${endpoint.model}`, dimensions: dimensions as number, embed };
}

function firstBytes(text: string): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(MAX_TEXT_BYTES)).read);
}

function unitVector(numbers: readonly number[]): Float32Array {
  const length = Math.sqrt(numbers.reduce((sum, value) => sum + value * value, 0)) || 1;
  return Float32Array.from(numbers, (value) => value / length);
}
