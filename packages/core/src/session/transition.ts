import type { Failure } from "../errors.ts";
import type { Json } from "../json.ts";
import type { Labels } from "../labels.ts";
import { REMEMBERED_IDS } from "./limits.ts";
import type { ControlTag, Message } from "./message.ts";
import type { Firing, SessionState, Wait } from "./state.ts";

/** Work for the driver. The fold only describes it. */
export type Effect =
  /** Show it to readers, once the record is durable. */
  | { readonly kind: "message"; readonly message: Message }
  /** A firing opened, changed hands, was fed or ended: look at its state again. */
  | { readonly kind: "firing"; readonly firing: string }
  /** One of a firing's steps has its result. */
  | { readonly kind: "step"; readonly firing: string; readonly name: string }
  /** The one outcome of a firing. */
  | { readonly kind: "outcome"; readonly firing: Firing; readonly outputs?: Json; readonly error?: Failure }
  /** A question that only an approver may answer has opened or closed. */
  | { readonly kind: "approval"; readonly wait: Wait }
  /** Something falls due then: append a `tick`. */
  | { readonly kind: "wake"; readonly at: number }
  /** Deliver this entry of the outbox, once the record is durable. */
  | { readonly kind: "send"; readonly letter: string };

/** The working state while one record is folded. */
export interface Transition {
  readonly state: SessionState;
  readonly at: number;
  readonly effects: Effect[];
  /** On a fork: the firings that this record opened. */
  readonly opened: Firing[];
}

/** A message's sender, labels, scope and causes. */
export interface Origin {
  readonly from: string;
  readonly labels: Labels;
  readonly causes: readonly number[];
  readonly scope: string;
  readonly stream?: string;
  readonly firing?: string;
  readonly run?: string;
}

export function originOf(firing: Firing, labels: Labels = firing.labels, stream?: string): Origin {
  const { agent, causes, scope, id, run } = firing;
  return { from: agent, labels, causes, scope, stream, firing: id, run };
}

export function userOrigin(labels: Labels, scope = "", stream?: string): Origin {
  return { from: "user", labels, causes: [], scope, stream };
}

/** Gives a message the next `seq`, and publishes it. */
export function say(
  t: Transition,
  origin: Origin,
  kind: Message["kind"],
  tags: readonly string[],
  value: Json,
): Message {
  const { from, labels, causes, scope, stream, firing, run } = origin;
  const message = { seq: ++t.state.seq, at: t.at, kind, value, tags, labels, from, causes, scope, stream, firing, run };
  t.effects.push({ kind: "message", message });
  return message;
}

export function control(t: Transition, origin: Origin, tag: ControlTag, value: Json): Message {
  return say(t, origin, "control", [tag], value);
}

export function remember(state: SessionState, id: string, seq: number): void {
  state.accepted.set(id, seq);
  if (state.accepted.size <= REMEMBERED_IDS) return;
  // Forget in bulk: a Map is slow to give its first key after many single deletions.
  let excess = REMEMBERED_IDS / 10;
  for (const oldest of state.accepted.keys()) {
    if (excess-- === 0) break;
    state.accepted.delete(oldest);
  }
}

export function wakeAt(t: Transition, afterMs: number | undefined): number | undefined {
  if (afterMs === undefined) return undefined;
  t.effects.push({ kind: "wake", at: t.at + afterMs });
  return t.at + afterMs;
}
