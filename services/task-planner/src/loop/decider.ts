import type { Context } from "@weir/agent";
import type { ActionToConfirm, Citation, Failure, Json, JsonObject, Reply, Table } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import type { TurnContext } from "../context/turn-context.ts";
import type { ReplyText } from "../reply/reply-text.ts";
import type { Results, StepResult, TurnStep } from "./step.ts";

/** One user message, with the context that a decider gets for it. */
export interface Turn {
  readonly ctx: Context;
  readonly message: string;
  readonly context: TurnContext;
  /** A summary of the older turns, and the recent ones word for word. */
  readonly history: readonly ChatMessage[];
  /** The step results that the conversation has kept, plus this turn's as they arrive. */
  readonly results: Results;
  /** The `memo` that the decider last returned. */
  readonly memo: Json | undefined;
  /**
   * Set if the last reply asked for a confirmation: this message's answer, and the results of the steps that were
   * waiting. After a "yes" they have already run, and the decider continues from their results.
   */
  readonly confirmation?: { readonly answer: Consent; readonly results: readonly StepResult[] };
  /** Text that is added here is shown at once. */
  readonly reply: ReplyText;
}

/** A message's answer to a request for confirmation. `other` declines it like `no`, but is also a new request. */
export type Consent = "yes" | "no" | "other";

export interface Proposal {
  readonly steps: readonly TurnStep[];
  /** Replaces the conversation's memo, also where the steps stop at a confirmation. */
  readonly memo?: Json;
  /**
   * Returns the wording of the request for confirmation, if a step needs one. The loop adds the actions and their
   * arguments.
   */
  askToConfirm?(actions: readonly ActionToConfirm[]): string | undefined;
}

/** How a turn ends, once its text is in `turn.reply`. */
export interface Conclusion {
  readonly kind: Exclude<Reply["kind"], "confirm">;
  readonly tables?: readonly Table[];
  readonly citations?: readonly Citation[];
  /** Messages that the user could send next, and that Weir can serve. */
  readonly suggestions?: readonly string[];
  /** For developers: why it declined. */
  readonly error?: Failure;
  /** The decider's state for the next turn. Keep it small, since it is stored with every turn. */
  readonly memo?: JsonObject;
}

export interface Decider {
  /**
   * Yields a plan for each round, receives its results in step order, and returns how the turn ends. If a plan stops
   * for a confirmation, the generator is dropped, and the user's answer starts a new one. After a crash it runs again
   * from the start, so it must be deterministic given the same results.
   */
  decide(turn: Turn): AsyncGenerator<Proposal, Conclusion, readonly StepResult[]>;
  /** Reads a message that is more than a plain yes or no. `shown` is what the person was asked to confirm. */
  readConsent(message: string, shown: string, ctx: Context): Promise<Consent>;
}
