import {
  type Budget,
  isApproval,
  type Labels,
  type Message,
  type OpenQuestion,
  parse,
  REPLY_TEXT,
  type Reply,
  readAnswer,
  replyIn,
  type SessionStatus,
  seqOfQuestion,
  TURN,
  type TurnRequest,
  TurnRequestSchema,
  WeirError,
} from "@weir/core";
import type { Transport } from "@weir/messages";

export interface ChatOptions extends Omit<TurnRequest, "now"> {
  /** The moment that "today" counts from: a date, or a time with its offset. The present, unless given. */
  readonly now?: string | number | Date;
  /** Makes a retry safe: a known id gives that turn's reply. */
  readonly id?: string;
  readonly budget?: Budget & { readonly signal?: AbortSignal };
  /** Stops the turn, whose reply then says so. */
  readonly signal?: AbortSignal;
  /** Marks the message as untrusted, or as meant for fewer readers. */
  readonly labels?: Partial<Labels>;
  /** Is given the reply's text as it grows. */
  onText?(chunk: string): void;
}

/** Where in a session's log a reply will come. */
interface ReplyPosition {
  readonly run: string;
  readonly after: number;
  /** Whether a message is a reply that the person has already dealt with. */
  isStale(message: Message): boolean;
}

/** Sends one message of a conversation, and gives the reply. */
export async function chat(transport: Transport, session: string, options: ChatOptions): Promise<Reply> {
  const {
    id = crypto.randomUUID(),
    budget: limits = {},
    signal = limits.signal,
    labels,
    onText,
    now,
    ...fields
  } = options;
  const { signal: _signal, ...budget } = limits;
  const instant = typeof now === "number" || now instanceof Date ? (new Date(now).toJSON() ?? "") : now;
  const request = parse(TurnRequestSchema, { ...fields, now: instant }, { what: "The message" });
  let position = await answerAgent(transport, await transport.status(session), request.message, id);
  if (!position) {
    const { seq } = await transport.send(session, { kind: "turn", id, request, budget, labels });
    position = { run: id, after: seq, isStale: () => false };
  }
  const cancel = (): void => void transport.send(session, { kind: "cancel", run: position.run }).catch(() => undefined);
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);
  try {
    return await awaitReply(transport, session, position, new TextStream(onText));
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}

/** The open question that a step of a turn has asked the user, if there is one. */
export function questionOfStep({ firings, questions }: SessionStatus): OpenQuestion | undefined {
  const turns = firings.filter(({ agent }) => agent === TURN).map(({ run }) => run);
  return questions.find((open) => turns.includes(open.run) && open.agent !== TURN && !isApproval(open));
}

/** If the message plainly answers a step's question, sends it as the answer, so that the step's turn continues. */
async function answerAgent(
  transport: Transport,
  status: SessionStatus,
  message: string,
  id: string,
): Promise<ReplyPosition | undefined> {
  const question = questionOfStep(status);
  const value = question && readAnswer(message, question.schema);
  if (question?.run === undefined || question.run === id || value === undefined) return undefined;
  try {
    await transport.send(status.id, { kind: "answer", id, question: question.id, value });
  } catch (error) {
    if (error instanceof WeirError && (error.code === "not_found" || error.code === "invalid_input")) return undefined;
    throw error;
  }
  // Other steps may have asked at the same time, and the next of those is the reply.
  const open = new Set((await transport.status(status.id)).questions.map((other) => seqOfQuestion(other.id)));
  return {
    run: question.run,
    after: seqOfQuestion(question.id),
    isStale: ({ seq }) => seq <= status.seq && !open.has(seq),
  };
}

async function awaitReply(
  transport: Transport,
  session: string,
  { run, after, isStale }: ReplyPosition,
  text: TextStream,
): Promise<Reply> {
  const include = ["run.finished", "form", ...(text.hasListener ? [REPLY_TEXT, "stream.reset"] : [])];
  for await (const message of transport.read(session, { after, run, include, chunks: text.hasListener })) {
    if (message.from === TURN && message.kind === "chunk") text.add(String(message.value));
    else if (message.from === TURN && message.tags[0] === "stream.reset") text.restart();
    const reply = isStale(message) ? undefined : replyIn(message);
    if (!reply) continue;
    text.finish(reply.text);
    return reply;
  }
  throw new WeirError(
    "closed",
    "Weir closed before the reply was whole. Send the message again with the same id to get it.",
  );
}

/** Passes chunks on. A turn that is taken up after a crash sends its text again, and what was shown is not shown twice. */
class TextStream {
  readonly #onText: ChatOptions["onText"];
  #shown = "";
  #received = "";

  constructor(onText: ChatOptions["onText"]) {
    this.#onText = onText;
  }

  get hasListener(): boolean {
    return this.#onText !== undefined;
  }

  restart(): void {
    this.#received = "";
  }

  add(chunk: string): void {
    this.#received += chunk;
    if (this.#shown.startsWith(this.#received)) return;
    const goesOn = this.#received.startsWith(this.#shown);
    this.#onText?.(goesOn ? this.#received.slice(this.#shown.length) : `\n\n${this.#received}`);
    this.#shown = this.#received;
  }

  /** A step's own question, or a turn that was cut off, has a text that was never streamed. */
  finish(text: string): void {
    if (!this.#shown.endsWith(text)) this.#onText?.(this.#shown === "" ? text : `\n\n${text}`);
  }
}
