import { isJsonObject, valueAt } from "../json.ts";
import { joinLabels } from "../labels.ts";
import { SERVICE_TAGS } from "../service-tags.ts";
import { MOVED_ON, TURN } from "../turn.ts";
import { isLead, NO_LINEAGE } from "./firing.ts";
import { deliver, failFiring, routeToService } from "./lifecycle.ts";
import type { Message } from "./message.ts";
import type { Firing, SessionState, Wait } from "./state.ts";
import type { Transition } from "./transition.ts";
import { closeWait, needsApprover } from "./waits.ts";

/** False for the firings that only carry usage and feedback to a service. */
export const isUsersWork = (firing: Firing): boolean => !SERVICE_TAGS.has(firing.agent) || isLead(firing);

const isChat = ({ tags, run }: Message): boolean => run !== undefined && tags[0] === TURN;

function isBusy({ firings }: SessionState): boolean {
  for (const firing of firings.values()) if (isUsersWork(firing)) return true;
  return false;
}

/** The conversation's open turns, each with the questions that it waits at. */
function openChats({ firings, waits }: SessionState): Wait[][] {
  const runs = [...firings.values()].filter((firing) => firing.agent === TURN && isLead(firing)).map(({ run }) => run);
  return runs.map((run) => [...waits.values()].filter(({ form, firing }) => form && firings.get(firing)?.run === run));
}

const questionsToUser = (state: SessionState): Wait[] =>
  openChats(state)
    .flat()
    .filter((wait) => !needsApprover(wait));

/** Whether a turn waits for the user's answer, which their next message may be. */
export const awaitsUser = (state: SessionState): boolean => questionsToUser(state).length > 0;

/** Starts the work for a user's message, or queues it behind earlier work. */
export function takeTurn(t: Transition, message: Message): void {
  if (t.state.settings?.midRun === "queue" || isChat(message)) t.state.queued.set(message.seq, message);
  else begin(t, message);
}

/**
 * Starts queued messages that may now run. Chat turns run one at a time, except that a turn waiting for an approver
 * blocks no other.
 */
export function nextTurns(t: Transition): void {
  const { state } = t;
  const chat = [...state.queued.values()].find((message) => isChat(message) && state.runs.has(message.run as string));
  if (chat) moveOn(t, chat);
  for (const [seq, message] of state.queued) {
    if (
      state.settings?.midRun === "queue" ? isBusy(state) : !openChats(state).every((waits) => waits.some(needsApprover))
    )
      return;
    state.queued.delete(seq);
    begin(t, isChat(message) ? withSessionFacts(state, message) : message);
  }
}

/**
 * Closes the questions that earlier turns have put to the user, since a new message has come. A turn that waited for a
 * confirmation is told which turn may answer it. A message sent before the question was asked may not.
 */
function moveOn(t: Transition, { run, seq }: Message): void {
  const error = { code: MOVED_ON, message: "The user said something else, so the question was closed." };
  for (const { id, firing: asker } of questionsToUser(t.state)) {
    const firing = t.state.firings.get(asker);
    const details = seqOfQuestion(id) < seq ? { next: run as string } : undefined;
    if (firing && isLead(firing)) closeWait(t, firing, id, { error: { ...error, details } });
    else if (firing) failFiring(t, firing, error);
  }
}

/** The `seq` of the message that asked a question. */
export const seqOfQuestion = (id: string): number => Number(id.slice(1));

function withSessionFacts(state: SessionState, message: Message): Message {
  const held = openChats(state)
    .flat()
    .filter((wait) => wait.held);
  const facts = {
    members: [...state.members.values()].map(({ agent }) => agent),
    awaiting: held.map((wait) => ({ agent: state.firings.get(wait.firing)?.agent, arguments: wait.held?.arguments })),
    now: valueAt(message.value, ["now"]) ?? new Date(message.at).toISOString(),
  };
  const labels = held.reduce((all, wait) => joinLabels(all, wait.labels), message.labels);
  return { ...message, labels, value: { ...(isJsonObject(message.value) ? message.value : {}), ...facts } };
}

function begin(t: Transition, message: Message): void {
  if (message.run === undefined) deliver(t, message, NO_LINEAGE, { kind: "value" });
  else routeToService(t, message);
}
