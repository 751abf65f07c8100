import {
  type Firing,
  joinLabels,
  type Labels,
  type SessionRecord,
  type StepResult,
  type Verdict,
  WeirError,
} from "@weir/core";
import { backoffMs } from "../runtime/environment.ts";
import type { LiveSession } from "../runtime/live-session.ts";
import type { FactoryContext, HostedAgent } from "./factory-context.ts";

const DEFAULT_TIMEOUT_MS = 10 * 60_000;
/** Only a timeout shorter than this gets its own timer. Longer ones are checked by the factory's periodic sweep. */
const OWN_TIMER_UNDER_MS = 30_000;
/**
 * A firing that has been waiting this long is parked: it leaves memory, and its handler runs again when a step ends.
 */
const PARK_AFTER_MS = 30_000;
const FIRST_APPEND_RETRY_MS = 100;

/**
 * Why an attempt is over. `ended`: the firing has its outcome. `released`: no one holds it, and it may be taken again.
 * `superseded`: another worker holds it. `failed`: the handler will be retried. `postponed`: it will run again after an
 * outage, which counts as no failure. `stopped`: this process has let go.
 */
export type Ending = "ended" | "released" | "superseded" | "failed" | "postponed" | "stopped";

/** One try at a firing: its claim, its worker, its timeout and its appends. */
export class Attempt {
  readonly factory: FactoryContext;
  readonly hosted: HostedAgent;
  readonly session: LiveSession;
  readonly firing: Firing;
  /** The fencing token on this attempt's records. Each new claim of the firing has a higher one. */
  epoch: number;
  /** The combined labels of every value that the handler has seen. */
  labels: Labels;
  ending: Ending | undefined;
  /** The minimum delay before the next attempt, if this attempt's error specified one. */
  retryAfterMs = 0;
  /** Why the handler was interrupted. Once set, its result is ignored, though the attempt may not have ended yet. */
  interruption: WeirError | undefined;
  /** Called at the interruption. */
  onInterrupt: ((reason: WeirError) => void) | undefined;

  /** Called once, when the handler next stops running: it waits, or returns, or the attempt ends. */
  onYield: (() => void) | undefined;

  readonly #onEnd: (ending: Ending) => void;
  #nonce: string | undefined;
  #claim: Promise<void> | undefined;
  #controller: AbortController | undefined;
  #stepWaiters: Map<string, (() => void)[]> | undefined;
  #watchers: (() => void)[] = [];
  #hasWorker = true;
  #waiting = 0;
  #busy = 0;
  /** When the handler last began to run or to wait, and how long it may still run. */
  #since: number;
  #leftMs: number;
  #cancelTimer: (() => void) | undefined;

  /** The caller must already have taken a worker from the pool for this attempt. */
  constructor(
    factory: FactoryContext,
    hosted: HostedAgent,
    session: LiveSession,
    firing: Firing,
    onEnd: (ending: Ending) => void,
  ) {
    this.factory = factory;
    this.hosted = hosted;
    this.session = session;
    this.firing = firing;
    this.epoch = firing.epoch;
    this.labels = joinLabels(firing.labels, hosted.agent.spec.labels);
    this.#onEnd = onEnd;
    this.#leftMs = hosted.agent.spec.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.#since = factory.env.clock.now();
    this.#startTimer();
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.interruption) this.#controller.abort(this.interruption);
    return this.#controller.signal;
  }

  /** Whether the handler is running, as opposed to waiting. */
  get isWorking(): boolean {
    return this.#waiting === 0 || this.#busy > 0;
  }

  /** Whether abandoning the attempt would waste money, or leave it unknown whether a write happened. */
  get isCostly(): boolean {
    return this.hosted.agent.spec.effect !== "read" || this.firing.holds.length > 0;
  }

  /** The fields that every record of this attempt starts with. */
  stamp(): { at: number; firing: string; epoch: number } {
    return { at: this.factory.env.clock.now(), firing: this.firing.id, epoch: this.epoch };
  }

  see(labels: Partial<Labels> | undefined): void {
    this.labels = joinLabels(this.labels, labels);
  }

  /** Call this when the firing's state has changed: the attempt may be over, or have more to read. */
  refresh(): void {
    const { firing, session } = this;
    const mine = this.#nonce !== undefined && firing.holder === this.#nonce;
    if (!session.state.firings.has(firing.id)) this.end("ended");
    else if (mine) this.epoch = firing.epoch;
    else if (firing.epoch !== this.epoch) this.end(firing.holder === undefined ? "released" : "superseded");
    if (this.#watchers.length > 0) for (const watcher of this.#watchers.splice(0)) watcher();
  }

  stepEnded(name: string): void {
    const waiters = this.#stepWaiters?.get(name);
    this.#stepWaiters?.delete(name);
    for (const waiter of waiters ?? []) waiter();
  }

  /** Claims the firing, at most once. If another worker holds it, the attempt ends and this throws. */
  claim(): Promise<void> {
    this.#claim ??= this.#submitClaim();
    return this.#claim;
  }

  /** Resolves once a pending claim is accepted or rejected, so that the next record carries the right epoch. */
  async claimed(): Promise<void> {
    await this.#claim?.catch(() => undefined);
  }

  /** Whether a claim has been sent and not yet decided. */
  get isClaiming(): boolean {
    return this.#nonce !== undefined && this.firing.holder !== this.#nonce;
  }

  /** Appends a record, and keeps trying while the attempt lasts. Throws at once if it can never be stored. */
  write(record: SessionRecord, failures = 0): void {
    this.session.write(record).catch(() => {
      const again = (): void => void (this.ending === undefined && this.write(record, failures + 1));
      if (this.ending === undefined)
        this.factory.env.clock.after(backoffMs(FIRST_APPEND_RETRY_MS, failures + 1), again);
    });
  }

  /** Like `write`, but resolves with whether the session accepted the record. */
  submit(record: SessionRecord, failures = 0): Promise<Verdict> {
    return this.session.submit(record).catch(async (error: unknown) => {
      if (this.ending !== undefined || this.session.ended) throw error;
      await this.#backOff(failures + 1);
      return this.submit(record, failures + 1);
    });
  }

  /**
   * Like `submit`, but to another session, which may have to be loaded. An outage of the store or the log only delays
   * it.
   */
  async submitTo(id: string, record: SessionRecord): Promise<Verdict> {
    for (let failures = 1; ; failures++) {
      try {
        return await this.factory.host.use(id, (session) => session.submit(record));
      } catch (error) {
        if (this.ending !== undefined) throw error;
        await this.#backOff(failures);
      }
    }
  }

  /** The result of a step that is open or about to be. The handler holds no worker meanwhile. */
  stepResult(name: string): Promise<StepResult> {
    return this.#wait(
      (wake) => {
        this.#stepWaiters ??= new Map();
        this.#stepWaiters.set(name, [...(this.#stepWaiters.get(name) ?? []), wake]);
      },
      () => (this.firing.steps[name] as { result: StepResult }).result,
    );
  }

  /** Resolves when the firing's state next changes, as when a streaming input grows. */
  changed(): Promise<void> {
    return this.#wait(
      (wake) => this.#watchers.push(wake),
      () => undefined,
    );
  }

  /** Waits for something outside the log, holding no worker and with the timeout paused. */
  idle<T>(promise: Promise<T>): Promise<T> {
    const settled = promise.catch(() => undefined);
    return this.#wait(
      (wake) => void settled.then(wake),
      () => undefined,
    ).then(() => promise);
  }

  /** Marks work that goes on in this process, so that the firing is not parked in the middle of it. */
  async busy<T>(work: () => T | Promise<T>): Promise<T> {
    this.#busy++;
    try {
      return await work();
    } finally {
      this.#busy--;
    }
  }

  throwIfInterrupted(): void {
    if (this.interruption) throw this.interruption;
  }

  /** No timer fires while a handler blocks the process, so its limits are checked again when it returns. */
  throwIfOverdue(): void {
    const { agent, dueAt, pause } = this.firing;
    const now = this.factory.env.clock.now();
    if (this.#waiting === 0 && now - this.#since > this.#leftMs) this.#timeOut();
    else if (dueAt !== undefined && !pause && now > dueAt)
      this.interrupt(new WeirError("timeout", `"${agent}" answered ${now - dueAt} ms too late.`, { retryable: true }));
    this.throwIfInterrupted();
  }

  sweep(now: number): void {
    if (this.#waiting === 0) {
      if (now - this.#since >= this.#leftMs) this.#timeOut();
      return;
    }
    const { firing, hosted } = this;
    const mayPark =
      !this.isCostly &&
      !hosted.agent.hosting.serial &&
      firing.openSteps > 0 &&
      !firing.feeds &&
      (firing.streams.length === 0 || waitsForPersonUnread(firing));
    if (!mayPark || this.#busy > 0 || now - this.#since < PARK_AFTER_MS || this.interruption) return;
    this.#since = now;
    this.write({ kind: "park", ...this.stamp(), settled: firing.stepCount - firing.openSteps });
  }

  end(ending: Ending): void {
    if (this.ending !== undefined) return;
    this.ending = ending;
    this.#cancelTimer?.();
    this.#releaseWorker();
    if (this.onInterrupt || this.#controller || this.#waiting > 0) this.interrupt(endedError(ending));
    else this.interruption ??= ENDED_WITHOUT_HANDLER;
    this.#onEnd(ending);
  }

  /** Stops the handler. The attempt goes on until its outcome is on the log. */
  interrupt(reason: WeirError): void {
    if (this.interruption) return;
    this.interruption = reason;
    this.#cancelTimer?.();
    this.onInterrupt?.(reason);
    this.#controller?.abort(reason);
    for (const name of [...(this.#stepWaiters?.keys() ?? [])]) this.stepEnded(name);
    for (const watcher of this.#watchers.splice(0)) watcher();
  }

  /** The handler has returned, so its worker is released and its timeout cancelled. */
  handlerEnded(): void {
    this.onInterrupt = undefined;
    this.#controller = undefined;
    this.#cancelTimer?.();
    this.#leftMs = Number.POSITIVE_INFINITY;
    this.#releaseWorker();
  }

  #backOff(failures: number): Promise<void> {
    return new Promise((resolve) => this.factory.env.clock.after(backoffMs(FIRST_APPEND_RETRY_MS, failures), resolve));
  }

  async #submitClaim(): Promise<void> {
    this.throwIfInterrupted();
    const id = this.factory.env.unique();
    this.#nonce = id;
    const { effect } = this.hosted.agent.spec;
    const pauses = effect === "once" || undefined;
    const { rejection } = await this.submit({
      kind: "claim",
      ...this.stamp(),
      epoch: this.epoch + 1,
      id,
      effect,
      pauses,
    });
    if (rejection) this.end(this.firing.heldBy === undefined ? "superseded" : "released");
    this.throwIfInterrupted();
  }

  #wait<T>(subscribe: (wake: () => void) => void, result: () => T): Promise<T> {
    if (this.interruption) return Promise.reject(this.interruption);
    const { clock } = this.factory.env;
    if (this.#waiting++ === 0) {
      this.#leftMs -= clock.now() - this.#since;
      this.#cancelTimer?.();
      this.#releaseWorker();
    }
    this.#since = clock.now();
    return new Promise((resolve, reject) => {
      const go = (): void => (this.interruption ? reject(this.interruption) : resolve(result()));
      subscribe(() => {
        this.#since = clock.now();
        if (--this.#waiting > 0 || this.interruption) go();
        else if (this.hosted.pool.tryTake()) {
          this.#resume();
          go();
        } else this.#retake(go);
      });
    });
  }

  /** Gets a worker again after a wait. Time in the pool's queue does not count towards the timeout. */
  #retake(go: () => void): void {
    this.#waiting++;
    this.hosted.pool.queue(this.session.state.settings, () => {
      const wanted = --this.#waiting === 0 && this.ending === undefined;
      if (wanted) this.#resume();
      go();
      return wanted;
    });
  }

  #resume(): void {
    this.#hasWorker = true;
    this.#since = this.factory.env.clock.now();
    this.#startTimer();
  }

  #releaseWorker(): void {
    const { onYield } = this;
    this.onYield = undefined;
    onYield?.();
    if (!this.#hasWorker) return;
    this.#hasWorker = false;
    this.hosted.pool.release();
  }

  #startTimer(): void {
    if (this.#leftMs < OWN_TIMER_UNDER_MS)
      this.#cancelTimer = this.factory.env.clock.after(this.#leftMs, () => this.#timeOut());
  }

  #timeOut(): void {
    const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = this.hosted.agent.spec;
    const message = `"${name}" did not finish within ${timeoutMs} ms. Raise its timeoutMs if it needs longer.`;
    this.interrupt(new WeirError("timeout", message, { retryable: true }));
  }
}

/**
 * A shared error for attempts that end with no handler running. That is nearly all of them, so it is built only once.
 */
const ENDED_WITHOUT_HANDLER = new WeirError("cancelled", "The firing has ended.");

function endedError(ending: Ending): WeirError {
  return new WeirError(
    "cancelled",
    ending === "ended" ? "The firing was cancelled." : "This attempt was given up, and another will take its place.",
  );
}

/**
 * Whether the firing waits for a person and no agent reads its chunks. It can then be parked safely, although resuming
 * sends its chunks again.
 */
function waitsForPersonUnread({ quiet, readers, steps }: Firing): boolean {
  return Boolean(quiet) && readers.length === 0 && Object.values(steps).some(({ kind }) => kind === "wait");
}
