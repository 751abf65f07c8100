import { randomUUID } from "node:crypto";
import {
  AskSchema,
  listensToUser,
  type Message,
  parse,
  type RunStart,
  type SessionStatus,
  type Transport,
  USER_TAGS,
  WeirError,
} from "@weir/core";
import type { Model } from "./models.ts";
import { Turn } from "./turn.ts";
import { inputsOf, type Utterance } from "./utterance.ts";

const STEP = "call";
const TURN_ID = /^([^~]+)~([1-9]\d{0,14})(?:~(\d{1,15})~(.+))?$/;

type Start = Pick<RunStart, "tag" | "value">;

/** Says something to a model, in a new session unless one is given. It resolves once that is durable. */
export async function startTurn(desk: Transport, model: Model, said: Utterance, inSession?: string): Promise<Turn> {
  if (model.kind !== "agent" && !said.text?.trim() && !said.data)
    throw new WeirError("invalid_input", "The message is empty.");
  const call = model.kind === "agent" ? callOf(model, said) : undefined;
  const session = inSession ?? (await desk.createSession({ application: applicationOf(model) }));
  const status = await statusFor(desk, model, session);
  if (model.kind === "application" && listensToUser(status)) {
    const posted = await desk.send(session, { kind: "post", value: said.text || (said.data ?? null), tags: USER_TAGS });
    return new Turn(desk, model, session, posted);
  }
  const start: Start = call ?? {
    tag: "ask",
    value: parse(AskSchema, { request: said.text, input: said.data }, { what: "The request" }),
  };
  return new Turn(desk, model, session, await startRun(desk, status, start));
}

/** Takes up a turn by its id, or by a bookmark, which also names a question. */
export async function openTurn(desk: Transport, model: Model, id: string): Promise<{ turn: Turn; question?: string }> {
  const [, session, seq, cursor, question] = TURN_ID.exec(id) ?? [];
  const unknown = new WeirError(
    "not_found",
    `Nothing that was said to "${model.name}" has the id ${JSON.stringify(id.slice(0, 200))}.`,
  );
  if (session === undefined) throw unknown;
  await statusFor(desk, model, session);
  const first = await firstOf(desk.read(session, { after: Number(seq) - 1, follow: false }));
  if (first?.seq !== Number(seq) || first.from !== "user" || first.kind !== "data") throw unknown;
  const turn = new Turn(desk, model, session, first);
  if (cursor !== undefined) await turn.skipTo(Number(cursor));
  return { turn, question };
}

const applicationOf = (model: Model): string | undefined => (model.kind === "application" ? model.name : undefined);

async function statusFor(desk: Transport, model: Model, session: string): Promise<SessionStatus> {
  const status = await desk.status(session);
  if (status.settings.application === applicationOf(model)) return status;
  throw new WeirError(
    "invalid_input",
    `The session "${session}" was not started for "${model.name}". Start a new conversation.`,
  );
}

function callOf({ agent }: Extract<Model, { kind: "agent" }>, said: Utterance): Start {
  const inputs = Object.entries(inputsOf(agent, said)).map(([port, value]) => [port, { value }]);
  const outputs = Object.keys(agent.outputs).map((port) => [port, { from: `${STEP}.${port}`, default: null }]);
  const steps = { [STEP]: { agent: agent.name, inputs: Object.fromEntries(inputs) } };
  return { tag: "plan.proposed", value: { plan: { steps, outputs: Object.fromEntries(outputs) } } };
}

/** The desk answers only when a run has ended, so its first message is the sign that it was accepted. */
async function startRun(desk: Transport, { id: session, seq }: SessionStatus, start: Start): Promise<Message> {
  const id = randomUUID();
  const refused = new AbortController();
  desk.run(session, { id, ...start }).catch((error: unknown) => refused.abort(error));
  const first =
    (await firstOf(desk.read(session, { after: seq, run: id, signal: refused.signal }))) ??
    (await firstOf(desk.read(session, { after: seq, run: id, follow: false })));
  if (first) return first;
  throw refused.signal.reason ?? new WeirError("closed", "Weir closed before the run began.");
}

async function firstOf(messages: AsyncIterable<Message>): Promise<Message | undefined> {
  for await (const message of messages) return message;
  return undefined;
}
