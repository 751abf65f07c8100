import type { OpenAI } from "openai";
import type { ChatMessage } from "./chat-model.ts";
import { CompletionBuilder } from "./completion-builder.ts";
import { estimatePromptTokens } from "./count-tokens.ts";
import { quoteCause, type ServerError, toModelError } from "./openai-errors.ts";
import type { Completion, CompletionRequest, Provider } from "./provider.ts";
import { redact } from "./redact.ts";

const MAX_ANSWER_BYTES = 256 * 1024 * 1024;

export interface ServerOptions {
  readonly name: string;
  readonly model: string;
  readonly baseUrl: string;
  /** Given for Azure, which also has its own header for the key. */
  readonly azureApiVersion: string | undefined;
  /** OpenAI and Azure have renamed this parameter, and other servers have not. */
  readonly limitParameter: "max_tokens" | "max_completion_tokens";
  readonly timeoutMs: number;
  apiKey(): Promise<string | undefined>;
  /** Takes the secrets that other parts know of out of a prompt or an error. */
  redact(text: string): string;
}

type Body = OpenAI.ChatCompletionCreateParamsStreaming;

/** A server that speaks OpenAI's chat protocol. */
export function openAiProvider(server: ServerOptions): Provider {
  const subject = `The model "${server.name}" at ${server.baseUrl}`;
  return {
    async complete(request: CompletionRequest): Promise<Completion> {
      const apiKey = await server.apiKey();
      const clean = (text: string): string => redact(server.redact(text), apiKey ? [apiKey] : []);
      const client = await connect(server, apiKey);
      const silence = new AbortController();
      const timer = setTimeout(() => silence.abort(new Error(`silent for ${server.timeoutMs} ms`)), server.timeoutMs);
      const signal = AbortSignal.any([silence.signal, ...(request.signal ? [request.signal] : [])]);
      const builder = new CompletionBuilder();
      const finish = (end: Completion["end"]): Completion => builder.build(end, estimatePromptTokens(request));
      try {
        const response = await send(client, toBody(server, request, clean), signal);
        for await (const data of readEvents(response, () => timer.refresh())) {
          if (data === "[DONE]") return finish("stop");
          const text = builder.add(JSON.parse(data));
          if (text) request.onText?.(text);
        }
        if (!builder.begun) throw new Error("the response held no chat completion");
        return finish("broken");
      } catch (error) {
        if (request.signal?.aborted) return finish("cancelled");
        const cause: unknown = silence.signal.reason ?? error;
        if (builder.begun) return { ...finish("broken"), fault: quoteCause(cause, clean) };
        throw toModelError(cause, subject, clean);
      } finally {
        clearTimeout(timer);
        silence.abort();
      }
    },
  };
}

async function connect(server: ServerOptions, apiKey: string | undefined): Promise<OpenAI> {
  const { OpenAI } = await import("openai");
  const azure = server.azureApiVersion !== undefined;
  const deployment = `/openai/deployments/${encodeURIComponent(server.model)}`;
  return new OpenAI({
    baseURL: azure ? server.baseUrl.replace(/(?:\/openai)?\/*$/, deployment) : server.baseUrl,
    apiKey: apiKey ?? "none",
    defaultHeaders: { ...((azure || !apiKey) && { Authorization: null }), ...(azure && { "api-key": apiKey }) },
    defaultQuery: { "api-version": server.azureApiVersion },
    // A redirect would carry the prompt, and Azure's header, to a host that nobody named.
    fetchOptions: { redirect: "error" },
    timeout: 2 ** 31 - 1,
    maxRetries: 0,
    logLevel: "off",
  });
}

function toBody(server: ServerOptions, request: CompletionRequest, clean: (text: string) => string): Body {
  const { messages, schema, tools, temperature, maxTokens } = request;
  return {
    model: server.model,
    messages: messages.map((message) => toWireMessage({ ...message, content: clean(message.content) })),
    stream: true,
    stream_options: { include_usage: true },
    [server.limitParameter]: maxTokens,
    temperature,
    ...(schema && { response_format: { type: "json_schema", json_schema: { name: "answer", schema } } }),
    ...(tools?.length && { tools: tools.map((tool) => ({ type: "function" as const, function: tool })) }),
  };
}

function toWireMessage(message: ChatMessage): OpenAI.ChatCompletionMessageParam {
  if (message.role === "tool") return { role: "tool", content: message.content, tool_call_id: message.toolCallId };
  if (message.role !== "assistant" || !message.toolCalls?.length)
    return { role: message.role, content: message.content };
  const calls = message.toolCalls.map(({ id, ...called }) => ({ id, type: "function" as const, function: called }));
  return { role: "assistant", content: message.content, tool_calls: calls };
}

/** Where the server names an optional parameter as the reason for a 400, sends the request again without it. */
async function send(client: OpenAI, body: Body, signal: AbortSignal): Promise<Response> {
  try {
    return await client.chat.completions.create(body, { signal }).asResponse();
  } catch (error) {
    const { status, param } = error as ServerError;
    const simpler = status === 400 ? withoutParameter(body, param) : undefined;
    if (!simpler) throw error;
    return send(client, simpler, signal);
  }
}

function withoutParameter(body: Body, parameter: string | null | undefined): Body | undefined {
  if ((parameter === "temperature" || parameter === "stream_options") && body[parameter] !== undefined) {
    return { ...body, [parameter]: undefined };
  }
  if (parameter === "max_tokens" && body.max_tokens !== undefined) {
    return { ...body, max_tokens: undefined, max_completion_tokens: body.max_tokens };
  }
  if (!parameter?.startsWith("response_format") || body.response_format?.type !== "json_schema") return undefined;
  const content = `Answer with JSON alone, of this schema: ${JSON.stringify(body.response_format.json_schema.schema)}`;
  return { ...body, response_format: undefined, messages: [{ role: "system", content }, ...body.messages] };
}

/** The data of each server-sent event. A server that will not stream gives one, and then the end. */
async function* readEvents(response: Response, onBytes: () => void): AsyncGenerator<string> {
  const { createParser } = await import("eventsource-parser");
  const events: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(data) });
  const streamed = !response.headers.get("content-type")?.includes("json");
  let whole = "";
  let size = 0;
  for await (const text of response.body?.pipeThrough(new TextDecoderStream()) ?? []) {
    onBytes();
    size += text.length;
    if (size > MAX_ANSWER_BYTES) throw new Error(`the answer passed ${MAX_ANSWER_BYTES} bytes`);
    if (streamed) parser.feed(text);
    else whole += text;
    yield* events.splice(0).filter(Boolean);
  }
  parser.feed("\n\n");
  yield* streamed ? events.filter(Boolean) : [whole, "[DONE]"];
}
