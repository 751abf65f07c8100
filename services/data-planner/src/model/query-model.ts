import { createHash } from "node:crypto";
import type { Context, ServiceDependencies } from "@weir/agent";
import { canonicalJson, type Json, type JsonObject, WeirError } from "@weir/core";
import { type ChatMessage, usualUsage } from "@weir/models";
import { type KeptAnswers, keptAnswers } from "./kept-answers.ts";

const DEFAULT_MODEL_CALLS = 200;
/** A tenant's cache has 16^5 slots, about a million. An answer replaces the one that held its slot. */
const SLOT_DIGITS = 5;
const UNUSABLE = new Set(["invalid_model_output", "answer_cut_off", "model_refused"]);

export interface Prompt {
  readonly model?: string;
  readonly messages: readonly ChatMessage[];
  readonly schema: JsonObject;
  readonly maxTokens?: number;
}

/** Counters of one operator's use of the model. */
export interface Tally {
  model: string;
  rows: number;
  calls: number;
  cached: number;
  unanswered: number;
  /** Rows of which the model was shown only the start of a long value. */
  cut: number;
  costUsd: number;
}

export const newTally = (): Tally => ({ model: "", rows: 0, calls: 0, cached: 0, unanswered: 0, cut: 0, costUsd: 0 });

/** The chat model as one query uses it: calls are counted and limited, and answers are cached. */
export class QueryModel {
  readonly #ctx: Context;
  readonly #dependencies: ServiceDependencies;
  readonly #answers: KeptAnswers;
  readonly #maxCalls: number;
  readonly #allowsPartial: boolean;
  #calls = 0;

  constructor(
    ctx: Context,
    dependencies: ServiceDependencies,
    options: { maxModelCalls?: number; allowPartial?: boolean },
  ) {
    this.#ctx = ctx;
    this.#dependencies = dependencies;
    this.#answers = keptAnswers(dependencies.store);
    this.#maxCalls = options.maxModelCalls ?? DEFAULT_MODEL_CALLS;
    this.#allowsPartial = options.allowPartial ?? false;
  }

  /** The model's name, or undefined if no chat model is configured. */
  get name(): string | undefined {
    const chosen = this.#ctx.properties.model;
    return typeof chosen === "string" ? chosen : this.#ctx.model.names[0];
  }

  /** Whether the model may interpret a request that the grounded strategy cannot resolve. */
  get mayInterpret(): boolean {
    return this.name !== undefined && this.#dependencies.strategy !== "grounded";
  }

  /**
   * The expected cost of a call of this size. It is less than the worst case, which includes a rarely needed repair
   * call.
   */
  priceUsd(promptCharacters: number, answerTokens: number): number {
    if (this.name === undefined) return 0;
    const messages = [{ role: "user", content: "x ".repeat(Math.ceil(promptCharacters / 8)) }] as const;
    return usualUsage(this.#dependencies.models.get(this.name), { messages, maxTokens: answerTokens }).costUsd ?? 0;
  }

  hasRoomFor(calls: number): boolean {
    return this.#calls + calls <= this.#maxCalls;
  }

  /** Throws if this many more calls would exceed the query's limit. Call it before making any of them. */
  allow(calls: number): void {
    if (this.hasRoomFor(calls)) return;
    const need = `This query needs ${this.#calls + calls} calls to a model, and may make ${this.#maxCalls}.`;
    throw new WeirError(
      "too_many_model_calls",
      `${need} Filter its rows first, or raise maxModelCalls (--max-model-calls).`,
    );
  }

  /** Counts rows that got no answer, and throws unless the caller allows a partial result. */
  leaveUnanswered(rows: number, tally: Tally): void {
    tally.unanswered += rows;
    if (rows === 0 || this.#allowsPartial) return;
    throw new WeirError(
      "unanswered_rows",
      `The model gave no usable answer for ${rows} of ${tally.rows} rows, though it was asked again. Use a stronger model, or set allowPartial (--allow-partial) to go on without them.`,
    );
  }

  /** The model's answer, or undefined where it gave none that fits the schema. */
  async ask(prompt: Prompt, tally: Tally = newTally()): Promise<Json | undefined> {
    this.allow(1);
    this.#calls++;
    tally.calls++;
    try {
      const { value, usage, model } = await this.#ctx.model.chat({ ...prompt, temperature: 0 });
      tally.model = model;
      tally.costUsd += usage.costUsd ?? 0;
      return value;
    } catch (error) {
      if (!(error instanceof WeirError && UNUSABLE.has(error.code))) throw error;
      tally.costUsd += Number(error.details?.costUsd ?? 0);
      return undefined;
    }
  }

  /** Like `ask`, but the answer is cached, so that the same prompt is paid for only once. */
  async askOnce(prompt: Prompt, tally: Tally = newTally()): Promise<Json | undefined> {
    const kept = await this.cachedAnswer(prompt);
    if (kept !== undefined) tally.cached++;
    const answer = kept ?? (await this.ask(prompt, tally));
    if (kept === undefined && answer !== undefined) await this.cacheAnswers([{ question: prompt, answer }]);
    return answer;
  }

  async cachedAnswer(question: unknown): Promise<Json | undefined> {
    const { id, digest } = this.#slot(question);
    const found = (await this.#answers.get(id))?.value;
    return found?.digest === digest ? found.answer : undefined;
  }

  cacheAnswers(answers: readonly { readonly question: unknown; readonly answer: Json }[]): Promise<void> {
    const documents = answers.map(({ question, answer }) => {
      const { id, digest } = this.#slot(question);
      return { id, value: { digest, answer } };
    });
    return this.#answers.putMany(documents);
  }

  #slot(question: unknown): { id: string; digest: string } {
    const digest = createHash("sha256")
      .update(canonicalJson([this.name, question]))
      .digest("hex");
    return { id: `${this.#ctx.session.tenant}/${digest.slice(0, SLOT_DIGITS)}`, digest };
  }
}
