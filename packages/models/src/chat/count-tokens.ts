import type { ChatRequest } from "./chat-model.ts";

const BYTES_PER_TOKEN = 4;
/** More than a chat template adds around one message or tool, and around a whole prompt. */
const TEMPLATE_TOKENS = { perPart: 16, perPrompt: 64 };

/** A usual count, for servers that report none, and for the check of the context size. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function estimatePromptTokens(request: ChatRequest): number {
  return promptParts(request).reduce((sum, part) => sum + estimateTokens(part) + 4, 0);
}

/** A count that holds for every tokenizer, since no token is shorter than a byte. */
export function mostPromptTokens(request: ChatRequest): number {
  const parts = [...promptParts(request), ...(request.schema ? [JSON.stringify(request.schema)] : [])];
  const { perPart, perPrompt } = TEMPLATE_TOKENS;
  return parts.reduce((sum, part) => sum + Buffer.byteLength(part) + perPart, perPrompt);
}

function promptParts({ messages, tools = [] }: ChatRequest): string[] {
  const calls = messages.flatMap((message) => (message.role === "assistant" && message.toolCalls) || []);
  return [...messages.map(({ content }) => content), ...[...calls, ...tools].map((part) => JSON.stringify(part))];
}
