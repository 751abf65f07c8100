import type { Context } from "@weir/agent";
import type { ActionToConfirm, Citation, Failure, Json, JsonObject, Reply, Table } from "@weir/core";
import type { ChatMessage } from "@weir/models";
import type { TurnContext } from "../context/turn-context.ts";
import type { ReplyText } from "../reply/reply-text.ts";
import type { Results, StepResult, TurnStep } from "./step.ts";

/** One message, and all that a decider may know of it. */
export interface Turn {
  readonly ctx: Context;
  readonly message: string;
  readonly context: TurnContext;
  /** A summary of the older turns, and the recent ones word for word. */
  readonly history: readonly ChatMessage[];
  /** Those that the conversation has kept, and this turn's as they come. */
  readonly results: Results;
  /** What the decider gave as `memo` last. */
  readonly memo: Json | undefined;
  /**
   * Where the last reply asked for a confirmation: what this message said to it, and the results of the steps that
   * were waiting. After a "yes" they have run, and the decider has only to go on from them.
   */
  readonly confirmation?: { readonly answer: Consent; readonly results: readonly StepResult[] };
  /** Text that is added here is shown at once. */
  readonly reply: ReplyText;
}

/** What a message says to a request for confirmation. `other` closes it as `no` does, but is a request of its own. */
export type Consent = "yes" | "no" | "other";

export interface Proposal {
  readonly steps: readonly TurnStep[];
  /** Replaces the conversation's memo, also where the steps stop at a confirmation. */
  readonly memo?: Json;
  /** Words the request for confirmation, should a step need one. The loop adds the actions and their arguments. */
  askToConfirm?(actions: readonly ActionToConfirm[]): string | undefined;
}

/** How a turn ends, once its text is in `turn.reply`. */
export interface Conclusion {
  readonly kind: Exclude<Reply["kind"], "confirm">;
  readonly tables?: readonly Table[];
  readonly citations?: readonly Citation[];
  /** Things that the person could say next, and that can be served. */
  readonly suggestions?: readonly string[];
  /** For developers: why it declined. */
  readonly error?: Failure;
  /** Small, since it is stored with every turn. */
  readonly memo?: JsonObject;
}

export interface Decider {
  /**
   * Yields a plan for each round, is given its results in the order of its steps, and returns how the turn ends. Where a
   * plan stops at a confirmation, the generator is dropped, and the person's answer starts a new one. After a crash it
   * runs again from the start, so it must decide the same from the same results.
   */
  decide(turn: Turn): AsyncGenerator<Proposal, Conclusion, readonly StepResult[]>;
  /** Reads a message that is more than a plain yes or no. `shown` is what the person was asked to confirm. */
  readConsent(message: string, shown: string, ctx: Context): Promise<Consent>;
}
