import type { Endpoint } from "../endpoint.ts";
import { claudeThinking } from "./claude-thinking.ts";
import type { Dialect } from "./dialect.ts";

/** Anthropic's Messages API. */
export function anthropicDialect({ model, baseUrl }: Endpoint): Dialect {
  return {
    cacheMark: { anthropic: { cacheControl: { type: "ephemeral" } } },
    // A schema that the API cannot enforce becomes a forced tool, which takes only an object and hides other tools.
    takesSchema: ({ schema, tools }) => schema?.type === "object" && !tools?.length,
    async open(key, send) {
      const { createAnthropic } = await import("@ai-sdk/anthropic");
      // Given no key, the SDK would read ANTHROPIC_API_KEY and send it to this server, whichever it is.
      return createAnthropic({ baseURL: baseUrl, apiKey: key ?? "none", fetch: send })(model);
    },
    options(request) {
      const { maxOutputTokens, ...thinking } = claudeThinking(model, request);
      // Turn off eager tool streaming, in which the API does not check that a tool's arguments are JSON.
      return { maxOutputTokens, providerOptions: { anthropic: { ...thinking, toolStreaming: false } } };
    },
    count: ({ url, body: { max_tokens: _cap, stream: _stream, temperature: _temperature, ...body } }) => ({
      url: `${url}/count_tokens`,
      body,
      field: "input_tokens",
    }),
  };
}
