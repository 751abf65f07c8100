import { type Context, isOutage, type RunInfo } from "@weir/agent";
import {
  CONFIRMATION_REQUIRED,
  type Failure,
  type JsonObject,
  MOVED_ON,
  REPLY_TEXT,
  type Reply,
  readAnswer,
  type TurnInput,
  toFailure,
  WeirError,
} from "@weir/core";
import { z } from "zod";
import { ConversationStore, type Pending } from "../context/conversation-store.ts";
import type { TurnContext } from "../context/turn-context.ts";
import { chartFor } from "../reply/chart.ts";
import { nextQuestions } from "../reply/next-questions.ts";
import { describeHeld, explainFailure, mainTables } from "../reply/outcomes.ts";
import { ReplyText } from "../reply/reply-text.ts";
import type { Conclusion, Consent, Decider, Turn } from "./decider.ts";
import { StepPerformer, type Unconfirmed } from "./perform-step.ts";
import { actionsOf, type HeldPlan, PlanRunner, type Round } from "./run-steps.ts";
import type { StepResult } from "./step.ts";

const MAX_ROUNDS = 10;
const CONFIRMATION_EXPIRES_MS = 24 * 60 * 60_000;

export interface TurnEnd {
  readonly reply: Reply;
  /** The results of the steps that ran, oldest first. */
  readonly results: readonly StepResult[];
  /** The error that cut the turn short, if any. A decider that declines the request is not a failure. */
  readonly failure: Failure | undefined;
}

type Stop = Conclusion | { readonly kind: "confirm"; readonly pending: Pending };

/**
 * The turn loop. A decider proposes plans until it replies. A plan that needs a confirmation ends the reply with a
 * question, which either `session.answer` or the next turn answers.
 */
export class TurnLoop {
  readonly #ctx: Context;
  readonly #context: TurnContext;
  readonly #decider: Decider;
  readonly #unconfirmed: Unconfirmed;
  readonly #store: ConversationStore;
  readonly #results: Map<string, StepResult>;
  readonly #performer: StepPerformer;
  readonly #runner: PlanRunner;
  /** The results produced for the current reply. */
  #fresh: StepResult[] = [];
  #failure: Failure | undefined;

  constructor(ctx: Context, context: TurnContext, decider: Decider, unconfirmed: Unconfirmed = "ask") {
    this.#unconfirmed = unconfirmed;
    this.#ctx = ctx;
    this.#context = context;
    this.#decider = decider;
    this.#store = new ConversationStore(this.#ctx);
    this.#results = this.#store.results();
    this.#performer = new StepPerformer(ctx, context, unconfirmed);
    this.#runner = new PlanRunner(ctx, this.#performer, this.#results);
  }

  async run({ message, history }: TurnInput): Promise<TurnEnd> {
    await this.#store.seed(history);
    let pending = this.#store.takePending(this.#ctx.run?.id as string);
    for (let said = message; ; ) {
      const text = new ReplyText((chunk) => this.#ctx.emit(REPLY_TEXT, chunk));
      const stop = await this.#decide(said, pending, text).catch((error: unknown) => this.#fail(error, text));
      const reply = await this.#finish(said, stop, text);
      const answer = stop.kind === "confirm" ? await this.#awaitAnswer(reply, stop.pending) : undefined;
      if (stop.kind !== "confirm" || answer === undefined)
        return { reply, results: this.#fresh, failure: this.#failure };
      this.#ctx.emit(REPLY_TEXT, "\n\n");
      [said, pending, this.#fresh] = [answer ? "yes" : "no", stop.pending, []];
    }
  }

  async #decide(message: string, pending: Pending | undefined, reply: ReplyText): Promise<Stop> {
    const ctx = this.#ctx;
    let confirmation: Turn["confirmation"];
    if (pending) {
      const plain = readAnswer(message, { type: "boolean" });
      const answer: Consent =
        plain === undefined ? await this.#decider.readConsent(message, pending.shown, ctx) : plain ? "yes" : "no";
      const { results, held } = this.#note(
        answer === "yes" ? await this.#runner.resume(pending.held) : this.#runner.decline(pending.held),
      );
      if (held) return this.#confirm(held, undefined, reply);
      confirmation = { answer, results };
    }
    const { memo } = this.#store;
    const turn = {
      ctx,
      message,
      context: this.#context,
      history: this.#store.history(),
      results: this.#results,
      memo,
      confirmation,
      reply,
    };
    const proposals = this.#decider.decide(turn);
    for (let round = 1, next = await proposals.next([]); ; round++) {
      this.#store.memo = next.value.memo;
      if (next.done) return next.value;
      if (round > MAX_ROUNDS) throw new WeirError("too_many_rounds", `No reply was reached in ${MAX_ROUNDS} rounds.`);
      const { results, held } = this.#note(await this.#runner.run(next.value.steps));
      if (held) return this.#confirm(held, next.value.askToConfirm?.(actionsOf(held)), reply);
      next = await proposals.next(results);
    }
  }

  /**
   * Records a round's results. It ends the turn if a step was waiting for a user who has moved on, or who cannot be
   * asked.
   */
  #note(round: Round): Round {
    this.#fresh.push(...round.results);
    const closed = round.results.find(
      ({ error }) => error?.code === MOVED_ON || error?.code === CONFIRMATION_REQUIRED,
    )?.error;
    if (closed) throw WeirError.from(closed);
    return round;
  }

  #confirm(held: HeldPlan, question: string | undefined, reply: ReplyText): Stop {
    const { before, shown, after } = describeHeld(
      held,
      this.#fresh,
      [...this.#results.values()],
      this.#context.awaiting,
    );
    if (this.#unconfirmed === "fail")
      throw new WeirError(
        CONFIRMATION_REQUIRED,
        `It needs the confirmation of the person who asked, and was not done.\n${shown}`,
      );
    for (const paragraph of [
      ...unsaid(before, reply),
      question,
      shown,
      after,
      question === undefined ? "Shall I go ahead?" : undefined,
    ])
      if (paragraph) reply.addParagraph(paragraph);
    return { kind: "confirm", pending: { held, shown } };
  }

  /** Turns any error into a plain reply, which also lists what was done before it. */
  #fail(thrown: unknown, reply: ReplyText): Conclusion {
    if (!(thrown instanceof WeirError) || isOutage(thrown) || this.#ctx.signal.aborted) throw thrown;
    const error = toFailure(thrown);
    this.#failure = error.code === MOVED_ON ? { ...error, code: "cancelled" } : error;
    const tables = mainTables(this.#fresh);
    for (const paragraph of unsaid(explainFailure(error, this.#fresh, tables.length > 0), reply))
      reply.addParagraph(paragraph);
    // After a write, end as an answer: a decline would invite the user to ask for the same write again.
    return { kind: this.#fresh.some(({ writes }) => writes?.length) ? "answer" : "decline", error, tables };
  }

  async #finish(message: string, stop: Stop, { text }: ReplyText): Promise<Reply> {
    const ctx = this.#ctx;
    if (!isKeptFromModel(stop, ctx)) {
      this.#store.keep(this.#fresh);
      await this.#store.add({ user: message, assistant: text });
    }
    const {
      tables = [],
      citations = [],
      suggestions = stop.kind === "answer" ? nextQuestions(this.#fresh, this.#store.history()) : undefined,
      error,
    } = stop.kind === "confirm" ? { tables: mainTables(this.#fresh) } : stop;
    const { id, usage } = ctx.run as RunInfo;
    return {
      id,
      kind: stop.kind,
      text,
      tables: [...tables],
      citations: [...citations],
      chart: chartFor(tables.at(-1)) as Reply["chart"],
      suggestions: suggestions && [...suggestions],
      actions: stop.kind === "confirm" ? actionsOf(stop.pending.held) : undefined,
      error,
      runs: this.#performer.runs.splice(0),
      usage,
    };
  }

  /**
   * Waits for the user's answer to a confirmation. Undefined if the question was closed unanswered; if the next turn
   * closed it, that turn answers it.
   */
  async #awaitAnswer(reply: Reply, pending: Pending): Promise<boolean | undefined> {
    const question = {
      name: "confirm",
      prompt: reply.text,
      value: reply as JsonObject,
      timeoutMs: CONFIRMATION_EXPIRES_MS,
    };
    try {
      return await this.#ctx.ask({ ...question, schema: z.boolean() });
    } catch (error) {
      if (!(error instanceof WeirError) || this.#ctx.signal.aborted) throw error;
      const next = error.details?.next;
      if (typeof next === "string") this.#store.handOver(next, pending);
      else this.#store.keep(this.#runner.decline(pending.held).results);
      return undefined;
    }
  }
}

/**
 * Whether the turn was denied while it held restricted data. Such a turn must not be stored in the history: its labels
 * would then block the model in every later turn.
 */
function isKeptFromModel(stop: Stop, { labels }: Context): boolean {
  return stop.kind === "decline" && stop.error?.code === "denied" && labels.audience !== undefined;
}

const unsaid = (paragraphs: readonly string[], { text }: ReplyText): string[] =>
  paragraphs.filter((paragraph) => !text.includes(paragraph));
