import { type Firing, isRunnable } from "@weir/core";
import { backoffMs } from "../runtime/environment.ts";
import type { LiveSession } from "../runtime/live-session.ts";
import { Attempt, type Ending } from "./attempt.ts";
import type { CrashGuard } from "./crash-guard.ts";
import type { FactoryContext, HostedAgent } from "./factory-context.ts";
import { OUTAGE_RETRY_MS } from "./outages.ts";
import { runAttempt } from "./run-attempt.ts";

const SETTLED = Promise.resolve();
const DEFAULT_BACKOFF_MS = 200;
/**
 * After losing a claim, a partition's owner waits this long and then claims again, since the winner may be a paused
 * former owner.
 */
const RECLAIM_MS = 3_000;

export interface JobContext extends FactoryContext {
  readonly crashGuard: CrashGuard | undefined;
}

/**
 * A firing that this factory is running. It makes one attempt after another, until the firing has an outcome or is
 * released.
 */
export class Job {
  readonly session: LiveSession;
  readonly firing: Firing;
  attempt: Attempt | undefined;
  isOver = false;
  readonly #factory: JobContext;
  readonly #onOver: (job: Job) => void;
  #hosted: HostedAgent | undefined;
  #cancelDelay: (() => void) | undefined;
  #lostClaims = 0;

  constructor(factory: JobContext, session: LiveSession, firing: Firing, onOver: (job: Job) => void) {
    this.#factory = factory;
    this.session = session;
    this.firing = firing;
    this.#onOver = onOver;
  }

  start(hosted: HostedAgent): void {
    this.#hosted = hosted;
    this.#next();
  }

  /** Call this when the firing's state has changed. */
  refresh(): void {
    if (this.attempt) this.attempt.refresh();
    else if (!this.session.state.firings.has(this.firing.id)) this.stop();
  }

  stop(): void {
    if (this.isOver) return;
    this.isOver = true;
    this.#cancelDelay?.();
    this.attempt?.end("stopped");
    this.#onOver(this);
  }

  #next(): void {
    const { pool } = this.#hosted as HostedAgent;
    if (!this.#isWanted()) this.stop();
    else if (pool.tryTake()) this.#begin();
    else pool.queue(this.session.state.settings, () => this.#offered());
  }

  #offered(): boolean {
    const wanted = this.#isWanted();
    if (wanted) this.#begin();
    else this.stop();
    return wanted;
  }

  #isWanted(): boolean {
    const { state } = this.session;
    return (
      !this.isOver &&
      this.#factory.owns(this.session) &&
      state.firings.has(this.firing.id) &&
      isRunnable(state, this.firing)
    );
  }

  #begin(): void {
    const attempt = new Attempt(this.#factory, this.#hosted as HostedAgent, this.session, this.firing, (ending) =>
      this.#ended(ending),
    );
    this.attempt = attempt;
    // Deferred, so that a handler never starts inside the log's callback or while another attempt is ending.
    void SETTLED.then(() => {
      if (!attempt.ending) void runAttempt(attempt, this.#factory.crashGuard);
    });
  }

  #ended(ending: Ending): void {
    const { retryAfterMs = 0 } = this.attempt ?? {};
    this.attempt = undefined;
    if (ending === "released") this.#next();
    else if (ending === "superseded") this.delay(backoffMs(RECLAIM_MS, ++this.#lostClaims));
    else if (ending === "postponed") this.delay(OUTAGE_RETRY_MS);
    else if (ending === "failed") {
      const firstMs = this.#hosted?.agent.hosting.backoffMs ?? DEFAULT_BACKOFF_MS;
      this.delay(Math.max(backoffMs(firstMs, this.firing.failures), retryAfterMs));
    } else this.stop();
  }

  /** Calls `next` after a delay, unless the job is over by then. */
  delay(ms: number, next: () => void = () => this.#next()): void {
    if (!this.isOver) this.#cancelDelay = this.#factory.env.clock.after(ms, next);
  }
}
