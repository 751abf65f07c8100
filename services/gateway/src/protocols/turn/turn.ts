import { setTimeout as sleep } from "node:timers/promises";
import {
  type Json,
  type Message,
  type OpenQuestion,
  SERVICE_TAGS,
  type SessionStatus,
  TURN,
  WeirError,
} from "@weir/core";
import type { Transport } from "@weir/messages";
import { Answer, type AnswerDelta, type Ending } from "./answer.ts";
import type { Model } from "./models.ts";

/**
 * The polling interval for a session's status, which backs off. Polling is needed since no message says that a session
 * is idle.
 */
const STATUS_POLL_MS = { first: 10, most: 250 };

const RESTRICTED: Ending = {
  status: "failed",
  error: {
    code: "forbidden",
    message: "The run has ended, but its result is restricted to an audience that you are not in.",
  },
};

export type TurnState =
  Ending | { readonly status: "working" } | { readonly status: "waiting"; readonly questions: readonly OpenQuestion[] };

/**
 * One user message and everything that follows from it: a run, or the output of an application's agents. It is read
 * from the session's log each time, so any gateway can reopen it by its id.
 */
export class Turn {
  /** `SESSION~SEQ`, the place of its first message. */
  readonly id: string;
  readonly session: string;
  readonly answer: Answer;
  /** Whether it is a turn of a conversation with the planner. */
  readonly isChat: boolean;
  /** The turn's status as of the last `catchUp` or `follow`. */
  state: TurnState = { status: "working" };
  readonly #api: Transport;
  readonly #run: string | undefined;
  readonly #first: number;
  #cursor: number;

  constructor(
    api: Transport,
    model: Model,
    session: string,
    { seq, run, tags }: Pick<Message, "seq" | "run" | "tags">,
  ) {
    this.id = `${session}~${seq}`;
    this.session = session;
    this.isChat = run !== undefined && tags[0] === TURN;
    this.answer = new Answer(model, run !== undefined, this.isChat);
    this.#api = api;
    this.#run = run;
    this.#first = seq;
    this.#cursor = seq;
  }

  /** The `seq` of its first message, and of the last that has been read. */
  get span(): { first: number; last: number } {
    return { first: this.#first, last: this.#cursor };
  }

  /**
   * `SESSION~SEQ~CURSOR~QUESTION`: a token that a client sends back to answer a question and receive only new output.
   */
  bookmark(question: OpenQuestion): string {
    return `${this.id}~${this.#cursor}~${question.id}`;
  }

  /** Reads up to `cursor` without yielding anything, since the client already has that part. */
  async skipTo(cursor: number): Promise<void> {
    for await (const message of this.#read({ follow: false })) {
      if (message.seq > cursor) return;
      this.#take(message);
    }
  }

  /** Reads all that has happened, and does not wait. */
  async catchUp(): Promise<AnswerDelta[]> {
    return this.#readUpTo(await this.#api.status(this.session));
  }

  /** The answer as it grows, until the turn ends or waits for a person, or the signal aborts. */
  async *follow(signal?: AbortSignal): AsyncGenerator<AnswerDelta> {
    this.state = { status: "working" };
    const done = new AbortController();
    const stop = signal ? AbortSignal.any([signal, done.signal]) : done.signal;
    const settled = this.#untilSettled(stop).finally(() => done.abort());
    settled.catch(() => undefined);
    let asking: SessionStatus | undefined;
    try {
      for await (const message of this.answer.isOver ? [] : this.#read({ signal: stop })) {
        yield* this.#take(message);
        if (this.answer.isOver) break;
        if (message.kind === "control" && message.tags[0] === "form") asking = await this.#statusIfAsking();
        if (asking) break;
      }
      if (this.answer.isOver) this.state = this.answer.ending ?? { status: "done" };
      else {
        const status = asking ?? (await settled);
        if (status) yield* await this.#readUpTo(status);
      }
    } finally {
      done.abort();
    }
  }

  /** As `follow`, for a client that wants only the end. */
  async settle(signal?: AbortSignal): Promise<void> {
    for await (const _ of this.follow(signal));
  }

  async openQuestions(): Promise<OpenQuestion[]> {
    return this.#questionsIn(await this.#api.status(this.session));
  }

  async submit(question: string, value: Json): Promise<void> {
    await this.#api.send(this.session, { kind: "answer", question, value });
  }

  async cancel(): Promise<void> {
    if (!this.answer.isOver) await this.#api.send(this.session, { kind: "cancel", run: this.#run });
  }

  /** Throws the failure of a turn that has ended badly, or that Weir stopped serving. */
  throwIfFailed(): void {
    const { state } = this;
    if (state.status === "working") throw new WeirError("closed", "The gateway stopped before the answer was whole.");
    if (state.status === "done" || state.status === "waiting") return;
    throw WeirError.from(state.error ?? { code: state.status, message: `The run ended as ${state.status}.` });
  }

  #read(options: { follow?: boolean; signal?: AbortSignal }): AsyncIterable<Message> {
    return this.#api.read(this.session, { ...options, after: this.#cursor, run: this.#run, chunks: true });
  }

  #take(message: Message): AnswerDelta[] {
    this.#cursor = message.seq;
    return this.answer.take(message);
  }

  async #readUpTo(status: SessionStatus): Promise<AnswerDelta[]> {
    const deltas: AnswerDelta[] = [];
    for await (const message of this.#read({ follow: false })) {
      deltas.push(...this.#take(message));
      if (this.answer.isOver) break;
    }
    const { isOver, ending } = this.answer;
    const questions = this.#questionsIn(status);
    if (!isOver && this.#isOpenIn(status)) {
      this.state = questions.length > 0 ? { status: "waiting", questions } : { status: "working" };
      return deltas;
    }
    this.state = ending ?? (this.#run === undefined ? { status: "done" } : RESTRICTED);
    return [...deltas, ...this.answer.flush()];
  }

  async #statusIfAsking(): Promise<SessionStatus | undefined> {
    const status = await this.#api.status(this.session);
    return this.#questionsIn(status).length > 0 ? status : undefined;
  }

  async #untilSettled(signal: AbortSignal): Promise<SessionStatus | undefined> {
    for (let waitMs = STATUS_POLL_MS.first; ; waitMs = Math.min(waitMs * 2, STATUS_POLL_MS.most)) {
      await sleep(waitMs, undefined, { signal }).catch(() => undefined);
      if (signal.aborted) return undefined;
      const status = await this.#api.status(this.session);
      if (!this.#isOpenIn(status) || this.#questionsIn(status).length > 0) return status;
    }
  }

  #isOpenIn({ runs, firings }: SessionStatus): boolean {
    if (this.#run !== undefined) return runs.includes(this.#run);
    return runs.length > 0 || firings.some(({ agent }) => !SERVICE_TAGS.has(agent));
  }

  #questionsIn({ questions }: SessionStatus): OpenQuestion[] {
    return questions.filter(({ run }) => this.#run === undefined || run === this.#run);
  }
}
