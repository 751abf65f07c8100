import type { Failure } from "@weir/core";
import type { Context } from "../context.ts";

/** The parts of a context that are plain data. */
export type ContextFacts = Pick<
  Context,
  "idempotencyKey" | "traceparent" | "session" | "run" | "properties" | "labels"
> & {
  readonly modelNames: readonly string[];
};

export type Outcome = { readonly value: unknown } | { readonly error: Failure };

export type ToThread =
  | { readonly kind: "run"; readonly inputs: Record<string, unknown>; readonly facts: ContextFacts }
  | ({ readonly kind: "result"; readonly id: number } & Outcome)
  /** Tells the thread to run a step's work, since the step has no recorded result. */
  | { readonly kind: "work"; readonly id: number };

/** The context methods that a thread forwards to the factory. */
export type Forwarded =
  | "emit"
  | "progress"
  | "charge"
  | "label"
  | "send"
  | "cancelCall"
  | "call"
  | "tryCall"
  | "query"
  | "ask"
  | "sleep"
  | "history"
  | "chat";

export type FromThread =
  | { readonly kind: "invoke"; readonly id: number; readonly method: Forwarded; readonly args: readonly unknown[] }
  | { readonly kind: "step"; readonly id: number; readonly name: string }
  | ({ readonly kind: "worked"; readonly id: number } & Outcome)
  | ({ readonly kind: "returned" } & Outcome);

export interface ThreadData {
  readonly module: string;
  readonly agent: string;
}
