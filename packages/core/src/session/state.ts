import type { Pairing } from "../agent-spec.ts";
import { type Budget, NO_SPEND, type Spend } from "../budget.ts";
import type { Planned } from "../confirmation.ts";
import type { Failure } from "../errors.ts";
import type { OpenForm } from "../form-view.ts";
import type { ArgumentOrigins, Grant, HeldAction } from "../gate.ts";
import type { Json, JsonObject } from "../json.ts";
import type { Labels } from "../labels.ts";
import { emptyFootprint, type Footprint } from "./footprint.ts";
import type { Message } from "./message.ts";
import type { Doubt, PlaceRule, Pool, Recalled, SessionRecord, SessionSettings } from "./record.ts";

/** Where a message stands in a chain of cause and effect. */
export interface Lineage {
  readonly depth: number;
  /** The last few agents of the chain. */
  readonly trail: readonly string[];
}

/** One output of an open firing, read as it is written. `chunks` is set once that firing has committed. */
export interface Feed {
  readonly firing: string;
  readonly output: string;
  chunks?: readonly Json[];
}

/** A message that waits in a place. */
export interface Token extends Lineage {
  readonly seq: number;
  readonly value: Json;
  labels: Labels;
  readonly stream?: string;
  /** Under `key` pairing, the key's value as text. */
  readonly key?: string;
  readonly feed?: Feed;
}

export interface Place extends PlaceRule {
  tokens: Token[];
}

export interface Member {
  readonly agent: string;
  readonly version?: number;
  readonly scope: string;
  readonly pairing: Pairing;
  readonly places: readonly Place[];
  readonly properties?: JsonObject;
}

export interface StepResult {
  readonly seq: number;
  readonly labels: Labels;
  readonly value?: Json;
  readonly error?: Failure;
  readonly spend: Spend;
  readonly latencyMs: number;
  /** It was a `once` action, so a retry of the caller must not make it again. */
  readonly once?: boolean;
  /** It called an agent that writes, at any depth. */
  readonly calledWriter?: boolean;
  /** The inputs that an approver changed, with the values that it ran with. */
  readonly edits?: JsonObject;
}

/** A named piece of a firing's work: open while it has a child or a wait, then a result. */
export type RecordedStep =
  | { readonly kind: "call"; readonly child: string }
  | { readonly kind: "wait"; readonly wait: string }
  | { readonly kind: "done"; readonly result: StepResult; readonly chunks?: Readonly<Record<string, readonly Json[]>> };

/** Work whose clock stands still while it waits for a person. */
export interface Pausable {
  dueAt?: number;
  /** Present while questions are open. No deadline passes meanwhile. */
  pause?: { readonly since: number; questions: number };
  /** The total length of the pauses that have ended. */
  pausedMs?: number;
}

export interface Firing extends Lineage, Pausable {
  readonly id: string;
  /** An agent's name, or a service's tag. */
  readonly agent: string;
  readonly version?: number;
  /** Only an approver's edit changes them. */
  inputs: JsonObject;
  readonly properties?: JsonObject;
  /** Streaming inputs, by port. */
  readonly feeds?: Readonly<Record<string, Feed>>;
  readonly causes: readonly number[];
  readonly scope: string;
  readonly run?: string;
  readonly parent?: { readonly firing: string; readonly step: string };
  /** The idempotency key, which is the same for each of the caller's tries at one write. */
  readonly key?: string;
  readonly grant?: Grant;
  readonly planned?: Planned;
  /** Given by a caller that only relays its arguments. */
  readonly origins?: ArgumentOrigins;
  readonly doubt?: Doubt;
  /** If true, its outputs go only to its caller, and trigger no listening agent. */
  readonly quiet: boolean;
  readonly openedAt: number;
  labels: Labels;
  epoch: number;
  /** The nonce of the claim that holds this epoch. */
  holder?: string;
  /** A `once` claim was granted, so the action may have been issued. */
  issued: boolean;
  /** A person has said that it may act, although it may have acted before. */
  mayRepeat?: boolean;
  /** An agent that it called, at any depth, may have written or sent a message to another session. */
  calledWriter?: boolean;
  /** The question that must be answered before it can run. */
  heldBy?: string;
  /** The rules that a person has satisfied, for exactly these arguments, as canonical JSON. */
  approved?: { readonly rules: readonly string[]; readonly arguments: string; readonly edited: readonly string[] };
  /** Whether it has ever been suspended for crashing its process. */
  suspended?: boolean;
  /** No worker has it. It runs again when one of its steps ends. */
  parked: boolean;
  failures: number;
  /** By name. Workers prefix every name with its kind, so none is a key of `Object.prototype`. */
  steps: Record<string, RecordedStep>;
  stepCount: number;
  openSteps: number;
  /** Batches emitted in this epoch. */
  batches: number;
  /** The chunks of this epoch, for each output that has ever had any. */
  readonly streams: { readonly output: string; chunks: Json[] }[];
  /** The firings that read those chunks. */
  readonly readers: string[];
  /** Its open reservations. */
  holds: string[];
  /** Its own and its calls'. */
  spend: Spend;
}

export interface Form {
  /** On the confirmation of a write. Its value is then an `ActionToConfirm`. */
  readonly kind?: "confirm";
  readonly prompt: string;
  readonly schema: JsonObject;
  readonly value?: Json;
}

/** A question to a person, or a sleep. With no `step`, it asks for approval, for confirmation, or what became of a `once` action. */
export interface Wait {
  readonly id: string;
  readonly firing: string;
  readonly step?: string;
  readonly form?: Form;
  /** Of what the form shows. */
  readonly labels: Labels;
  /** Present on an approval. */
  readonly held?: HeldAction;
  /** The firings whose clocks it has stopped. */
  readonly paused?: readonly string[];
  readonly openedAt: number;
  readonly dueAt?: number;
}

export interface Account {
  spent: Spend;
  reserved: Spend;
  steps: number;
}

export interface OpenRun extends Pausable {
  readonly id: string;
  readonly budget: Budget;
  readonly account: Account;
  readonly startedAt: number;
  /** The writes that have been confirmed, each with its `actionKey`. */
  confirmed?: Record<string, string>;
  /** Open firings of the planner, the optimizer and the coordinator. At 0 the run cannot go on. */
  leads: number;
  ending?: boolean;
  doubt?: Doubt;
  /** For whoever traces it after a change of owner. */
  readonly traceparent?: string;
}

export interface Hold {
  readonly id: string;
  readonly firing: string;
  readonly agent: string;
  readonly run?: string;
  readonly model?: string;
  readonly pools?: Pool[];
  readonly max: Spend;
  /** Its attempt ended without settling, so it was charged in full. */
  forfeited: boolean;
}

/** A stream that a client has opened, or the one that takes a standing form's events. */
export interface OpenStream {
  readonly tags: readonly string[];
  readonly scope: string;
  readonly form?: OpenForm & { readonly agent: string; readonly labels: Labels };
}

export interface SessionState {
  readonly id: string;
  /** Undefined until the session is created. */
  settings?: SessionSettings;
  createdAt: number;
  /** Set by a rename. */
  title?: string;
  /** The start of what its user has typed, a message a line. */
  searchText?: string;
  /** When a run last failed or was aborted. */
  failedAt?: number;
  readonly footprint: Footprint;
  /**
   * Set after a restore. It applies to all open work, except the runs in `newRuns`, which clients have started since.
   */
  doubt?: { readonly cause: Doubt; readonly newRuns: string[] };
  seq: number;
  readonly account: Account;
  /** Record ids -> the `seq` that each was accepted with. */
  readonly accepted: Map<string, number>;
  readonly members: Map<string, Member>;
  readonly streams: Map<string, OpenStream>;
  /** Shared and private values, by `valueKey`. */
  readonly values: Map<string, { readonly value: Json; readonly labels: Labels }>;
  readonly firings: Map<string, Firing>;
  readonly waits: Map<string, Wait>;
  readonly runs: Map<string, OpenRun>;
  /** The user's turns that wait for the work before them, by `seq`. */
  readonly queued: Map<number, Message>;
  readonly holds: Map<string, Hold>;
  readonly outbox: Map<string, { readonly session: string; readonly record: SessionRecord }>;
  /** On a ledger session: what each pool has granted, and the draws that are not yet released. */
  readonly pools: Map<string, { used: Spend; readonly until: number }>;
  readonly draws: Map<string, Spend>;
  fork?: { readonly guarded: readonly string[]; readonly dry: boolean; readonly pauses?: boolean };
  /** On a fork: the original's outcomes that no firing has reused yet, by key. */
  readonly recalled: Map<string, Omit<Recalled, "key">[]>;
}

export const newAccount = (): Account => ({ spent: NO_SPEND, reserved: NO_SPEND, steps: 0 });

export function emptySession(id: string): SessionState {
  return {
    id,
    settings: undefined,
    createdAt: 0,
    title: undefined,
    searchText: undefined,
    failedAt: undefined,
    footprint: emptyFootprint(),
    doubt: undefined,
    seq: 0,
    account: newAccount(),
    accepted: new Map(),
    members: new Map(),
    streams: new Map(),
    values: new Map(),
    firings: new Map(),
    waits: new Map(),
    runs: new Map(),
    queued: new Map(),
    holds: new Map(),
    outbox: new Map(),
    pools: new Map(),
    draws: new Map(),
    fork: undefined,
    recalled: new Map(),
  };
}

/** The state as JSON text. Folding on from its `restoreSession` gives what folding from the start gives. */
export function snapshotSession(state: SessionState): string {
  const fields = Object.entries(state).map(([name, value]) => [name, value instanceof Map ? [...value] : value]);
  return JSON.stringify(Object.fromEntries(fields));
}

export function restoreSession(snapshot: string): SessionState {
  const stored = JSON.parse(snapshot) as Record<string, unknown> & { id: string };
  const fields = Object.entries(emptySession(stored.id)).map(([name, empty]) => [
    name,
    empty instanceof Map ? new Map(stored[name] as [string, unknown][]) : stored[name],
  ]);
  return Object.fromEntries(fields) as SessionState;
}
