import { WeirError } from "@weir/core";
import { z } from "zod";
import type { ChatMessage, Utterance } from "./utterance.ts";

const TEXT_PARTS: ReadonlySet<string> = new Set(["text", "input_text", "output_text"]);
const ATTACHMENT = "(An attachment, which was not read.)";
const ROLES: Readonly<Record<string, ChatMessage["role"]>> = {
  system: "system",
  developer: "system",
  user: "user",
  assistant: "assistant",
};

/** A message as OpenAI's two APIs and AG-UI all write it. */
export const ClientMessageSchema = z.object({
  role: z.string(),
  content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().optional() }))]).nullish(),
});
type ClientMessage = z.output<typeof ClientMessageSchema>;

const partsOf = ({ content }: ClientMessage) =>
  Array.isArray(content) ? content : [{ type: "text", text: content ?? "" }];

/**
 * Converts a client's list of messages, the last of which is the user's. An image in the last one is refused, since the
 * answer would ignore it. An image in an earlier one becomes a note, and the client's own tool calls are dropped.
 */
export function utteranceOf(messages: readonly ClientMessage[]): Utterance & Required<Pick<Utterance, "history">> {
  const last = messages.findLast(({ role }) => ROLES[role] !== "system");
  if (last?.role !== "user")
    throw new WeirError("invalid_input", "End the conversation with a message whose role is user.");
  if (partsOf(last).some(({ type }) => !TEXT_PARTS.has(type)))
    throw new WeirError("invalid_input", "I can read only text. Send the message again without its attachment.");
  const history = messages.flatMap((message) => {
    const content = partsOf(message).map(({ type, text = "" }) => (TEXT_PARTS.has(type) ? text : ATTACHMENT));
    const role = Object.hasOwn(ROLES, message.role) ? ROLES[message.role] : undefined;
    return role ? { role, content: content.join("\n") } : [];
  });
  return { text: history.findLast(({ role }) => role === "user")?.content, history };
}
