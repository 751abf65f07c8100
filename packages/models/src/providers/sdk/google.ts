import { isJsonObject, type JsonObject } from "@weir/core";
import type { Endpoint } from "../endpoint.ts";
import { geminiVersion } from "../model-families.ts";
import type { ServerRequest } from "../server.ts";
import type { Dialect } from "./dialect.ts";

/** Gemini 2.5's thinking budgets. Pro cannot stop thinking, and Flash-Lite takes either none or at least `least`. */
const BUDGETS = { leastForPro: 128, least: 512, low: 2048, medium: 8192, high: 24576 };

/** The Gemini API. It caches prompts by itself. */
export function googleDialect({ model, baseUrl }: Endpoint): Dialect {
  const version = geminiVersion(model);
  return {
    countsWithoutState: true,
    takesSchema: ({ tools }) => version !== undefined && (version >= 3 || !tools?.length),
    async open(key, send) {
      const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
      const language = createGoogleGenerativeAI({ baseURL: baseUrl, apiKey: key ?? "none", fetch: send })(model);
      return {
        // The SDK would convert each schema, and can throw on one. `rewrite` adds them as they are.
        doStream: ({ tools, responseFormat, ...call }) =>
          language.doStream({
            ...call,
            tools: tools?.map((tool) => ({ ...tool, inputSchema: {} })),
            responseFormat: responseFormat && { type: "json" },
          }),
      };
    },
    options: (request) => ({
      maxOutputTokens: request.maxTokens,
      providerOptions: { google: { thinkingConfig: thinkingConfig(model, request) } },
    }),
    rewrite: withJsonSchemas,
    count: ({ url, body }) => ({
      url: url.replace(/:streamGenerateContent.*$/, ":countTokens"),
      body: { generateContentRequest: { ...body, model: `models/${model.replace(/^models\//, "")}` } },
      field: "totalTokens",
    }),
  };
}

type ThinkingConfig = { thinkingLevel: string } | { thinkingBudget: number };

function thinkingConfig(model: string, { reasoning, thinkingTokens }: ServerRequest): ThinkingConfig | undefined {
  const version = geminiVersion(model) ?? 0;
  if (reasoning === undefined || version < 2.5) return undefined;
  const isPro = !model.includes("flash");
  if (version >= 3) return { thinkingLevel: reasoning !== "none" ? reasoning : isPro ? "low" : "minimal" };
  if (reasoning === "none" || thinkingTokens < BUDGETS.least)
    return { thinkingBudget: isPro ? BUDGETS.leastForPro : 0 };
  return { thinkingBudget: Math.min(BUDGETS[reasoning], thinkingTokens) };
}

/**
 * Gives schemas in the fields that take JSON Schema. The SDK uses those that take OpenAPI's subset, where an object
 * with free keys cannot be written.
 */
function withJsonSchemas(body: JsonObject, { schema, tools }: ServerRequest): JsonObject {
  const functionDeclarations = tools?.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: { type: "object", ...withoutDialect(parameters) },
  }));
  const config = isJsonObject(body.generationConfig) ? body.generationConfig : {};
  return {
    ...body,
    ...(functionDeclarations?.length && { tools: [{ functionDeclarations }] }),
    ...(schema && { generationConfig: { ...config, responseJsonSchema: withoutDialect(schema) } }),
  };
}

const withoutDialect = ({ $schema: _dialect, ...schema }: JsonObject): JsonObject => schema;
