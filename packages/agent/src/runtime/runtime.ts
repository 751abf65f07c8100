import { type Firing, type FoldEffect, messageOf, type SessionRecord, type SessionState } from "@weir/core";
import { AgentFactory, type FactoryOptions } from "../factory/agent-factory.ts";
import type { Environment } from "./environment.ts";
import type { LiveSession } from "./live-session.ts";
import { Ownership } from "./ownership.ts";
import type { SessionHandler } from "./partition.ts";
import { type FiringFilter, requestsSince } from "./passive.ts";
import { Presence } from "./presence.ts";
import { SessionHost } from "./session-host.ts";
import { Supervisor } from "./supervisor.ts";
import { type WakeUp, WakeUpListener, WakeUpSender } from "./wake-ups.ts";

const SWEEP_MS = 1_000;
const DEFAULT_UNSERVED_MS = 10_000;
/** A process whose periodic maintenance has not finished for this long has stalled. */
const STALLED_MS = 60_000;

/** Observes the sessions that this process owns. It is called inside the fold's loop, so it must not block or throw. */
export interface RecordObserver {
  /** The session has been loaded. `folded` was not called for the records of its history. */
  resume(state: SessionState): void;
  folded(state: SessionState, record: SessionRecord, effects: readonly FoldEffect[]): void;
}

export interface RuntimeOptions extends FactoryOptions {
  /** The consumer group. Replicas that host the same agents share one. */
  readonly group: string;
  /** Whether this group runs the `Supervisor`: timers, outboxes and checkpoints. The coordinator's does. */
  readonly supervises: boolean;
  /**
   * For a process with no agents whose replicas share the clients, such as a gateway. It joins the group all the same,
   * and creates sessions only on its own partitions, so that it need not follow the others.
   */
  readonly ownsNewSessions?: boolean;
  /** A passive process only answers requests. It neither runs nor fails any other firing. */
  readonly passive?: boolean;
  /** How long an instruction waits for an agent that has no live factory. */
  readonly unservedMs?: number;
  readonly observer?: RecordObserver;
}

export interface StopOptions {
  /** How long to wait for paid work and writes to finish. */
  readonly drainMs: number;
  /** How long to wait for free `read` work, which the next owner could simply repeat. */
  readonly graceMs: number;
  /** Whether no successor is expected, so that this process's agents stop counting as live at once. */
  readonly final: boolean;
}

/** One process's part in Weir: it reads the log, folds the sessions that it needs, and runs its agents' firings. */
export class Runtime {
  readonly env: Environment;
  readonly host: SessionHost;
  readonly factory: AgentFactory;
  readonly presence: Presence;
  readonly models: RuntimeOptions["models"];
  readonly switches: RuntimeOptions["switches"];
  readonly policy: RuntimeOptions["policy"];
  readonly #options: RuntimeOptions;
  readonly #supervisor: Supervisor | undefined;
  readonly #ownership: Ownership;
  readonly #wakeUpSender: WakeUpSender | undefined;
  readonly #wakeUpListener: WakeUpListener | undefined;
  #cancelSweep: (() => void) | undefined;
  #maintenance: Promise<void> | undefined;
  #maintainedAt: number;

  constructor(env: Environment, options: RuntimeOptions) {
    this.env = env;
    this.models = options.models;
    this.switches = options.switches;
    this.policy = options.policy;
    this.#options = options;
    this.#maintainedAt = env.clock.now();
    const { wakeUps } = env.log;
    this.#wakeUpSender = wakeUps && new WakeUpSender(env, wakeUps);
    this.#wakeUpListener =
      wakeUps && !options.supervises ? new WakeUpListener(env, wakeUps, (wakeUp) => this.#onWakeUp(wakeUp)) : undefined;
    this.host = new SessionHost(env, this.#handler(), (lifetime) =>
      lifetime === "short-lived" || options.ownsNewSessions ? this.#ownership.assigned : [],
    );
    const owns = (session: LiveSession): boolean => this.#owns(session);
    const takes: FiringFilter = options.passive ? requestsSince(env.clock.now()) : () => true;
    this.factory = new AgentFactory(env, this.host, { owns, takes }, options);
    this.presence = new Presence(env, () => this.factory.addresses);
    this.#supervisor = options.supervises ? new Supervisor(env, this.host, takes) : undefined;
    this.#ownership = new Ownership(env, this.host, {
      onAssigned: (partition, checkpoint) => this.#supervisor?.onAssigned(partition, checkpoint),
      onRevoked: (partition) => this.#supervisor?.onRevoked(partition),
    });
  }

  /** Joins the group and resumes open work. A process that has no agents and does not supervise is only a client. */
  async start(): Promise<void> {
    this.#scheduleSweep();
    if (this.#supervisor || this.factory.hasWork) await this.presence.heartbeat();
    else if (!this.#options.ownsNewSessions) return;
    await this.#wakeUpListener?.listenFor(this.factory.addresses);
    await this.#ownership.join(this.#options.group);
    await this.#ownership.settled();
  }

  /** Whether the log and the store answer, and maintenance has not stalled. */
  healthy(): boolean {
    const { log, store, clock } = this.env;
    return log.healthy() && store.reachability?.().reachable !== false && clock.now() - this.#maintainedAt < STALLED_MS;
  }

  /** Updates the stored list of sessions, if this process is the one that writes it. */
  async listSessions(): Promise<void> {
    await this.#supervisor?.listSessions();
  }

  /** Takes no new work, lets work in hand end, and leaves. Whatever is still open is resumed by the next owner. */
  async stop({ drainMs, graceMs, final }: StopOptions): Promise<void> {
    await this.factory.drain(drainMs, graceMs);
    this.#cancelSweep?.();
    this.#wakeUpListener?.close();
    this.#wakeUpSender?.flush();
    await this.#maintenance;
    // Sweep now: no later process would load a short-lived session, so none would delete it.
    await this.#attempt(() => this.host.sweep(this.#supervisor !== undefined, final ? 0 : undefined));
    await this.#attempt(() => this.#supervisor?.checkpoint(this.#ownership.recovered));
    await this.#attempt(() => this.#ownership.leave());
    if (final) await this.#attempt(() => this.presence.withdraw());
    this.host.close();
    await this.factory.close();
  }

  #handler(): SessionHandler {
    const { observer } = this.#options;
    return {
      foldsAll: !this.#wakeUpListener,
      resume: (session) => {
        observer?.resume(session.state);
        this.#supervisor?.resume(session);
        this.factory.resume(session);
      },
      perform: (session, record, effects, isOwn) => {
        if (this.#owns(session)) {
          observer?.folded(session.state, record, effects);
          this.#supervisor?.perform(session, record, effects);
        }
        this.factory.perform(session, effects);
        if (!isOwn || !this.#wakeUpSender) return;
        for (const effect of effects) {
          const firing = effect.kind === "firing" ? session.state.firings.get(effect.firing) : undefined;
          if (firing && firing.holder === undefined) this.#sendWakeUp(session, firing);
        }
      },
      abandon: (session) => {
        this.#supervisor?.abandon(session);
        this.factory.abandon(session);
      },
    };
  }

  #owns({ partition }: LiveSession): boolean {
    return this.host.partitions.get(partition)?.owned === true;
  }

  #sendWakeUp(session: LiveSession, firing: Firing): void {
    if (!this.#owns(session) || !this.factory.hosts(firing.agent)) this.#wakeUpSender?.queue(session, firing);
  }

  /**
   * Sends the wake-ups for all open firings again. Claimed firings are included, since the claim may be a former
   * owner's that the present owner has not seen.
   */
  #repeatWakeUps(): void {
    if (!this.#supervisor || !this.#wakeUpSender) return;
    for (const { sessions } of this.#ownership.recovered)
      for (const session of sessions.values())
        for (const firing of session.state.firings.values()) this.#sendWakeUp(session, firing);
  }

  #onWakeUp({ address, partition, session, position }: WakeUp): void {
    if (this.factory.mayHost(address)) this.host.partitions.get(partition)?.wake(session, position);
  }

  #scheduleSweep(): void {
    this.#cancelSweep = this.env.clock.after(SWEEP_MS, () => {
      this.#scheduleSweep();
      this.factory.sweep();
      this.#ownership.recoverMissing();
      this.#repeatWakeUps();
      void this.#wakeUpListener?.listenFor(this.factory.addresses);
      this.#maintenance ??= this.#maintain().finally(() => {
        this.#maintenance = undefined;
        this.#maintainedAt = this.env.clock.now();
      });
    });
  }

  async #maintain(): Promise<void> {
    const supervisor = this.#supervisor;
    const { unservedMs = DEFAULT_UNSERVED_MS } = this.#options;
    await this.#attempt(() => this.host.sweep(supervisor !== undefined));
    if (this.factory.hasWork) await this.#attempt(() => this.presence.heartbeat());
    await this.#attempt(() => supervisor?.checkpoint(this.#ownership.recovered));
    await this.#attempt(() => supervisor?.checkOpenWork(this.#ownership.recovered, this.presence, unservedMs));
  }

  /** Runs a maintenance task without throwing. If it fails, the next sweep or the next owner does it again. */
  async #attempt(task: () => Promise<void> | undefined): Promise<void> {
    try {
      await task();
    } catch (error) {
      this.env.logger.warn(`Upkeep failed: ${messageOf(error)}`);
    }
  }
}
