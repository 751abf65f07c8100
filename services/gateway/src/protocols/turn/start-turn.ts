import { randomUUID } from "node:crypto";
import { questionOfStep } from "@weir/client";
import {
  isApproval,
  type Json,
  listensToUser,
  type Message,
  type OpenQuestion,
  readAnswer,
  type SessionStatus,
  TURN,
  type TurnRequest,
  USER_TAGS,
  WeirError,
} from "@weir/core";
import type { RunStart, Transport } from "@weir/messages";
import type { Model } from "./models.ts";
import { Turn } from "./turn.ts";
import { inputsOf, type Utterance } from "./utterance.ts";

const STEP = "call";
const TURN_ID = /^([^~]+)~([1-9]\d{0,14})(?:~(\d{1,15})~(.*))?$/;

type Start = Pick<RunStart, "tag" | "value">;

/** Sends a message to a model, in a new session unless one is given. It resolves once the message is durable. */
export async function startTurn(api: Transport, model: Model, said: Utterance, inSession?: string): Promise<Turn> {
  if (model.kind !== "agent" && !said.text?.trim() && !said.data)
    throw new WeirError("invalid_input", "The message is empty.");
  const call = model.kind === "agent" ? callOf(model, said) : undefined;
  const session = inSession ?? (await api.createSession({ application: applicationOf(model) }));
  const status = await statusFor(api, model, session);
  if (call) return new Turn(api, model, session, await startRun(api, status, call));
  if (model.kind === "application" && listensToUser(status)) return post(api, model, status, said);
  return (await answerStep(api, model, status, said)) ?? chat(api, model, session, said);
}

/**
 * Handles the user's next message after a turn. If it clearly answers the turn's form, or the one named, that turn goes
 * on. Otherwise the form is closed, and the message starts a new turn. A message never decides an approval, since a
 * model may have written it: outside a chat with the planner, the waiting turn is just read again.
 */
export async function respond(
  api: Transport,
  model: Model,
  turn: Turn,
  said: Utterance,
  question?: string,
): Promise<Turn> {
  const open = await turn.openQuestions();
  const form = open.find((asked) => !isApproval(asked) && (question ?? asked.id) === asked.id);
  const value = form && answerIn(said, form);
  if (form && value !== undefined) await turn.submit(form.id, value);
  if (value !== undefined || !(form || turn.isChat)) return turn;
  // A chat turn is not cancelled here: the new turn closes the form itself, and may still be read as a yes.
  if (!turn.isChat) await turn.cancel();
  return startTurn(api, model, said, turn.session);
}

function answerIn({ text = "", data }: Utterance, { schema }: OpenQuestion): Json | undefined {
  if (!data) return readAnswer(text, schema);
  return schema.type === "object" || Object.keys(data).length !== 1 ? data : Object.values(data)[0];
}

/**
 * Reopens a turn by its id, or by a bookmark, which also holds how much the client has received and which question was
 * open.
 */
export async function openTurn(api: Transport, model: Model, id: string): Promise<{ turn: Turn; question?: string }> {
  const [, session, seq, cursor, question] = TURN_ID.exec(id) ?? [];
  const unknown = new WeirError(
    "not_found",
    `Nothing that was said to "${model.name}" has the id ${JSON.stringify(id.slice(0, 200))}.`,
  );
  if (session === undefined) throw unknown;
  await statusFor(api, model, session);
  const first = await firstOf(api.read(session, { after: Number(seq) - 1, follow: false }));
  if (first?.seq !== Number(seq) || first.from !== "user" || first.kind !== "data") throw unknown;
  const turn = new Turn(api, model, session, first);
  if (cursor !== undefined) await turn.skipTo(Number(cursor));
  return { turn, question };
}

const applicationOf = (model: Model): string | undefined => (model.kind === "application" ? model.name : undefined);

async function statusFor(api: Transport, model: Model, session: string): Promise<SessionStatus> {
  const status = await api.status(session);
  if (status.settings.application === applicationOf(model)) return status;
  throw new WeirError(
    "invalid_input",
    `The session "${session}" was not started for "${model.name}". Start a new conversation.`,
  );
}

async function post(api: Transport, model: Model, { id, questions }: SessionStatus, said: Utterance): Promise<Turn> {
  if (questions.length > 0 && !questions.some(isApproval)) await api.send(id, { kind: "cancel" });
  const { seq } = await api.send(id, { kind: "post", value: said.text || (said.data ?? null), tags: USER_TAGS });
  return new Turn(api, model, id, { seq, tags: USER_TAGS });
}

/** If the message answers a form that a step of an earlier turn is waiting on, submits it and continues that turn. */
async function answerStep(
  api: Transport,
  model: Model,
  status: SessionStatus,
  said: Utterance,
): Promise<Turn | undefined> {
  const form = questionOfStep(status);
  const value = form && answerIn(said, form);
  if (!form || value === undefined) return undefined;
  const first = await firstOf(api.read(status.id, { run: form.run, follow: false }));
  const turn = new Turn(api, model, status.id, first as Message);
  await turn.skipTo(status.seq);
  await turn.submit(form.id, value);
  return turn;
}

async function chat(api: Transport, model: Model, session: string, said: Utterance): Promise<Turn> {
  const run = randomUUID();
  const { seq } = await api.send(session, { kind: "turn", id: run, request: requestOf(model, said) });
  return new Turn(api, model, session, { seq, run, tags: [TURN] });
}

function requestOf(model: Model, { text, data, history = [], isContinued }: Utterance): TurnRequest {
  const isFixed = model.kind === "application" && !model.takesInstructions;
  const instructions = history.flatMap(({ role, content }) => (role === "system" && !isFixed ? content : []));
  const earlier = history.flatMap(({ role, content }) => (role === "system" ? [] : { role, content })).slice(0, -1);
  return {
    message: [text, data && JSON.stringify(data)].filter(Boolean).join("\n"),
    instructions: instructions.join("\n\n") || undefined,
    history: earlier.length > 0 && !isContinued ? earlier : undefined,
  };
}

function callOf({ agent }: Extract<Model, { kind: "agent" }>, said: Utterance): Start {
  const inputs = Object.entries(inputsOf(agent, said)).map(([port, value]) => [port, { value }]);
  const outputs = Object.keys(agent.outputs).map((port) => [port, { from: `${STEP}.${port}`, default: null }]);
  const steps = { [STEP]: { agent: agent.name, inputs: Object.fromEntries(inputs) } };
  return { tag: "plan.proposed", value: { plan: { steps, outputs: Object.fromEntries(outputs) } } };
}

/**
 * Starts a run, and returns its first message as proof that it was accepted. `api.run` itself resolves only when the
 * run ends.
 */
async function startRun(api: Transport, { id: session, seq }: SessionStatus, start: Start): Promise<Message> {
  const id = randomUUID();
  const refused = new AbortController();
  api.run(session, { id, ...start }).catch((error: unknown) => refused.abort(error));
  const first =
    (await firstOf(api.read(session, { after: seq, run: id, signal: refused.signal }))) ??
    (await firstOf(api.read(session, { after: seq, run: id, follow: false })));
  if (first) return first;
  throw refused.signal.reason ?? new WeirError("closed", "Weir closed before the run began.");
}

async function firstOf(messages: AsyncIterable<Message>): Promise<Message | undefined> {
  for await (const message of messages) return message;
  return undefined;
}
