import { isApproval, type JsonObject, ownValue } from "@weir/core";
import type { Part } from "../turn/answer.ts";
import { formAsText, formOf } from "../turn/forms.ts";
import type { Turn } from "../turn/turn.ts";

const STATES: Readonly<Record<string, string>> = {
  working: "TASK_STATE_WORKING",
  done: "TASK_STATE_COMPLETED",
  cancelled: "TASK_STATE_CANCELED",
};

export const idsOf = ({ id, session }: Turn): JsonObject => ({ taskId: id, contextId: session });

export const artifactIdOf = (part: number): string => `answer-${part + 1}`;

/** An A2A artifact for one part of an answer: its text and, once committed, the outputs behind it. */
function artifactOf({ text, outputs }: Part, at: number): JsonObject {
  return { artifactId: artifactIdOf(at), parts: [{ text }, ...(outputs ? [{ data: outputs }] : [])] };
}

export function statusOf(turn: Turn): JsonObject {
  const { state } = turn;
  const agentMessage = (about: string, parts: JsonObject[]): JsonObject => ({
    messageId: `${turn.id}~${about}`,
    ...idsOf(turn),
    role: "ROLE_AGENT",
    parts,
  });
  if (state.status === "waiting") {
    const form = state.questions.find((question) => !isApproval(question));
    const asked = form ? [form] : state.questions;
    const parts = asked.flatMap((question) => [{ text: formAsText(question) }, { data: formOf(question) }]);
    return {
      state: form ? "TASK_STATE_INPUT_REQUIRED" : "TASK_STATE_AUTH_REQUIRED",
      message: agentMessage(asked.map(({ id }) => id).join(), parts),
    };
  }
  const error = state.status === "working" ? undefined : state.error;
  return {
    state: ownValue(STATES, state.status) ?? "TASK_STATE_FAILED",
    message: error && agentMessage("error", [{ text: error.message }, { data: { code: error.code } }]),
  };
}

export function taskOf(turn: Turn): JsonObject {
  return { id: turn.id, contextId: turn.session, status: statusOf(turn), artifacts: turn.answer.parts.map(artifactOf) };
}
