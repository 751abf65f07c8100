import type {
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  LanguageModelV3ToolCallPart,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { isJsonObject } from "@weir/core";
import type { ChatMessage, ToolCall } from "../../chat/chat-model.ts";
import { stateData } from "../../chat/provider-state.ts";
import { parseOrNothing } from "../../chat/read-json-answer.ts";
import { asPlainMessage } from "../prepare-messages.ts";
import type { ServerRequest } from "../server.ts";
import type { Dialect } from "./dialect.ts";
import { AnswerPartsSchema } from "./sdk-answer-builder.ts";

/**
 * A placeholder text. These APIs reject empty text, and some reject a conversation that does not start with a user
 * message.
 */
const NO_TEXT = "(empty)";

type Assistant = Extract<ChatMessage, { role: "assistant" }>;
type AssistantParts = Extract<LanguageModelV3Message, { role: "assistant" }>["content"];

/** A request in the AI SDK's terms. */
export function sdkCall(request: ServerRequest, model: string, dialect: Dialect): LanguageModelV3CallOptions {
  const { schema, temperature, tools = [] } = request;
  // With no tools offered, the API rejects earlier tool calls or the SDK drops them, so turn them into text.
  const messages = tools.length > 0 ? request.messages : request.messages.map(asPlainMessage);
  const prompt = toPrompt(messages, model);
  const mark = request.cachePrompt ? dialect.cacheMark : undefined;
  // Tools come before the system message in a prompt, so one cache mark covers both.
  const [first] = prompt;
  if (first?.role === "system") first.providerOptions = mark;
  const markedTool = first?.role === "system" ? undefined : tools.at(-1);
  return {
    prompt,
    temperature,
    ...dialect.options(request),
    ...(schema && { responseFormat: { type: "json", schema } }),
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({
        type: "function",
        name: tool.name,
        description: tool.description,
        inputSchema: { type: "object", ...tool.parameters },
        strict: dialect.strictTools,
        providerOptions: tool === markedTool ? mark : undefined,
      })),
    }),
  };
}

function toPrompt(messages: readonly ChatMessage[], model: string): LanguageModelV3Message[] {
  const prompt: LanguageModelV3Message[] = [];
  const toolNames = new Map<string, string>();
  const say = (text: string): void => void prompt.push({ role: "user", content: [{ type: "text", text }] });
  for (const message of messages) {
    const text = message.content.trim() ? message.content : undefined;
    if (message.role === "assistant") {
      if (prompt.every(({ role }) => role === "system")) say(NO_TEXT);
      for (const { id, name } of message.toolCalls ?? []) toolNames.set(id, name);
      const content = assistantParts(message, model);
      if (content.length > 0) prompt.push({ role: "assistant", content });
    } else if (message.role === "tool") {
      const { toolCallId: id } = message;
      const output = { type: "text", value: text ?? NO_TEXT } as const;
      const result = {
        type: "tool-result",
        toolCallId: wireId(id),
        toolName: toolNames.get(id) ?? "",
        output,
      } as const;
      // The results of parallel calls must come in one message.
      const last = prompt.at(-1);
      if (last?.role === "tool") last.content.push(result);
      else prompt.push({ role: "tool", content: [result] });
    } else if (message.role === "user") say(text ?? NO_TEXT);
    else if (text) prompt.push({ role: "system", content: text });
  }
  return prompt;
}

/** The message's text and calls, among the model's signed thinking, in the order in which the model wrote them. */
function assistantParts(message: Assistant, model: string): AssistantParts {
  const stored = AnswerPartsSchema.safeParse(stateData(message, model)).data ?? [];
  const calls = new Map(message.toolCalls?.map((call) => [call.id, call]));
  const storedText = stored.map((part) => (part.type === "text" ? part.text : "")).join("");
  const isUnchanged = storedText === message.content;
  const parts = stored.flatMap(({ type, id, text, metadata }): AssistantParts => {
    const providerOptions = metadata as SharedV3ProviderOptions | undefined;
    if (type === "reasoning") return providerOptions ? [{ type, text, providerOptions }] : [];
    if (type === "text") return isUnchanged && text.trim() ? [{ type, text, providerOptions }] : [];
    const call = calls.get(id);
    calls.delete(id);
    return call ? [{ ...callPart(call), providerOptions }] : [];
  });
  if (!isUnchanged && message.content.trim()) {
    const firstCall = parts.findIndex(({ type }) => type === "tool-call");
    parts.splice(firstCall < 0 ? parts.length : firstCall, 0, { type: "text", text: message.content });
  }
  return [...parts, ...[...calls.values()].map(callPart)];
}

function callPart({ id, name, arguments: written }: ToolCall): LanguageModelV3ToolCallPart {
  const input = parseOrNothing(written);
  return { type: "tool-call", toolCallId: wireId(id), toolName: name, input: isJsonObject(input) ? input : {} };
}

/** A tool call's id with the characters that Claude rejects replaced. Other models may have written them. */
const wireId = (id: string): string => id.replace(/[^\w-]/g, "_");
