import type { LanguageModelV3StreamResult } from "@ai-sdk/provider";
import { z } from "zod";
import type { Completion } from "../../chat/provider.ts";
import { stateTokens } from "../../chat/provider-state.ts";
import type { Endpoint } from "../endpoint.ts";
import { Exchange, streamAnswer } from "../exchange.ts";
import type { ModelTraits } from "../model-traits.ts";
import type { Server, ServerRequest } from "../server.ts";
import type { Dialect, WireRequest } from "./dialect.ts";
import { SdkAnswerBuilder } from "./sdk-answer-builder.ts";
import { sdkCall } from "./sdk-prompt.ts";

/** Anthropic says that its count may differ from its bill by a small amount. */
const COUNT_MARGIN = { share: 1.02, tokens: 32 };
const COUNT_TIMEOUT_MS = 10_000;

/** A provider's own API, through its package of the AI SDK. */
export function sdkServer(endpoint: Endpoint, traits: ModelTraits, dialect: Dialect): Server {
  /** Has the SDK write the request, and hands it to `send`. */
  async function stream(
    request: ServerRequest,
    key: string | undefined,
    send: (wire: WireRequest) => Promise<Response>,
  ): Promise<LanguageModelV3StreamResult> {
    const model = await dialect.open(key, (url, init) => {
      const body = JSON.parse(init?.body as string);
      const headers = new Headers(init?.headers);
      return send({ url: String(url), headers, body: dialect.rewrite?.(body, request) ?? body });
    });
    return model.doStream(
      sdkCall({ ...request, cachePrompt: request.cachePrompt && traits.cachesOnRequest }, endpoint.model, dialect),
    );
  }

  function post({ url, headers, body }: WireRequest, key: string | undefined, exchange: Exchange): Promise<Response> {
    const send = dialect.sender?.(key, exchange) ?? exchange.fetch;
    return send(url, { method: "POST", headers, body: JSON.stringify(body) });
  }

  return {
    endpoint,
    takesSchema: dialect.takesSchema,
    complete(request: ServerRequest, key: string | undefined): Promise<Completion> {
      const { signal, reasoning } = request;
      const exchange = new Exchange(endpoint, key, { signal, thinks: traits.thinks(reasoning) === "yes" });
      const builder = new SdkAnswerBuilder(endpoint.model);
      return streamAnswer(exchange, request, builder, async () => {
        const { stream: parts } = await stream(request, key, (wire) => post(wire, key, exchange));
        for await (const part of parts) {
          if (part.type === "error") throw part.error;
          const text = builder.add(part);
          if (text) request.onText?.(text);
        }
        return "broken";
      });
    },
    async countTokens(request: ServerRequest, key: string | undefined): Promise<number | undefined> {
      if (!dialect.count) return undefined;
      // The SDKs cannot count tokens, so intercept the request that the SDK would send, and send it to the counting
      // endpoint instead.
      const wire = await new Promise<WireRequest>((resolve, reject) => {
        const intercept = (written: WireRequest): Promise<Response> => {
          resolve(written);
          return Promise.reject(new Error("The request was written only to be counted."));
        };
        stream(request, key, intercept).catch(reject);
      });
      const { field, ...counting } = dialect.count(wire);
      const exchange = new Exchange({ ...endpoint, timeoutMs: COUNT_TIMEOUT_MS }, key, { signal: request.signal });
      const answer = await exchange.run(async () => (await post({ ...wire, ...counting }, key, exchange)).json());
      const count = z.object({ [field]: z.int().positive() }).parse(answer)[field] as number;
      const state = dialect.countsWithoutState ? request.messages.map(stateTokens) : [];
      return state.reduce((sum, tokens) => sum + tokens, Math.ceil(count * COUNT_MARGIN.share) + COUNT_MARGIN.tokens);
    },
  };
}
