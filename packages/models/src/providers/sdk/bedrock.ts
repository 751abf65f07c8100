import type { AmazonBedrockProvider } from "@ai-sdk/amazon-bedrock";
import { messageOf, WeirError } from "@weir/core";
import type { Endpoint } from "../endpoint.ts";
import type { Exchange } from "../exchange.ts";
import { claudeThinks } from "../model-traits.ts";
import { claudeThinking } from "./claude-thinking.ts";
import type { Dialect } from "./dialect.ts";

/** An inference profile's prefix. Tokens are counted for the model behind it. */
const PROFILE_PREFIX = /^(?:global|us|us-gov|eu|apac|jp|au|ca)\./;

interface Credentials {
  readonly accessKeyId: string;
  readonly secretAccessKey: string;
  readonly sessionToken?: string | undefined;
}

/** Amazon Bedrock's Converse API. */
export function bedrockDialect(endpoint: Endpoint): Dialect {
  const { model, baseUrl } = endpoint;
  const isNova = model.includes("amazon.nova");
  return {
    cacheMark: { bedrock: { cachePoint: { type: "default" } } },
    // A schema becomes a forced tool, which only these models take, and only while they do not think.
    takesSchema: ({ schema, tools, reasoning }) =>
      schema?.type === "object" && !tools?.length && (isNova || claudeThinks(model, reasoning) === "no"),
    open: async (key, send) => (await openBedrock(endpoint, key, send))(model),
    options(request) {
      const { maxOutputTokens, thinking, effort } = claudeThinking(model, request);
      const reasoningConfig = thinking && { ...thinking, maxReasoningEffort: effort };
      return { maxOutputTokens, providerOptions: { bedrock: { reasoningConfig, structuredOutputMode: "jsonTool" } } };
    },
    sender: bedrockSender(endpoint),
    count: ({ body: { messages, system, toolConfig, additionalModelRequestFields } }) => ({
      url: `${baseUrl.replace(/\/+$/, "")}/model/${encodeURIComponent(model.replace(PROFILE_PREFIX, ""))}/count-tokens`,
      body: { input: { converse: { messages, system, toolConfig, additionalModelRequestFields } } },
      field: "inputTokens",
    }),
  };
}

/** Without a key, `send` must come from `bedrockSender`, which replaces the placeholder with a signature. */
export async function openBedrock(
  { baseUrl, region }: Endpoint,
  key: string | undefined,
  send: typeof fetch,
): Promise<AmazonBedrockProvider> {
  const { createAmazonBedrock } = await import("@ai-sdk/amazon-bedrock");
  return createAmazonBedrock({ baseURL: baseUrl, region, apiKey: key ?? "none", fetch: send });
}

/** Signs each request with AWS credentials, unless there is an API key. The SDK cannot sign a count of tokens. */
export function bedrockSender(endpoint: Endpoint): (key: string | undefined, exchange: Exchange) => typeof fetch {
  const readCredentials = credentialsReader(endpoint);
  return (key, exchange) => async (url, init) => {
    if (key) return exchange.fetch(url, init);
    const [{ AwsV4Signer }, credentials] = await Promise.all([import("aws4fetch"), readCredentials()]);
    exchange.secrets.push(credentials.secretAccessKey, credentials.sessionToken);
    const headers = new Headers(init?.headers);
    headers.delete("authorization");
    const request = { url: String(url), method: "POST", headers, body: init?.body as string };
    const signed = await new AwsV4Signer({
      ...request,
      ...credentials,
      service: "bedrock",
      region: endpoint.region,
    }).sign();
    return exchange.fetch(url, { ...init, headers: signed.headers });
  };
}

/** The keys in the environment, or else AWS's usual chain: a profile, single sign-on, or the role of a pod or machine. */
function credentialsReader({ env, subject }: Endpoint): () => Promise<Credentials> {
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = env;
  let chain: (() => Promise<Credentials>) | undefined;
  return async () => {
    if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken: env.AWS_SESSION_TOKEN };
    chain ??= (await import("@aws-sdk/credential-provider-node")).defaultProvider();
    return chain().catch((cause: unknown) => {
      const mend = "Set AWS_BEARER_TOKEN_BEDROCK, AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.";
      throw new WeirError("no_model", `${subject} needs AWS credentials: ${messageOf(cause)}. ${mend}`);
    });
  };
}
