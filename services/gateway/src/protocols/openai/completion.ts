import type { JsonObject } from "@weir/core";
import { isApproval } from "@weir/core";
import type { Emit } from "../streaming.ts";
import { formOf, wordsOf } from "../turn/forms.ts";
import type { Turn } from "../turn/turn.ts";

/** A chat client keeps only text, so the bookmark travels as a link definition, which Markdown does not show. */
const BOOKMARK = /\n\[weir]: #(\S+)\s*$/;
const STARTING_AGAIN = "\n\n(Starting again.)\n\n";

export const bookmarkIn = (content: string): string | undefined => BOOKMARK.exec(content)?.[1];

/** What a turn that waits says last: a form if it has one, since only those can be answered here. */
function closingWords(turn: Turn): string {
  if (turn.standing.status !== "waiting") return "";
  const { questions } = turn.standing;
  const question = questions.find((open) => !isApproval(open)) ?? questions[0];
  if (!question) return "";
  return `${wordsOf(question)}${isApproval(question) ? " Write again to hear how it went." : ""}\n\n[weir]: #${turn.bookmark(question)}`;
}

const headOf = (turn: Turn, model: string, object: string): JsonObject => ({
  id: `chatcmpl-${turn.id}`,
  object,
  created: Math.floor(Date.now() / 1000),
  model,
});

/** Weir counts the tokens of all of a run's model calls together. */
function usageOf({ answer }: Turn): JsonObject {
  const tokens = answer.ending?.usage?.tokens ?? 0;
  return { prompt_tokens: 0, completion_tokens: tokens, total_tokens: tokens };
}

function extensionOf({ session, standing, answer }: Turn): JsonObject {
  const forms = standing.status === "waiting" ? standing.questions.map(formOf) : undefined;
  return { session, outputs: answer.outputs, usage: answer.ending?.usage, forms };
}

export async function wholeCompletion(turn: Turn, model: string): Promise<object> {
  const parts = new Map<number, string>();
  for await (const piece of turn.follow()) {
    if (piece.kind === "reset") parts.delete(piece.part);
    else if (piece.kind === "text") parts.set(piece.part, (parts.get(piece.part) ?? "") + piece.text);
  }
  turn.throwIfFailed();
  const content = [...parts.values(), closingWords(turn)].filter(Boolean).join("\n\n");
  const choice = {
    index: 0,
    message: { role: "assistant", content, refusal: null },
    logprobs: null,
    finish_reason: "stop",
  };
  return {
    ...headOf(turn, model, "chat.completion"),
    choices: [choice],
    usage: usageOf(turn),
    weir: extensionOf(turn),
  };
}

export async function streamCompletion(
  turn: Turn,
  { model, withUsage }: { model: string; withUsage: boolean },
  emit: Emit,
  signal: AbortSignal,
): Promise<void> {
  const head = headOf(turn, model, "chat.completion.chunk");
  const send = (delta: JsonObject): Promise<void> =>
    emit({ ...head, choices: [{ index: 0, delta, finish_reason: null }] });
  let lastPart: number | undefined;
  const write = (part: number, text: string): Promise<void> => {
    const gap = lastPart === undefined || lastPart === part ? "" : "\n\n";
    lastPart = part;
    return send({ content: gap + text });
  };
  await send({ role: "assistant", content: "" });
  for await (const piece of turn.follow(signal)) {
    if (piece.kind === "text") await write(piece.part, piece.text);
    // This protocol cannot take text back.
    else if (piece.kind === "reset" && piece.part === lastPart) await write(piece.part, STARTING_AGAIN);
  }
  turn.throwIfFailed();
  const closing = closingWords(turn);
  if (closing) await write(turn.answer.parts.length, closing);
  await emit({ ...head, choices: [{ index: 0, delta: {}, finish_reason: "stop" }], weir: extensionOf(turn) });
  if (withUsage) await emit({ ...head, choices: [], usage: usageOf(turn) });
}
