import type { LocalApi } from "@weir/api";
import { isApproval, type JsonObject, TURN, WeirError } from "@weir/core";
import { planComplete } from "@weir/messages";
import type { Admitted } from "../../http/admission.ts";
import { cancelOnHangUp } from "../streaming.ts";
import { firstForUser, formAsText, formOf } from "../turn/forms.ts";
import type { Model, Models } from "../turn/models.ts";
import { takeOnce } from "../turn/take-once.ts";
import type { Turn } from "../turn/turn.ts";
import type { ChatMessage } from "../turn/utterance.ts";
import { Conversations } from "./conversations.ts";
import { isClientsOwnPrompt, PLAIN_MODEL } from "./plain-model.ts";
import { type GuardedWrite, startUnlessRetried } from "./retried-writes.ts";

const SESSION_HEADER = "weir-session";
const STARTING_AGAIN = "\n\n(Starting again.)\n\n";

/** What either of OpenAI's APIs asks for. */
export interface ExchangeRequest {
  readonly model: string;
  readonly said: { readonly text?: string; readonly history: readonly ChatMessage[] };
  readonly user?: string | null;
  /** The id of the earlier reply that this follows, where the client names it instead of repeating it. */
  readonly follows?: string;
  /** The id under which the reply can be named later. */
  readonly id?: string;
}

export interface Completed {
  readonly text: string;
  /** Weir counts the tokens of all of a run's model calls together. */
  readonly tokens: number;
  /** The value of the response's `weir` field. */
  readonly extension?: JsonObject;
}

export interface Streaming {
  readonly signal: AbortSignal;
  write(text: string): Promise<void>;
}

/** Waits for the reply to a request that has been accepted. Throws where its run fails. */
export type Exchange = (streaming?: Streaming) => Promise<Completed>;

/** Starts the work for a request. It throws only where nothing has run. */
export async function beginExchange(
  c: Admitted,
  models: Models,
  api: LocalApi,
  request: ExchangeRequest,
): Promise<Exchange> {
  const { said, user, follows, id } = request;
  const model = request.model === PLAIN_MODEL.name ? undefined : await models.find(request.model);
  // A read-only agent also gets the client's own prompts, such as for titles: it may be the model that the client chose
  // for them.
  const isHarmless = model?.kind === "agent" && model.agent.effect === "read";
  if (!model || (!isHarmless && isClientsOwnPrompt(said.history))) return plainExchange(c, request);
  const conversations = new Conversations(api, c.var.admission, model, {
    user,
    session: c.req.header(SESSION_HEADER),
  });
  const { turn, answered } = await startOnce(c, api, model, request, () => conversations.take(said, follows));
  c.header(SESSION_HEADER, turn.session);
  return async (streaming) => {
    const text = await textOfTurn(turn, streaming).finally(answered);
    const reference = follows === undefined ? await conversations.rememberText(said.history, text, turn) : "";
    if (id !== undefined) await conversations.rememberId(id, turn);
    if (reference) await streaming?.write(reference);
    const { session, state, answer } = turn;
    const forms = state.status === "waiting" ? state.questions.map(formOf) : undefined;
    const usage = answer.ending?.usage;
    return {
      text: text + reference,
      tokens: usage?.tokens ?? 0,
      extension: { session, outputs: answer.outputs, usage, forms },
    };
  };
}

/**
 * Clients retry a lost connection by themselves. A conversation survives that by branching, but each call to an agent is
 * a run of its own. With an `Idempotency-Key`, the run outlives the connection, and a retry gets its result.
 */
async function startOnce(
  c: Admitted,
  { env: { store } }: LocalApi,
  model: Model,
  { said, user, follows }: ExchangeRequest,
  start: () => Promise<Turn>,
): Promise<Pick<GuardedWrite, "turn"> & Partial<GuardedWrite>> {
  const { who, api } = c.var.admission;
  const key = c.req.header("idempotency-key");
  const identity = [who, model.name, key, user, follows, c.req.header(SESSION_HEADER), said.history];
  if (model.kind === "agent" && key) return { turn: await takeOnce({ api, store, model, identity }, start) };
  const writes = model.kind === "agent" && model.agent.effect !== "read";
  const started = writes ? await startUnlessRetried(c, store, identity, start) : { turn: await start() };
  cancelOnHangUp(c, started.turn);
  return started;
}

function plainExchange(c: Admitted, { said, follows }: ExchangeRequest): Exchange {
  if (follows !== undefined)
    throw new WeirError(
      "invalid_input",
      `"${PLAIN_MODEL.name}" keeps no responses. Send the whole conversation, with store: false.`,
    );
  return async (streaming) => {
    const signal = streaming?.signal ?? c.req.raw.signal;
    const completed = await c.var.admission.api.request(planComplete, { messages: [...said.history] }, { signal });
    await streaming?.write(completed.text);
    return completed;
  };
}

/**
 * Streams a turn's text, and returns it as the client received it. Streamed text cannot be withdrawn, so a restart is
 * announced in the text.
 */
async function textOfTurn(turn: Turn, streaming: Streaming | undefined): Promise<string> {
  const parts = new Map<number, string>();
  const write = async (part: number, text: string): Promise<void> => {
    const gap = parts.size === 0 || parts.has(part) ? "" : "\n\n";
    parts.set(part, (parts.get(part) ?? "") + text);
    await streaming?.write(gap + text);
  };
  for await (const delta of turn.follow(streaming?.signal)) {
    if (delta.kind === "text") await write(delta.part, delta.text);
    else if (delta.kind !== "reset" || !parts.has(delta.part)) continue;
    else if (streaming) await write(delta.part, STARTING_AGAIN);
    else parts.delete(delta.part);
  }
  turn.throwIfFailed();
  const closing = waitingText(turn);
  if (closing) await write(turn.answer.parts.length, closing);
  return [...parts.values()].join("\n\n");
}

/** The text that tells the user what a waiting turn needs, unless its reply has already asked. */
function waitingText({ state, answer }: Turn): string | undefined {
  const question = state.status === "waiting" ? firstForUser(state.questions) : undefined;
  if (!question || question.agent === TURN) return undefined;
  if (!isApproval(question)) return formAsText(question);
  return answer.awaitingApproval ?? `${formAsText(question)} Write again to hear how it went.`;
}
