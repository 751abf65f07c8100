import type { OpenAI } from "openai";
import type { Endpoint } from "../endpoint.ts";
import type { Exchange } from "../exchange.ts";

const AZURE_API_VERSION = "2024-10-21";

/** A client for one exchange. Azure has its own path, query and header for the key. */
export async function openAiClient(endpoint: Endpoint, key: string | undefined, exchange: Exchange): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  const { provider, baseUrl, model, apiVersion = AZURE_API_VERSION } = endpoint;
  const azure = provider === "azure";
  const deployment = `/openai/deployments/${encodeURIComponent(model)}`;
  return new OpenAI({
    baseURL: azure ? baseUrl.replace(/(?:\/openai)?\/*$/, deployment) : baseUrl,
    apiKey: key ?? "none",
    defaultHeaders: { ...((azure || !key) && { Authorization: null }), ...(azure && { "api-key": key }) },
    defaultQuery: { "api-version": azure ? apiVersion : undefined },
    fetch: exchange.fetch,
    timeout: 2 ** 31 - 1,
    maxRetries: 0,
    logLevel: "off",
  });
}
