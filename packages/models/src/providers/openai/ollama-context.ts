import { WeirError } from "@weir/core";
import { z } from "zod";
import { estimatePromptTokens } from "../../chat/count-tokens.ts";
import type { Completion } from "../../chat/provider.ts";
import type { Endpoint } from "../endpoint.ts";
import { Exchange } from "../exchange.ts";
import type { Server, ServerRequest } from "../server.ts";

/**
 * A safety factor on the prompt's estimated tokens. JSON and SQL take about three bytes a token, and the estimate
 * assumes four.
 */
const ESTIMATE_MARGIN = 4 / 3;
const LoadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int().optional() })) });

/** Rejects a prompt that does not fit Ollama's context. Ollama itself would silently truncate it. */
export function withOllamaContext(server: Server): Server {
  const { endpoint } = server;
  return {
    ...server,
    async complete(request: ServerRequest, key: string | undefined): Promise<Completion> {
      const exchange = new Exchange(endpoint, key, { signal: request.signal });
      // If the context size cannot be read, as behind a proxy, make the call anyway. It will report a server that is
      // down.
      const size = await exchange.run(() => contextLength(endpoint, key, exchange)).catch(() => undefined);
      if (size === undefined) return server.complete(request, key);
      const prompt = Math.ceil(estimatePromptTokens(request) * ESTIMATE_MARGIN);
      if (prompt < size)
        return server.complete({ ...request, maxTokens: Math.min(request.maxTokens, size - prompt) }, key);
      const sizes = `${endpoint.subject} has a context of ${size} tokens, and the prompt may have ${prompt}.`;
      throw new WeirError("context_exceeded", `${sizes} Start Ollama with a larger OLLAMA_CONTEXT_LENGTH.`);
    },
  };
}

/**
 * The model's context size. Ollama reports it only for a loaded model, and it can change at a restart, so it is fetched
 * for each call.
 */
async function contextLength(
  endpoint: Endpoint,
  key: string | undefined,
  { fetch }: Exchange,
): Promise<number | undefined> {
  const { model, baseUrl } = endpoint;
  const api = baseUrl.replace(/(?:\/v1)?\/*$/, "/api");
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  const loaded = async (): Promise<{ context_length?: number } | undefined> => {
    const { models } = LoadedSchema.parse(await (await fetch(`${api}/ps`, { headers })).json());
    return models.find(({ name }) => name === model || name === `${model}:latest`);
  };
  const found = await loaded();
  if (found) return found.context_length;
  // With no prompt, this only loads the model.
  await (await fetch(`${api}/generate`, { method: "POST", headers, body: JSON.stringify({ model }) })).text();
  return (await loaded())?.context_length;
}
