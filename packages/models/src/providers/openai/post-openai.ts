import type { Endpoint } from "../endpoint.ts";
import type { Exchange } from "../exchange.ts";

const AZURE_API_VERSION = "2024-10-21";

export interface OpenAiRequest {
  readonly path: "chat/completions" | "embeddings";
  readonly body: object;
  readonly key: string | undefined;
}

/** Posts to a server that speaks OpenAI's protocol. Azure has its own path, query and header for the key. */
export function postOpenAi(
  endpoint: Endpoint,
  exchange: Exchange,
  { path, body, key }: OpenAiRequest,
): Promise<Response> {
  const { provider, baseUrl, model, env, isOpenAi, apiVersion = AZURE_API_VERSION } = endpoint;
  const azurePath = `/openai/deployments/${encodeURIComponent(model)}/${path}?api-version=${encodeURIComponent(apiVersion)}`;
  const url =
    provider === "azure" ? baseUrl.replace(/(?:\/openai)?\/*$/, azurePath) : baseUrl.replace(/\/*$/, `/${path}`);
  const headers = {
    "content-type": "application/json",
    ...(key && (provider === "azure" ? { "api-key": key } : { authorization: `Bearer ${key}` })),
    ...(isOpenAi && env.OPENAI_ORG_ID && { "openai-organization": env.OPENAI_ORG_ID }),
    ...(isOpenAi && env.OPENAI_PROJECT_ID && { "openai-project": env.OPENAI_PROJECT_ID }),
  };
  return exchange.fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
}
