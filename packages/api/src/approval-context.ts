import { type Environment, type LiveSession, readMessages } from "@weir/agent";
import {
  clip,
  type Firing,
  isServiceAddress,
  type Message,
  mayRead,
  type Principal,
  readAnswer,
  type SessionState,
  TURN,
  valueAt,
} from "@weir/core";
import type { Approval } from "@weir/messages";

const MAX_MESSAGES = 5;
const MAX_MESSAGE_LENGTH = 2_000;

type UserMessage = Pick<Message, "seq" | "labels"> & { readonly text: string };

/** Each session's user messages up to `seq`. Approvals are polled, and reading them again would replay the log. */
const known = new WeakMap<LiveSession, { readonly seq: number; readonly messages: readonly UserMessage[] }>();

/**
 * Why an action was asked for, in its requester's words. The assistant's replies are left out, since they may hold data
 * that the requester may read and the approver may not.
 */
export async function contextOf(
  env: Environment,
  session: LiveSession,
  firing: string,
  approver: Principal | undefined,
): Promise<Pick<Approval, "request" | "conversation">> {
  const lead = leadOf(session.state, firing);
  if (!lead) return {};
  if (isServiceAddress(lead.agent) && lead.agent !== TURN) {
    const [given] = Object.values(lead.inputs);
    const words = [valueAt(given, ["request"]), valueAt(given, ["plan", "description"])];
    return { request: words.find((text) => typeof text === "string") };
  }
  const cause = Math.max(...lead.causes);
  const conversation = (await userMessagesOf(env, session))
    .filter(({ seq, labels }) => seq <= cause && (!approver || mayRead(approver.groups, labels)))
    .slice(-MAX_MESSAGES)
    .map(({ text }) => text);
  // A "yes" that confirmed the action says nothing of why it was wanted.
  const request = conversation.findLast((text) => readAnswer(text, { type: "boolean" }) === undefined);
  return { request, conversation: conversation.length > 0 ? conversation : undefined };
}

/** The firing that started the work of which this one is a part. */
function leadOf({ firings }: SessionState, id: string): Firing | undefined {
  let lead = firings.get(id);
  while (lead?.parent) lead = firings.get(lead.parent.firing);
  return lead;
}

function textOf({ kind, from, tags, value }: Message): string | undefined {
  if (kind !== "data" || from !== "user") return undefined;
  const text = tags[0] === TURN ? valueAt(value, ["message"]) : tags.includes("user") ? value : undefined;
  return typeof text === "string" ? clip(text, MAX_MESSAGE_LENGTH) : undefined;
}

async function userMessagesOf(env: Environment, session: LiveSession): Promise<readonly UserMessage[]> {
  const before = known.get(session) ?? { seq: 0, messages: [] };
  const { seq } = session.state;
  const messages = [...before.messages];
  const wanted = (message: Message): boolean => message.seq <= seq && textOf(message) !== undefined;
  for await (const batch of readMessages(env, session, { after: before.seq, follow: false, wanted }))
    for (const message of batch)
      messages.push({ seq: message.seq, labels: message.labels, text: textOf(message) ?? "" });
  known.set(session, { seq, messages });
  return messages;
}
