import { type Firing, type FoldEffect, type GatePolicy, isRunnable, toFailure } from "@weir/core";
import type { ChatModels } from "@weir/models";
import type { Agent } from "../define-agent.ts";
import { switchedOff } from "../gate/pass-gate.ts";
import type { Switches } from "../gate/switches.ts";
import { backoffMs, type Environment } from "../runtime/environment.ts";
import type { LiveSession } from "../runtime/live-session.ts";
import type { FiringFilter } from "../runtime/passive.ts";
import type { SessionHost } from "../runtime/session-host.ts";
import type { Discover } from "../service.ts";
import { CrashGuard } from "./crash-guard.ts";
import { ASK_AGAIN_MS, Discovery } from "./discovery.ts";
import { Job } from "./job.ts";
import { Roster } from "./roster.ts";
import type { SharedBudgets } from "./shared-budgets.ts";
import type { Hosted, Workplace } from "./workplace.ts";

const DRAIN_POLL_MS = 5;
const DISCOVERY_RETRY_MS = 500;
const MAX_DISCOVERY_TRIES = 8;

export interface FactoryOptions extends Pick<Workplace, "embedder" | "traceparentOf"> {
  readonly agents: readonly Agent[];
  /** Asked in turn for an agent that is not among `agents`. */
  readonly discover?: Discover;
  readonly models: ChatModels;
  readonly budgets?: SharedBudgets;
  /** What the gate consults. Without one, everything is allowed. */
  readonly policy?: GatePolicy;
  readonly switches?: Switches;
  /** Whether to set aside a firing that keeps killing its process. */
  readonly countsCrashes?: boolean;
  /** Takes known secrets out of errors and recorded prompts. */
  redact?(text: string): string;
}

/** The sessions that a factory works on, and the firings that it takes in them. */
interface Share {
  readonly owns: Workplace["owns"];
  readonly takes: FiringFilter;
}

/** What a factory keeps for one session while it has work there. */
interface Desk {
  readonly jobs: Map<string, Job>;
  /** By the name of a `serial` agent, its jobs in order. Only the first has started. */
  readonly lanes: Map<string, { readonly job: Job; readonly hosted: Hosted }[]>;
}

/** Runs the firings that the fold opens for its agents. */
export class AgentFactory {
  readonly #workplace: Workplace;
  readonly #takes: FiringFilter;
  readonly #roster: Roster;
  readonly #discovery: Discovery<Hosted>;
  readonly #desks = new Map<LiveSession, Desk>();
  /** Firings that discovery found to be another factory's. */
  readonly #foreign = new WeakSet<Firing>();
  #draining = false;

  constructor(env: Environment, host: SessionHost, { owns, takes }: Share, options: FactoryOptions) {
    const { models, budgets, policy, switches, redact = (text) => text } = options;
    this.#workplace = {
      env,
      host,
      models,
      embedder: options.embedder,
      traceparentOf: options.traceparentOf,
      budgets,
      policy,
      switches,
      redact,
      crashGuard: options.countsCrashes ? new CrashGuard(env) : undefined,
      owns: (session) => !this.#draining && owns(session),
    };
    this.#takes = takes;
    this.#roster = new Roster(options.agents, options.discover);
    this.#discovery = new Discovery(env.clock, (address) => this.#roster.discover(address));
  }

  get addresses(): string[] {
    return this.#roster.addresses;
  }

  get hasWork(): boolean {
    return !this.#roster.isEmpty;
  }

  /** Whether it has the code of this agent or service. */
  hosts(address: string): boolean {
    return this.#roster.get(address) !== undefined;
  }

  /** As `hosts`, or it may find the agent in the registry. */
  mayHost(address: string): boolean {
    return this.hosts(address) || this.#roster.mayDiscover(address);
  }

  /** By agent: the firings that wait for a worker, and those that have one. */
  load(): Map<string, { waiting: number; running: number }> {
    const load = new Map(this.addresses.flatMap((name) => (name === "*" ? [] : [[name, { waiting: 0, running: 0 }]])));
    for (const { firing, attempt } of this.#jobs()) {
      const counts = load.get(firing.agent);
      if (counts) counts[attempt ? "running" : "waiting"]++;
    }
    return load;
  }

  /** New firings go to these agents, in place of those that it had. */
  host(agents: readonly Agent[]): void {
    this.#roster.host(agents);
  }

  resume(session: LiveSession): void {
    for (const firing of [...session.state.firings.values()]) {
      this.#workplace.crashGuard?.inherit(firing);
      this.#look(session, firing.id);
    }
  }

  perform(session: LiveSession, effects: readonly FoldEffect[]): void {
    for (const effect of effects) {
      if (effect.kind === "firing") this.#look(session, effect.firing);
      else if (effect.kind === "outcome") this.#desks.get(session)?.jobs.get(effect.firing.id)?.look();
      else if (effect.kind === "step")
        this.#desks.get(session)?.jobs.get(effect.firing)?.attempt?.stepEnded(effect.name);
    }
  }

  /** A `once` action that was issued runs to its end, since its commit spares a person the question. */
  abandon(session: LiveSession): void {
    for (const job of [...(this.#desks.get(session)?.jobs.values() ?? [])]) {
      if (session.ended || !(job.firing.issued && job.attempt?.isWorking)) job.stop();
    }
  }

  /** Times out long attempts, parks those that only wait, and stops those that an operator has switched off. */
  sweep(): void {
    const now = this.#workplace.env.clock.now();
    for (const job of this.#jobs()) job.attempt?.sweep(now);
    if (!this.#workplace.switches?.isAnyOff) return;
    for (const { attempt } of this.#jobs()) {
      const off = attempt && !attempt.firing.issued && switchedOff(attempt);
      if (off) attempt.interrupt(off);
    }
  }

  /** Starts nothing new, and waits for the handlers that are at work: up to `graceMs`, or `drainMs` for costly ones. */
  async drain(drainMs: number, graceMs: number): Promise<void> {
    const { clock } = this.#workplace.env;
    const began = clock.now();
    const isWorthWaiting = ({ attempt }: Job): boolean =>
      attempt?.isWorking === true && clock.now() - began < (attempt.isCostly ? drainMs : graceMs);
    this.#draining = true;
    while (this.#jobs().some(isWorthWaiting)) await new Promise<void>((resolve) => clock.after(DRAIN_POLL_MS, resolve));
  }

  async close(): Promise<void> {
    for (const job of this.#jobs()) job.stop();
    await Promise.all([this.#roster.close(), this.#workplace.crashGuard?.close()]);
  }

  #jobs(): Job[] {
    return [...this.#desks.values()].flatMap(({ jobs }) => [...jobs.values()]);
  }

  #look(session: LiveSession, id: string): void {
    const known = this.#desks.get(session)?.jobs.get(id);
    if (known) {
      known.look();
      return;
    }
    const firing = session.state.firings.get(id);
    if (!firing || !this.#workplace.owns(session) || !isRunnable(session.state, firing)) return;
    if (!this.#takes(session.state, firing)) return;
    const hosted = this.#roster.get(firing.agent);
    if (hosted) this.#start(this.#newJob(session, firing), hosted);
    else if (this.#roster.mayDiscover(firing.agent) && !this.#foreign.has(firing))
      void this.#discover(this.#newJob(session, firing), 1);
  }

  #newJob(session: LiveSession, firing: Firing): Job {
    let desk = this.#desks.get(session);
    if (!desk) {
      desk = { jobs: new Map(), lanes: new Map() };
      this.#desks.set(session, desk);
      session.pins++;
    }
    const job = new Job(this.#workplace, session, firing, (over) => this.#remove(over));
    desk.jobs.set(firing.id, job);
    return job;
  }

  #start(job: Job, hosted: Hosted): void {
    const lanes = hosted.agent.hosting.serial ? this.#desks.get(job.session)?.lanes : undefined;
    const lane = lanes?.get(hosted.agent.name);
    if (lane) lane.push({ job, hosted });
    else {
      lanes?.set(hosted.agent.name, [{ job, hosted }]);
      job.start(hosted);
    }
  }

  #remove(job: Job): void {
    const { session } = job;
    const desk = this.#desks.get(session) as Desk;
    desk.jobs.delete(job.firing.id);
    if (desk.jobs.size === 0) {
      this.#desks.delete(session);
      session.pins--;
    }
    for (const [name, lane] of desk.lanes) {
      if (lane[0]?.job !== job) continue;
      while (lane[0]?.job.isOver) lane.shift();
      const [next] = lane;
      if (next) queueMicrotask(() => next.job.start(next.hosted));
      else desk.lanes.delete(name);
    }
  }

  async #discover(job: Job, tries: number): Promise<void> {
    const { firing, session } = job;
    const { clock } = this.#workplace.env;
    try {
      const tenant = session.state.settings?.tenant as string;
      const found = await this.#discovery.find({ tenant, name: firing.agent, version: firing.version });
      if (job.isOver) return;
      if (found === "later") return job.delay(ASK_AGAIN_MS, () => void this.#discover(job, tries));
      if (found !== "foreign") return this.#start(job, found);
      this.#foreign.add(firing);
      job.stop();
    } catch (thrown) {
      if (job.isOver) return;
      const error = toFailure(thrown);
      if (error.retryable && tries < MAX_DISCOVERY_TRIES) {
        job.delay(backoffMs(DISCOVERY_RETRY_MS, tries), () => void this.#discover(job, tries + 1));
        return;
      }
      const message = this.#workplace.redact(error.message);
      const cancel = {
        kind: "cancel",
        at: clock.now(),
        id: this.#workplace.env.unique(),
        firing: firing.id,
        error: { ...error, message },
      } as const;
      session.write(cancel).catch(() => job.delay(DISCOVERY_RETRY_MS, () => void this.#discover(job, tries)));
    }
  }
}
