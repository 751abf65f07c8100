import type { ChatMessage } from "../../chat/chat-model.ts";
import { stateData } from "../../chat/provider-state.ts";
import type { Endpoint } from "../endpoint.ts";
import { baseName, gptVersion, isClosedModel, isOpenAiReasoner } from "../model-families.ts";
import { withDescribedSchema, withRunsJoined } from "../prepare-messages.ts";
import type { ServerRequest } from "../server.ts";
import { ReasoningStateSchema } from "./completion-builder.ts";

/** What Gemini documents for a tool call that has no signature, such as one that another model made. */
const PLACEHOLDER_SIGNATURE = { google: { thought_signature: "skip_thought_signature_validator" } };

/**
 * The body of https://platform.openai.com/docs/api-reference/chat/create. `takesEffort` is false for a model that is not
 * known to think, since many servers then refuse the parameter.
 */
export function chatBody({ model, isOpenAi, isLocal }: Endpoint, request: ServerRequest, takesEffort: boolean): object {
  const { schema, tools, temperature, maxTokens, changes } = request;
  const messages = isLocal && !isClosedModel(model) ? withDescribedSchema(request) : request.messages;
  const hasNewName = (isOpenAi || isOpenAiReasoner(model)) !== changes.has("other cap parameter");
  const strict = changes.has("strict schema") || undefined;
  return {
    model: changes.has("bare model name") ? model.replace(/^openai\//, "") : model,
    messages: withRunsJoined(messages).map((message) => toWireMessage(message, model, request)),
    stream: true,
    stream_options: changes.has("no stream options") ? undefined : { include_usage: true },
    [hasNewName ? "max_completion_tokens" : "max_tokens"]: maxTokens,
    temperature,
    reasoning_effort: effortOf(model, request, takesEffort),
    ...(schema && { response_format: { type: "json_schema", json_schema: { name: "answer", schema, strict } } }),
    ...(tools?.length && { tools: tools.map((tool) => ({ type: "function", function: tool })) }),
  };
}

function effortOf(model: string, request: ServerRequest, takesEffort: boolean): string | undefined {
  const { reasoning, tools, changes } = request;
  const version = gptVersion(model) ?? 0;
  if (tools?.length && changes.has("no effort with tools")) return "none";
  if (!takesEffort || reasoning !== "none") return takesEffort ? reasoning : undefined;
  if (version === 5) return "minimal";
  return /^(o\d|gpt-oss|gemini-.*pro)/.test(baseName(model)) ? "low" : "none";
}

function toWireMessage(message: ChatMessage, model: string, request: ServerRequest): object {
  if (message.role === "tool") return { role: "tool", content: message.content, tool_call_id: message.toolCallId };
  if (message.role !== "assistant" || !message.toolCalls?.length)
    return { role: message.role, content: message.content };
  const { extras, ...reasoning } = ReasoningStateSchema.safeParse(stateData(message, model)).data ?? {};
  const placeholder = !extras && request.changes.has("placeholder signatures") ? PLACEHOLDER_SIGNATURE : undefined;
  const calls = message.toolCalls.map(({ id, name, arguments: written }) => ({
    id,
    type: "function",
    function: { name, arguments: written },
    extra_content: extras?.find((extra) => extra.id === id)?.content ?? placeholder,
  }));
  return { role: "assistant", content: message.content, tool_calls: calls, ...reasoning };
}
