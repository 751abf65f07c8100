import { createParser } from "eventsource-parser";
import { mostPromptTokens } from "../../chat/count-tokens.ts";
import type { Completion } from "../../chat/provider.ts";
import type { Endpoint } from "../endpoint.ts";
import { Exchange, streamAnswer } from "../exchange.ts";
import { baseName, geminiVersion, gptVersion } from "../model-families.ts";
import type { ModelTraits } from "../model-traits.ts";
import { responsesDialect } from "../sdk/openai-responses.ts";
import { sdkServer } from "../sdk/sdk-server.ts";
import type { Server, ServerRequest } from "../server.ts";
import { chatBody } from "./chat-body.ts";
import { CompletionBuilder } from "./completion-builder.ts";
import { postOpenAi } from "./post-openai.ts";

/** The models whose tokenizer is o200k_base. */
const O200K_MODEL = /^(gpt-(4o|4\.1|5)|o\d)/;
/** The tokenizer's time grows with the square of a run of letters, spaces or signs, so a long one is counted by its bytes. */
const LONG_RUN = /([\p{L}\p{M}]{200,}|\s{200,}|[^\s\p{L}\p{N}]{200,})/u;

/** A server that speaks OpenAI's chat protocol. */
export function openAiServer(endpoint: Endpoint, traits: ModelTraits): Server {
  const { model } = endpoint;
  let takesEffort = traits.thinks(undefined) === "yes";
  const responses = sdkServer(endpoint, traits, responsesDialect(endpoint));
  const toolsNeedResponses = endpoint.isOpenAi && (gptVersion(model) ?? 0) >= 5.4;
  return {
    endpoint,
    // Before version 3, Gemini refuses tools beside a schema.
    takesSchema: ({ tools }) => !(tools?.length && (geminiVersion(model) ?? 3) < 3),
    countTokens: O200K_MODEL.test(baseName(model)) ? countO200k : undefined,
    async complete(request: ServerRequest, key: string | undefined): Promise<Completion> {
      if (request.changes.has("responses api") || (toolsNeedResponses && request.tools?.length))
        return responses.complete(request, key);
      const exchange = new Exchange(endpoint, key, { signal: request.signal, thinks: takesEffort });
      const builder = new CompletionBuilder(model);
      const completion = await streamAnswer(exchange, request, builder, async () => {
        const body = chatBody(endpoint, request, takesEffort);
        const response = await postOpenAi(endpoint, exchange, { path: "chat/completions", body, key });
        for await (const data of readEvents(response)) {
          if (data === "[DONE]") return "stop";
          const text = builder.add(JSON.parse(data));
          if (text) request.onText?.(text);
        }
        return "broken";
      });
      takesEffort ||= builder.hasThought;
      return completion;
    },
  };
}

async function countO200k(request: ServerRequest): Promise<number> {
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  const asText = { disallowedSpecial: new Set<string>() };
  // `split` puts each long run at an odd index. It is counted by its bytes plus a margin, since cutting it out can
  // change the token on each side.
  const countPart = (part: string, at: number): number =>
    at % 2 === 0 ? countTokens(part, asText) : Buffer.byteLength(part) + 8;
  return mostPromptTokens(request, (text) =>
    text.split(LONG_RUN).reduce((sum, part, at) => sum + countPart(part, at), 0),
  );
}

/**
 * Yields the data of each server-sent event. A response that is not a stream is yielded as one event, followed by the
 * end marker.
 */
async function* readEvents(response: Response): AsyncGenerator<string> {
  if (response.headers.get("content-type")?.includes("json")) return yield* [await response.text(), "[DONE]"];
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    parser.feed(text);
    yield* events.splice(0).filter(Boolean);
  }
  parser.feed("\n\n");
  yield* events.filter(Boolean);
}
