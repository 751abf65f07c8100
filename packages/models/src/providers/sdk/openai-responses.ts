import type { Endpoint } from "../endpoint.ts";
import type { Dialect } from "./dialect.ts";

/** OpenAI's Responses API, for what its chat API refuses: tools with reasoning from GPT-5.4 on, and a few models. */
export function responsesDialect({ provider, model, baseUrl }: Endpoint): Dialect {
  const baseURL = provider === "azure" ? baseUrl.replace(/(?:\/openai)?\/*$/, "/openai/v1") : baseUrl;
  return {
    strictTools: false,
    takesSchema: () => true,
    async open(key, send) {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return createOpenAI({ baseURL, apiKey: key ?? "none", fetch: send }).responses(model);
    },
    options: ({ maxTokens, reasoning }) => ({
      maxOutputTokens: maxTokens,
      providerOptions: {
        // With `store: false`, OpenAI returns the thinking encrypted, and Weir keeps it as the answer's state.
        openai: {
          store: false,
          forceReasoning: true,
          reasoningEffort: reasoning === "none" ? "low" : reasoning,
          reasoningSummary: null,
          strictJsonSchema: false,
        },
      },
    }),
  };
}
