import { type Agent, type Context, type ConversationLimits, conversation, defineAgent } from "@weir/agent";
import { asText, clip } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import { z } from "zod";
import type { AgentOptions } from "../member.ts";
import { MemoryEntrySchema } from "./entry.ts";
import type { Memory } from "./memory.ts";

const MAX_TEXT_CHARS = 20_000;
const MAX_ENTRY_CHARS = 500;

export interface AssistantOptions extends Partial<AgentOptions>, ConversationLimits {
  readonly instructions?: string;
  /** Before each answer, the assistant recalls the trusted entries that are relevant to the text. */
  readonly memory?: Pick<Memory, "recall">;
}

/** Holds a conversation of any length with a chat model, in prompts of a bounded size. It listens for `user`. */
export function assistant(definition: AssistantOptions = {}): Agent {
  const { name = "assistant", instructions, memory, recentTurns, turnChars, summaryChars, ...options } = definition;
  const past = conversation({ recentTurns, turnChars, summaryChars });

  async function recalled(ctx: Context, query: string): Promise<string> {
    if (!memory) return "";
    const { entries } = await ctx.call(memory.recall.name, { query, trustedOnly: true });
    const lines = z
      .array(MemoryEntrySchema)
      .parse(entries)
      .map(({ scope, kind, value }) => `- ${kind}, of the ${scope}: ${clip(asText(value), MAX_ENTRY_CHARS)}`);
    return lines.length === 0 ? "" : `You remember:\n${lines.join("\n")}\n\n`;
  }

  return defineAgent({
    description: "Holds a conversation",
    listen: { text: { include: ["user"] } },
    ...options,
    name,
    serial: true,
    properties: { instructions: instructions ?? "You are a helpful assistant.", ...options.properties },
    inputs: { text: z.string().max(MAX_TEXT_CHARS) },
    outputs: { answer: z.string() },
    async process({ text }, ctx) {
      const messages: ChatMessage[] = [
        { role: "system", content: String(ctx.properties.instructions) },
        ...past.messages(ctx),
        { role: "user", content: (await recalled(ctx, text)) + text },
      ];
      const { text: answer } = await ctx.model.chat({ messages, emit: "answer" });
      await past.add(ctx, { user: text, assistant: answer });
      return { answer };
    },
  });
}
