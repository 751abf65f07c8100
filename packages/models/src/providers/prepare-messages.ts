import type { JsonObject } from "@weir/core";
import type { ChatMessage, ChatRequest } from "../chat/chat-model.ts";

/** The messages with `clean` applied to all their text. */
export function cleaned(messages: readonly ChatMessage[], clean: (text: string) => string): ChatMessage[] {
  return messages.map((message) => ({
    ...message,
    content: clean(message.content),
    ...(message.role === "assistant" && {
      toolCalls: message.toolCalls?.map((call) => ({ ...call, arguments: clean(call.arguments) })),
    }),
  }));
}

/**
 * Turns later system messages into user messages, since most APIs and chat templates accept system messages only at the
 * start.
 */
export function withSystemFirst(messages: readonly ChatMessage[]): ChatMessage[] {
  const start = messages.findIndex(({ role }) => role !== "system");
  const firstTurn = start < 0 ? messages.length - 1 : start;
  return messages.map((message, at) =>
    at >= firstTurn && message.role === "system" ? { role: "user", content: message.content } : message,
  );
}

/**
 * Joins consecutive messages of one role, since many chat templates accept only one system message, and no two user
 * messages in a row.
 */
export function withRunsJoined(messages: readonly ChatMessage[]): ChatMessage[] {
  const joined: ChatMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role === message.role && (last.role === "system" || last.role === "user"))
      joined[joined.length - 1] = { role: last.role, content: `${last.content}\n\n${message.content}` };
    else joined.push(message);
  }
  return joined;
}

/** Asks for the schema in words, after the opening system messages, which stay a prefix that can be cached. */
export function withSchemaInPrompt(messages: readonly ChatMessage[], schema: JsonObject): ChatMessage[] {
  const content = `Answer with JSON alone, of this schema: ${JSON.stringify(schema)}`;
  const firstTurn = messages.findIndex(({ role }) => role !== "system");
  return messages.toSpliced(Math.max(0, firstTurn), 0, { role: "system", content });
}

/**
 * Adds the schema to the prompt if it has field descriptions. A grammar enforces a schema, but does not show it to the
 * model.
 */
export function withDescribedSchema({ messages, schema }: ChatRequest): readonly ChatMessage[] {
  return schema && JSON.stringify(schema).includes('"description":"') ? withSchemaInPrompt(messages, schema) : messages;
}

/** A tool call or its result as plain text, for a model that is offered no tools. */
export function asPlainMessage(message: ChatMessage): ChatMessage {
  if (message.role === "tool") return { role: "user", content: `The tool returned: ${message.content}` };
  if (message.role !== "assistant" || !message.toolCalls?.length) return message;
  const calls = message.toolCalls.map(
    (call) => `{"tool": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}`,
  );
  return { role: "assistant", content: calls.join("\n") };
}
