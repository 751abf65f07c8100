import { createHash } from "node:crypto";
import type { Environment } from "@weir/agent";
import {
  type Budget,
  type Doubt,
  emptySession,
  type FoldEffect,
  fold,
  isJsonObject,
  isRunnable,
  type Json,
  joinLabels,
  type Labels,
  type Message,
  RUN_FINISHED,
  type Run,
  type SessionRecord,
  type SessionState,
  TURN,
} from "@weir/core";
import type { TroubledRun } from "@weir/messages";
import { recordsOf } from "../stored-sessions.ts";

export interface RunHistory {
  /** What a client started it with. Undefined where an agent started it. */
  start?: { readonly tag: string; readonly value: Json; readonly labels: Labels; readonly budget: Budget };
  end?: Run;
  /** The combined labels of all the run's messages. */
  labels: Labels;
  /** The time of the run's latest message. */
  at: number;
  readonly failed: Set<string>;
  readonly writers: Set<string>;
  /** Why a retry of it could repeat a `once` action, if it could. */
  doubt?: Doubt;
}

/** The id of a run's retry. It is deterministic, so asking twice retries the run once. */
export const retryIdOf = (run: string): string =>
  `retry-${createHash("sha256").update(run).digest("hex").slice(0, 24)}`;

/** What became of each run of one session, by folding its records. */
export class RunLedger {
  readonly state: SessionState;
  readonly runs = new Map<string, RunHistory>();
  /** The runs that the task planner may have learned from, and must forget at an erasure. */
  readonly planned = new Set<string>();
  /** The time of the session's latest record. */
  activeAt = 0;

  constructor(session: string) {
    this.state = emptySession(session);
  }

  static async of(env: Environment, session: string): Promise<RunLedger> {
    const ledger = new RunLedger(session);
    for await (const record of recordsOf(env, session)) ledger.add(record);
    return ledger;
  }

  add(record: SessionRecord): void {
    const { rejection, effects } = fold(this.state, record);
    this.activeAt = Math.max(this.activeAt, record.at);
    for (const effect of effects) if (effect.kind === "message") this.#track(effect.message);
    this.#trackDoubt(record, effects);
    if (record.kind === "claim" && record.effect !== "read" && !rejection) {
      const { run, agent = "" } = this.state.firings.get(record.firing) ?? {};
      if (run !== undefined) this.runs.get(run)?.writers.add(agent);
    } else if (record.kind === "fork") this.#inherit(record.history);
  }

  /**
   * The runs that have not been retried, and that have failed or have had work to do but no activity since `idleSince`.
   */
  troubled(idleSince: number): TroubledRun[] {
    const { id: session, settings } = this.state;
    return [...this.runs].flatMap(([run, { end, at, failed, writers }]): TroubledRun[] => {
      if (!settings || this.runs.has(retryIdOf(run))) return [];
      const facts = { session, run, user: settings.user, at, writers: [...writers] };
      if (end?.status === "failed" || end?.status === "aborted")
        return [{ ...facts, status: end.status, error: end.error, agents: [...failed] }];
      const agents = end || at > idleSince ? [] : this.#awaited(run);
      return agents.length > 0 ? [{ ...facts, status: "stuck", agents }] : [];
    });
  }

  /** The agents that a run is waiting for. Empty if it waits only for a person or a timer. */
  #awaited(run: string): string[] {
    const working = [...this.state.firings.values()].filter(
      (firing) => firing.run === run && firing.openSteps === 0 && isRunnable(this.state, firing),
    );
    return [...new Set(working.map(({ agent }) => agent))];
  }

  #track({ seq, at, run, kind, tags: [tag = ""], value, labels, from, firing }: Message): void {
    if (tag === "ask" || tag === TURN || tag === "plan.outcome") this.planned.add(run ?? `run@${seq}`);
    if (run === undefined) return;
    const isFirst = !this.runs.has(run);
    const history = this.runs.get(run) ?? { labels, at, failed: new Set(), writers: new Set() };
    this.runs.set(run, history);
    if (history.end) return;
    history.at = at;
    history.labels = joinLabels(history.labels, labels);
    if (tag === RUN_FINISHED && !this.state.runs.has(run)) history.end = value as Run;
    else if (kind === "control" && tag === "error") history.failed.add(from);
    else if (isFirst && firing === undefined)
      history.start = { tag, value, labels, budget: this.state.runs.get(run)?.budget ?? {} };
  }

  /**
   * Notes which runs may already have acted: all before a restore, retries of such runs, and any that messaged another
   * session.
   */
  #trackDoubt(record: SessionRecord, effects: readonly FoldEffect[]): void {
    const doubt = (run: string | undefined, cause: Doubt | undefined): void => {
      const history = run === undefined ? undefined : this.runs.get(run);
      if (history) history.doubt ??= cause;
    };
    if (record.kind === "restore") for (const run of this.runs.keys()) doubt(run, "restored");
    else if (record.kind === "start") doubt(record.id, record.doubt);
    else if (record.kind === "commit" && record.letters)
      for (const effect of effects) if (effect.kind === "outcome") doubt(effect.firing.run, "retried");
  }

  /**
   * Handles a fork: drops the runs that ended in the original session, and notes that runs still open may already have
   * written there.
   */
  #inherit(copied: readonly Json[]): void {
    const wrote = copied.some((record) => isJsonObject(record) && record.kind === "claim" && record.effect !== "read");
    for (const [run, history] of this.runs) {
      if (history.end) this.runs.delete(run);
      else if (wrote) history.writers.add("an agent before the fork");
    }
  }
}
