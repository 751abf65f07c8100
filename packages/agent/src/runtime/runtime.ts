import { type Firing, type FoldEffect, messageOf, type SessionRecord, type SessionState } from "@weir/core";
import { AgentFactory, type FactoryOptions } from "../factory/agent-factory.ts";
import type { Environment } from "./environment.ts";
import { Keeper } from "./keeper.ts";
import type { LiveSession } from "./live-session.ts";
import { Ownership } from "./ownership.ts";
import type { Duties } from "./partition.ts";
import { type FiringFilter, requestsSince } from "./passive.ts";
import { Presence } from "./presence.ts";
import { SessionHost } from "./session-host.ts";
import { type WakeUp, WakeUpListener, WakeUpSender } from "./wake-ups.ts";

const SWEEP_MS = 1_000;
const DEFAULT_UNSERVED_MS = 10_000;
/** A process whose chores have not come round for this long has stalled. */
const STALLED_MS = 60_000;

/** Watches the sessions that this process owns. It is called inside the fold's loop, so it must not block or throw. */
export interface RecordObserver {
  /** The session's history has been folded, unobserved. */
  resume(state: SessionState): void;
  folded(state: SessionState, record: SessionRecord, effects: readonly FoldEffect[]): void;
}

export interface RuntimeOptions extends FactoryOptions {
  /** The consumer group. Replicas that host the same agents share one. */
  readonly group: string;
  /** Whether this group fires timers, drains outboxes and writes checkpoints. The coordinator's does. */
  readonly keeper: boolean;
  /**
   * For a process with no agents whose replicas share the clients, such as a gateway. It joins the group all the same,
   * and creates sessions only on its own partitions, so that it need not follow the others.
   */
  readonly ownsNewSessions?: boolean;
  /** It answers requests, and neither runs nor fails any other firing. */
  readonly passive?: boolean;
  /** How long an instruction waits for an agent that has no live factory. */
  readonly unservedMs?: number;
  readonly observer?: RecordObserver;
}

export interface StopOptions {
  /** How long paid and effectful work may take to end. */
  readonly drainMs: number;
  /** How long free `read` work may take, which the next owner would simply do again. */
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
  readonly #keeper: Keeper | undefined;
  readonly #ownership: Ownership;
  readonly #wakeUpSender: WakeUpSender | undefined;
  readonly #wakeUpListener: WakeUpListener | undefined;
  #cancelSweep: (() => void) | undefined;
  #chores: Promise<void> | undefined;
  #choresEndedAt: number;

  constructor(env: Environment, options: RuntimeOptions) {
    this.env = env;
    this.models = options.models;
    this.switches = options.switches;
    this.policy = options.policy;
    this.#options = options;
    this.#choresEndedAt = env.clock.now();
    const { wakeUps } = env.log;
    this.#wakeUpSender = wakeUps && new WakeUpSender(env, wakeUps);
    this.#wakeUpListener =
      wakeUps && !options.keeper ? new WakeUpListener(env, wakeUps, (wakeUp) => this.#onWakeUp(wakeUp)) : undefined;
    this.host = new SessionHost(env, this.#duties(), (lifetime) =>
      lifetime === "short-lived" || options.ownsNewSessions ? this.#ownership.assigned : [],
    );
    const owns = (session: LiveSession): boolean => this.#owns(session);
    const takes: FiringFilter = options.passive ? requestsSince(env.clock.now()) : () => true;
    this.factory = new AgentFactory(env, this.host, { owns, takes }, options);
    this.presence = new Presence(env, () => this.factory.addresses);
    this.#keeper = options.keeper ? new Keeper(env, this.host, takes) : undefined;
    this.#ownership = new Ownership(env, this.host, {
      taken: (partition, checkpoint) => this.#keeper?.taken(partition, checkpoint),
      lost: (partition) => this.#keeper?.lost(partition),
    });
  }

  /** Joins the group and resumes open work. A process with no agents and no chores is only a client. */
  async start(): Promise<void> {
    this.#scheduleSweep();
    if (this.#keeper || this.factory.hasWork) await this.presence.beat();
    else if (!this.#options.ownsNewSessions) return;
    await this.#wakeUpListener?.listenFor(this.factory.addresses);
    await this.#ownership.join(this.#options.group);
    await this.#ownership.settled();
  }

  /** Whether the log and the store answer, and the chores are being done. */
  healthy(): boolean {
    const { log, store, clock } = this.env;
    return (
      log.healthy() && store.reachability?.().reachable !== false && clock.now() - this.#choresEndedAt < STALLED_MS
    );
  }

  /** Brings the list of sessions up to date, where this process is the one that writes it. */
  async listSessions(): Promise<void> {
    await this.#keeper?.listSessions();
  }

  /** Takes no new work, lets work in hand end, and leaves. Whatever is still open is resumed by the next owner. */
  async stop({ drainMs, graceMs, final }: StopOptions): Promise<void> {
    await this.factory.drain(drainMs, graceMs);
    this.#cancelSweep?.();
    this.#wakeUpListener?.close();
    this.#wakeUpSender?.flush();
    await this.#chores;
    // No later process would load a short-lived session, so none would forget it.
    await this.#attempt(() => this.host.sweep(this.#keeper !== undefined, final ? 0 : undefined));
    await this.#attempt(() => this.#keeper?.checkpoint(this.#ownership.recovered));
    await this.#attempt(() => this.#ownership.leave());
    if (final) await this.#attempt(() => this.presence.withdraw());
    this.host.close();
    await this.factory.close();
  }

  #duties(): Duties {
    const { observer } = this.#options;
    return {
      foldsAll: !this.#wakeUpListener,
      resume: (session) => {
        observer?.resume(session.state);
        this.#keeper?.resume(session);
        this.factory.resume(session);
      },
      perform: (session, record, effects, isOwn) => {
        if (this.#owns(session)) {
          observer?.folded(session.state, record, effects);
          this.#keeper?.perform(session, record, effects);
        }
        this.factory.perform(session, effects);
        if (!isOwn || !this.#wakeUpSender) return;
        for (const effect of effects) {
          const firing = effect.kind === "firing" ? session.state.firings.get(effect.firing) : undefined;
          if (firing && firing.holder === undefined) this.#sendWakeUp(session, firing);
        }
      },
      abandon: (session) => {
        this.#keeper?.abandon(session);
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

  /** Claimed firings are included: the claim may be a former owner's, of which the present one has not heard. */
  #repeatWakeUps(): void {
    if (!this.#keeper || !this.#wakeUpSender) return;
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
      this.#ownership.mend();
      this.#repeatWakeUps();
      void this.#wakeUpListener?.listenFor(this.factory.addresses);
      this.#chores ??= this.#doChores().finally(() => {
        this.#chores = undefined;
        this.#choresEndedAt = this.env.clock.now();
      });
    });
  }

  async #doChores(): Promise<void> {
    const keeper = this.#keeper;
    const { unservedMs = DEFAULT_UNSERVED_MS } = this.#options;
    await this.#attempt(() => this.host.sweep(keeper !== undefined));
    if (this.factory.hasWork) await this.#attempt(() => this.presence.beat());
    await this.#attempt(() => keeper?.checkpoint(this.#ownership.recovered));
    await this.#attempt(() => keeper?.patrol(this.#ownership.recovered, this.presence, unservedMs));
  }

  /** A chore that fails is done again at the next sweep, or by the next owner. */
  async #attempt(chore: () => Promise<void> | undefined): Promise<void> {
    try {
      await chore();
    } catch (error) {
      this.env.logger.warn(`Upkeep failed: ${messageOf(error)}`);
    }
  }
}
