import { type Failure, WeirError } from "../errors.ts";
import { reserve, settle } from "./accounts.ts";
import { foldClientRecord } from "./fold-client.ts";
import { foldWorkerRecord, STALE } from "./fold-worker.ts";
import { noteRecord } from "./footprint.ts";
import { draw, release } from "./ledger.ts";
import { routeToService } from "./lifecycle.ts";
import { FOLD_VERSION } from "./limits.ts";
import { addMember } from "./places.ts";
import { detachFork, recallOpened } from "./recall.ts";
import { type RecordOf, RecordSchema, type SessionRecord } from "./record.ts";
import { doubtOpenWork } from "./repeats.ts";
import { sessionNotFound } from "./session-id.ts";
import type { SessionState } from "./state.ts";
import { expire } from "./timers.ts";
import { noteUserText } from "./title.ts";
import { type Effect, remember, type Transition } from "./transition.ts";
import { nextTurns } from "./turns.ts";

export interface Verdict {
  /** Why the record was refused, if it was. */
  readonly rejection: Failure | undefined;
  /** The `seq` of the record's first message. A copy gets the original's. */
  readonly seq: number;
  readonly effects: readonly Effect[];
}

/** Stored in place of a `seq` for a refused reservation, so that a later copy of its record is refused too. */
const REFUSED = -1;
/** The refusal for such a copy. The first refusal may have had another cause, but then the attempt has ended anyway. */
const REFUSED_BEFORE: Failure = {
  code: "budget_exceeded",
  message: "The budget could not cover the next call. Raise the limit to go on.",
};

/**
 * Applies one record to a session. Every process that folds the same records reaches the same state and the same
 * effects: it reads no clock, no randomness and no registry. The caller owns `state`, which is updated in place.
 */
export function fold(state: SessionState, record: SessionRecord): Verdict {
  const t: Transition = { state, at: record.at, effects: [], opened: [] };
  const key = "id" in record && record.kind !== "claim" ? `${record.kind}:${record.id}` : undefined;
  const known = key === undefined ? undefined : state.accepted.get(key);
  if (known !== undefined)
    return { rejection: known === REFUSED ? REFUSED_BEFORE : undefined, seq: known, effects: t.effects };

  const seq = state.seq + 1;
  const rejection = apply(t, record);
  if (!rejection) noteUserText(state, record);
  if (state.queued.size > 0) nextTurns(t);
  if (t.opened.length > 0) recallOpened(t);
  if (t.effects.length > 0) noteRecord(state.footprint, record.at, "by" in record ? record.by : undefined);
  if (state.doubt && state.firings.size === 0) state.doubt = undefined;
  if (key !== undefined && (!rejection || record.kind === "reserve" || record.kind === "draw")) {
    remember(state, key, rejection ? REFUSED : seq);
  }
  return { rejection, seq, effects: t.effects };
}

function apply(t: Transition, record: SessionRecord): Failure | undefined {
  const { state } = t;
  if (record.kind === "create") return create(state, record);
  if (record.kind === "draw") return draw(state, record);
  if (record.kind === "release") return void release(state, record);
  if (!state.settings) return { code: "not_found", message: sessionNotFound(state.id).message };
  switch (record.kind) {
    case "reserve": {
      const firing = state.firings.get(record.firing);
      return firing?.epoch === record.epoch ? reserve(t, firing, record) : STALE;
    }
    case "settle": {
      const usage = settle(t, record);
      return usage && void routeToService(t, usage);
    }
    case "fork":
      return void adopt(t, record);
    case "tick":
      return void expire(t);
    case "restore":
      return void doubtOpenWork(state, "restored");
    case "sent":
      return void state.outbox.delete(record.letter);
    default:
      return "epoch" in record ? foldWorkerRecord(t, record) : foldClientRecord(t, record);
  }
}

function create(state: SessionState, record: RecordOf<"create">): Failure | undefined {
  if (state.settings) return { code: "conflict", message: `The session "${state.id}" already exists.` };
  if (record.fold > FOLD_VERSION) {
    // Not a rejection: other replicas accept this record, and no two may disagree.
    const why = `The session "${state.id}" needs fold version ${record.fold}, and this Weir has ${FOLD_VERSION}. Upgrade Weir.`;
    throw new WeirError("newer_format", why);
  }
  state.settings = record.settings;
  state.createdAt = record.at;
  for (const member of record.members) addMember(state, member);
  return undefined;
}

export function historyOf({ history }: RecordOf<"fork">): SessionRecord[] {
  return history.flatMap((record) => RecordSchema.safeParse(record).data ?? []);
}

function adopt(t: Transition, record: RecordOf<"fork">): void {
  for (const copied of historyOf(record)) {
    for (const effect of fold(t.state, copied).effects)
      if (effect.kind === "message" || effect.kind === "wake") t.effects.push(effect);
  }
  detachFork(t, record);
}
