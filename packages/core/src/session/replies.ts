import { ActionToConfirmSchema } from "../confirmation.ts";
import type { Failure } from "../errors.ts";
import { type JsonObject, valueAt } from "../json.ts";
import { type Run, RunSchema } from "../run.ts";
import { RUN_FINISHED } from "../service-tags.ts";
import { MOVED_ON, type Reply, ReplySchema, TURN } from "../turn.ts";
import { isApproval } from "./conversation.ts";
import type { Message } from "./message.ts";
import type { OpenQuestion } from "./status.ts";

const FAILURE_TEXT: Readonly<Record<string, string>> = {
  budget_exceeded: "I had to stop, because this would take more time or money than I may spend on it.",
  too_many_rounds: "I tried several ways and could not finish this. Try asking for one part of it.",
  stopped: "I have been paused by an administrator, and cannot do anything now.",
  denied: "I am not allowed to go further with this.",
  refused: "I cannot help with that.",
  cancelled: "I stopped before I had finished.",
  [MOVED_ON]: "I left this unfinished, since you moved on.",
};
/** By how an approval ended, for an action that is denied for that reason. */
const APPROVAL_TEXT: Readonly<Record<string, string>> = {
  rejected: "The approver rejected it.",
  expired: "Nobody approved it in time.",
};
const UNEXPECTED = "Something went wrong on my side, so I could not answer. Please try again in a moment.";
const AWAITS_APPROVAL = "This needs someone else's approval, which I have asked for. It will be done once they agree.";
const AWAITS_CHECK =
  "I was interrupted, and cannot tell whether that went through. I have asked someone to check before I go on.";

/** Why a turn ended early, for an end user: with no code, command or setting in it. */
export const failureInPlainWords = ({ code, details }: Failure): string =>
  APPROVAL_TEXT[String(details?.approval)] ?? FAILURE_TEXT[code] ?? UNEXPECTED;

const bareReply = (id: string): Omit<Reply, "kind" | "text"> => ({
  id,
  tables: [],
  citations: [],
  runs: [],
  usage: { costUsd: 0, tokens: 0, latencyMs: 0 },
});

/** The reply of a turn that has ended. One that was cancelled, or ran out of time, has none of its own. */
function replyOfRun({ id, status, outputs, usage, error = { code: status, message: status } }: Run): Reply {
  const reply = ReplySchema.safeParse(outputs.reply).data;
  return { ...(reply ?? { ...bareReply(id), kind: "decline", text: failureInPlainWords(error), error }), usage };
}

/**
 * The reply that a message amounts to, if it ends a turn or makes it wait for a person. A turn that waits gives a
 * further reply once its question is answered.
 */
export function replyIn({ kind, tags, value, from, run }: Message): Reply | undefined {
  if (run === undefined) return undefined;
  if (tags[0] === RUN_FINISHED && valueAt(value, ["id"]) === run) return replyOfRun(RunSchema.parse(value));
  if (kind !== "control" || tags[0] !== "form") return undefined;
  const form = value as JsonObject & Omit<OpenQuestion, "agent">;
  const question = { id: form.id, schema: form.schema };
  if (from === TURN) return { ...ReplySchema.parse(form.value), question };
  if (form.kind === "confirm")
    return {
      ...bareReply(run),
      kind: "confirm",
      text: form.prompt,
      question,
      actions: [ActionToConfirmSchema.parse(form.value)],
    };
  if (isApproval({ ...form, agent: from }))
    return {
      ...bareReply(run),
      kind: "answer",
      text: valueAt(form.schema, ["properties", "decision"]) ? AWAITS_APPROVAL : AWAITS_CHECK,
      awaitsApproval: true,
    };
  return { ...bareReply(run), kind: "question", text: form.prompt, question: { ...question, value: form.value } };
}

/**
 * The tables worth showing beside a reply. Left out are empty ones, and single values that are booleans or already in
 * the text.
 */
export function tablesBeside({ text, tables }: Pick<Reply, "text" | "tables">): Reply["tables"] {
  const ungrouped = (some: string): string => some.replace(/(?<=\d),(?=\d)/g, "");
  const said = ungrouped(text);
  return tables.filter(({ rows }) => {
    const [only = null, ...others] = rows.flat();
    return others.length > 0 || (only !== null && typeof only !== "boolean" && !said.includes(ungrouped(String(only))));
  });
}
