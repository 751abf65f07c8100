import { type Context, type Conversation, conversation, type Exchange } from "@weir/agent";
import { type Json, type JsonObject, jsonLength, type TurnInput } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import type { HeldPlan } from "../loop/run-steps.ts";
import type { StepResult } from "../loop/step.ts";

const LIMITS = { recentTurns: 8, turnChars: 3_000, summaryChars: 3_000 };
const MAX_KEPT_RESULTS = 24;
/** The most of a result that is kept. A larger one keeps only its first rows, and later steps cannot refer to it. */
const MAX_KEPT_RESULT_CHARS = 64_000;
const FIRST_ROWS = 50;

/** A request for confirmation that one later turn may answer. */
export interface Pending {
  readonly held: HeldPlan;
  /** The actions, as the person saw them. */
  readonly shown: string;
}

/**
 * What a session keeps between its turns, in `ctx.state`. Its size has a bound, and each result is written once.
 * Writes take effect with the turn's commit.
 */
export class ConversationStore {
  readonly #ctx: Context;
  readonly #window: Conversation = conversation(LIMITS);

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  history(): ChatMessage[] {
    return this.#window.messages(this.#ctx);
  }

  /** Imports the end of a history that a client supplies, unless the session already has turns of its own. */
  async seed(history: TurnInput["history"] = []): Promise<void> {
    if (history.length === 0 || this.history().length > 0) return;
    const exchanges: Exchange[] = [];
    for (const { role, content } of history) {
      const last = exchanges.at(-1);
      if (role === "assistant" && last) last.assistant += content;
      else exchanges.push({ user: "", assistant: "", [role]: content });
    }
    await this.#window.add(this.#ctx, ...exchanges.slice(-4 * LIMITS.recentTurns));
  }

  add(exchange: Exchange): Promise<void> {
    return this.#window.add(this.#ctx, exchange);
  }

  results(): Map<string, StepResult> {
    return new Map(this.#ids().map((id) => [id, this.#ctx.state.get(`result:${id}`) as unknown as StepResult]));
  }

  keep(results: readonly StepResult[]): void {
    if (results.length === 0) return;
    const { state } = this.#ctx;
    const added = new Set(results.map(({ step }) => step.id));
    const ids = [...this.#ids().filter((id) => !added.has(id)), ...added];
    for (const result of results) state.set(`result:${result.step.id}`, shortened(result) as unknown as Json);
    for (const id of ids.splice(0, Math.max(0, ids.length - MAX_KEPT_RESULTS))) state.set(`result:${id}`, undefined);
    state.set("results", ids);
  }

  get memo(): Json | undefined {
    return this.#ctx.state.get("memo");
  }

  set memo(memo: Json | undefined) {
    if (memo !== undefined) this.#ctx.state.set("memo", memo);
  }

  /** Stores a pending confirmation for the later turn that closed it, under that turn's id. */
  handOver(turn: string, pending: Pending): void {
    this.#ctx.state.set(`pending:${turn}`, pending as unknown as JsonObject);
  }

  takePending(turn: string): Pending | undefined {
    const pending = this.#ctx.state.get(`pending:${turn}`) as Pending | undefined;
    if (pending) this.#ctx.state.set(`pending:${turn}`, undefined);
    return pending;
  }

  #ids(): string[] {
    return (this.#ctx.state.get("results") ?? []) as string[];
  }
}

function shortened(result: StepResult): StepResult {
  if (jsonLength(result.rows) <= MAX_KEPT_RESULT_CHARS) return result;
  let room = MAX_KEPT_RESULT_CHARS;
  const rows = result.rows.slice(0, FIRST_ROWS).filter((row) => {
    room -= jsonLength(row);
    return room >= 0;
  });
  return { ...result, rows, truncated: true };
}
