import {
  ACTION_PREVIEWED,
  type Firing,
  type FoldEffect,
  type Message,
  type RecordOf,
  RUN_FINISHED,
  type Run,
  type SessionRecord,
  type SessionState,
  type Spend,
} from "@weir/core";
import type { ChatAnswer, ChatRequest } from "@weir/models";
import { LRUCache } from "lru-cache";
import type { Activity, ModelActivity } from "./activity.ts";
import { parseTraceparent, type SpanIds, spanNamed, type TraceContext, traceNamed } from "./trace-context.ts";

/**
 * The options of each per-session cache. A firing whose cause has been evicted starts a trace of its own. It uses
 * `maxSize`, since `max` would allocate the whole cache for each session.
 */
const CACHE_OPTIONS = { maxSize: 4_096, sizeCalculation: () => 1 };

/** A call to a model, from its reservation until its answer is recorded. */
interface OpenCall {
  readonly id: string;
  readonly model: string;
  readonly from: number;
  settled?: { readonly at: number; readonly spend: Spend };
}

type Outcome = Extract<FoldEffect, { kind: "outcome" }>;

/** Works out from one session's records what ran when, and under what. It does no I/O, and reads no clock. */
export class SessionTimeline {
  readonly #state: SessionState;
  readonly #ratio: number;
  readonly #runs = new LRUCache<string, SpanIds>(CACHE_OPTIONS);
  readonly #firings = new LRUCache<string, SpanIds>(CACHE_OPTIONS);
  /** For each message outside a run, by `seq`: the parent span of whatever the message triggers. */
  readonly #causes = new LRUCache<number, TraceContext>(CACHE_OPTIONS);
  /** The open model calls, by firing. */
  readonly #calls = new LRUCache<string, OpenCall[]>(CACHE_OPTIONS);

  constructor(state: SessionState, ratio: number) {
    this.#state = state;
    this.#ratio = ratio;
    for (const run of state.runs.keys()) this.#idsOfRun(run);
  }

  /** Takes a record that has just been folded, and returns the activities that it ended. */
  add(record: SessionRecord, effects: readonly FoldEffect[]): Activity[] {
    const given = parseTraceparent("traceparent" in record ? record.traceparent : undefined);
    if (record.kind === "start" && effects.length > 0) this.#idsOfRun(record.id, given);
    if (record.kind === "reserve" || record.kind === "settle") this.#meter(record);
    const ended: Activity[] = record.kind === "step" && effects.length > 0 ? this.#answered(record) : [];
    for (const effect of effects) {
      if (effect.kind === "message") ended.push(...this.#messageAdded(effect.message, given));
      else if (effect.kind === "outcome") ended.push(...this.#firingEnded(effect, record.at));
      else if (effect.kind === "firing") this.#opened(effect.firing);
    }
    for (const activity of ended) {
      if (activity.kind === "firing") this.#firings.delete(activity.firing.id);
      else if (activity.kind === "run") this.#runs.delete(activity.end.id);
    }
    return ended;
  }

  #opened(id: string): void {
    const firing = this.#state.firings.get(id);
    if (firing) this.idsOf(firing);
  }

  #messageAdded(message: Message, given: TraceContext | undefined): Activity[] {
    const { seq, at, kind, tags, run, firing, labels } = message;
    if (run === undefined && kind !== "chunk") {
      const context = firing === undefined ? given : this.#firings.get(firing);
      if (context) remember(this.#causes, seq, context);
    }
    if (run === undefined || tags[0] !== RUN_FINISHED || this.#state.runs.has(run)) return [];
    const end = message.value as Run;
    const from = at - end.usage.latencyMs;
    return [{ kind: "run", ...this.#inSession(run), ids: this.#idsOfRun(run), from, to: at, end, labels }];
  }

  #firingEnded({ firing, outputs, error }: Outcome, to: number): Activity[] {
    const unanswered = (this.#calls.get(firing.id) ?? []).map((call) => this.#callEnded(firing, call, to));
    this.#calls.delete(firing.id);
    const timed = { ids: this.idsOf(firing), from: firing.openedAt, to };
    if (error?.code === ACTION_PREVIEWED) return unanswered;
    return [...unanswered, { kind: "firing", ...this.#inSession(firing.run), ...timed, firing, outputs, error }];
  }

  #meter(record: RecordOf<"reserve" | "settle">): void {
    const { id, firing, model, at } = record;
    if (model === undefined || !this.#state.firings.has(firing)) return;
    const calls = this.#calls.get(firing) ?? [];
    const call = calls.find((open) => open.id === id);
    if (call && record.kind === "settle") call.settled = { at, spend: record.spend };
    else if (!call && this.#state.holds.has(id)) remember(this.#calls, firing, [...calls, { id, model, from: at }]);
  }

  /**
   * Ends the model call whose answer this step records. The step does not name its reservation, so it is matched to the
   * latest settlement with the same token count.
   */
  #answered({ firing: id, name, at, modelCall, value, labels }: RecordOf<"step">): Activity[] {
    const firing = this.#state.firings.get(id);
    if (modelCall === undefined || !firing) return [];
    const answer = value as unknown as ChatAnswer;
    const calls = this.#calls.get(id) ?? [];
    const index = calls.findLastIndex(({ settled }) => settled?.spend.tokens === Math.ceil(answer.usage.tokens));
    const [call = { id: `${id}/${name}`, model: answer.model, from: at }] = index < 0 ? [] : calls.splice(index, 1);
    const exchange = { request: modelCall as unknown as ChatRequest, answer, labels };
    return [{ ...this.#callEnded(firing, call, at), exchange }];
  }

  #callEnded(firing: Firing, { id, model, from, settled }: OpenCall, at: number): ModelActivity {
    const timed = { ids: spanNamed(this.#name("call", id), this.idsOf(firing)), from, to: settled?.at ?? at };
    const { agent, run } = firing;
    return { kind: "model", ...this.#inSession(run), ...timed, agent, model, spend: settled?.spend };
  }

  #idsOfRun(id: string, given?: TraceContext): SpanIds {
    const known = this.#runs.get(id);
    if (known) return known;
    const name = this.#name("run", id);
    const parent = given ?? parseTraceparent(this.#state.runs.get(id)?.traceparent) ?? traceNamed(name, this.#ratio);
    return remember(this.#runs, id, spanNamed(name, parent));
  }

  idsOf(firing: Firing): SpanIds {
    const known = this.#firings.get(firing.id);
    return (
      known ?? remember(this.#firings, firing.id, spanNamed(this.#name("firing", firing.id), this.#parentOf(firing)))
    );
  }

  /** The parent span of a firing: its caller, else its run, else the sender of its last triggering message. */
  #parentOf({ parent, run, causes }: Firing): TraceContext {
    if (run !== undefined) {
      const ids = this.#idsOfRun(run);
      return parent ? spanNamed(this.#name("firing", parent.firing), ids) : ids;
    }
    const caller = parent && this.#state.firings.get(parent.firing);
    if (caller) return this.idsOf(caller);
    const cause = causes.reduce((latest, seq) => Math.max(latest, seq), 0);
    return this.#causes.get(cause) ?? traceNamed(this.#name("message", cause), this.#ratio);
  }

  #name(kind: string, id: string | number): string {
    return `${this.#state.id} ${kind} ${id}`;
  }

  #inSession(run: string | undefined): { session: string; tenant: string | undefined; run: string | undefined } {
    return { session: this.#state.id, tenant: this.#state.settings?.tenant, run };
  }
}

function remember<Key extends string | number, Value extends object>(
  table: LRUCache<Key, Value>,
  key: Key,
  value: Value,
): Value {
  table.set(key, value);
  return value;
}
