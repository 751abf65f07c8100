import { type Firing, type FoldEffect, isRunnable, type SessionState, toFailure } from "@weir/core";
import type { Agent } from "../define-agent.ts";
import { switchedOff } from "../gate/pass-gate.ts";
import type { Discover } from "../lookups/discover.ts";
import { backoffMs, type Environment } from "../runtime/environment.ts";
import type { LiveSession } from "../runtime/live-session.ts";
import type { FiringFilter } from "../runtime/passive.ts";
import type { SessionHost } from "../runtime/session-host.ts";
import { AgentTable } from "./agent-table.ts";
import { CrashGuard } from "./crash-guard.ts";
import type { FactoryContext, FactoryDependencies, HostedAgent } from "./factory-context.ts";
import { Job, type JobContext } from "./job.ts";

const DRAIN_POLL_MS = 5;
const DISCOVERY_RETRY_MS = 500;
const MAX_DISCOVERY_TRIES = 8;

export interface FactoryOptions extends FactoryDependencies {
  readonly agents: readonly Agent[];
  /** Looks up an agent that is not among `agents`. */
  readonly discover?: Discover;
  /** Whether to count crashes, and suspend a firing that keeps killing its process. */
  readonly countsCrashes?: boolean;
  readonly redact?: FactoryContext["redact"];
}

/** The sessions that a factory works on, and the firings that it takes in them. */
interface WorkFilter {
  readonly owns: FactoryContext["owns"];
  readonly takes: FiringFilter;
}

/** One session's jobs. The session is pinned while it has any. */
interface SessionJobs {
  readonly jobs: Map<string, Job>;
  /** By the name of a `serial` agent, its jobs in order. Only the first has started. */
  readonly serialQueues: Map<string, { readonly job: Job; readonly hosted: HostedAgent }[]>;
}

/** Runs the firings of the agents that it hosts, as sessions' logs open them. */
export class AgentFactory {
  readonly #context: JobContext;
  readonly #takes: FiringFilter;
  readonly #agents: AgentTable;
  readonly #sessions = new Map<LiveSession, SessionJobs>();
  /** Firings whose agent the registry says belongs to another factory. */
  readonly #foreign = new WeakSet<Firing>();
  #draining = false;

  constructor(env: Environment, host: SessionHost, { owns, takes }: WorkFilter, options: FactoryOptions) {
    this.#context = {
      ...options,
      env,
      host,
      redact: options.redact ?? ((text) => text),
      crashGuard: options.countsCrashes ? new CrashGuard(env) : undefined,
      owns: (session) => !this.#draining && owns(session),
    };
    this.#takes = takes;
    this.#agents = new AgentTable(options.agents, options.discover);
  }

  get addresses(): string[] {
    return this.#agents.addresses;
  }

  get hasWork(): boolean {
    return !this.#agents.isEmpty;
  }

  /** Whether it has the code of this agent or service. */
  hosts(address: string): boolean {
    return this.#agents.get(address) !== undefined;
  }

  /** Whether it hosts this agent, or might find it in the registry. */
  mayHost(address: string): boolean {
    return this.hosts(address) || this.#agents.mayDiscover(address);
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

  /** Replaces the hosted agents. Only new firings are affected. */
  host(agents: readonly Agent[]): void {
    this.#agents.host(agents);
  }

  resume(session: LiveSession): void {
    for (const firing of [...session.state.firings.values()]) {
      this.#context.crashGuard?.inherit(firing);
      this.#onFiringChanged(session, firing.id);
    }
  }

  perform(session: LiveSession, effects: readonly FoldEffect[]): void {
    for (const effect of effects) {
      if (effect.kind === "firing") this.#onFiringChanged(session, effect.firing);
      else if (effect.kind === "outcome") this.#sessions.get(session)?.jobs.get(effect.firing.id)?.refresh();
      else if (effect.kind === "step")
        this.#sessions.get(session)?.jobs.get(effect.firing)?.attempt?.stepEnded(effect.name);
    }
  }

  /**
   * Stops the session's jobs. A `once` action that has started may finish, since otherwise a person would have to
   * decide whether it happened.
   */
  abandon(session: LiveSession): void {
    for (const job of [...(this.#sessions.get(session)?.jobs.values() ?? [])]) {
      if (session.ended || !(job.firing.issued && job.attempt?.isWorking)) job.stop();
    }
  }

  /**
   * Periodic maintenance: times out long attempts, evicts those that are only waiting, and stops those whose agent an
   * operator has switched off.
   */
  sweep(): void {
    const now = this.#context.env.clock.now();
    for (const job of this.#jobs()) job.attempt?.sweep(now);
    if (!this.#context.switches?.isAnyOff) return;
    for (const { attempt } of this.#jobs()) {
      const off = attempt && !attempt.firing.issued && switchedOff(attempt);
      // An attempt that only awaits an approval is left, as it would be once parked, so that the approval stays open.
      if (off && (attempt.isWorking || !awaitsHeldCall(attempt.session.state, attempt.firing))) attempt.interrupt(off);
    }
  }

  /** Starts nothing new, and waits for the handlers that are at work: up to `graceMs`, or `drainMs` for costly ones. */
  async drain(drainMs: number, graceMs: number): Promise<void> {
    const { clock } = this.#context.env;
    const began = clock.now();
    const isWorthWaiting = ({ attempt }: Job): boolean =>
      attempt?.isWorking === true && clock.now() - began < (attempt.isCostly ? drainMs : graceMs);
    this.#draining = true;
    while (this.#jobs().some(isWorthWaiting)) await new Promise<void>((resolve) => clock.after(DRAIN_POLL_MS, resolve));
  }

  async close(): Promise<void> {
    for (const job of this.#jobs()) job.stop();
    await Promise.all([this.#agents.close(), this.#context.crashGuard?.close()]);
  }

  #jobs(): Job[] {
    return [...this.#sessions.values()].flatMap(({ jobs }) => [...jobs.values()]);
  }

  #onFiringChanged(session: LiveSession, id: string): void {
    const known = this.#sessions.get(session)?.jobs.get(id);
    if (known) {
      known.refresh();
      return;
    }
    const firing = session.state.firings.get(id);
    if (!firing || !this.#context.owns(session) || !isRunnable(session.state, firing)) return;
    if (!this.#takes(session.state, firing)) return;
    const hosted = this.#agents.get(firing.agent);
    if (hosted) this.#start(this.#newJob(session, firing), hosted);
    else if (this.#agents.mayDiscover(firing.agent) && !this.#foreign.has(firing))
      void this.#discover(this.#newJob(session, firing), 1);
  }

  #newJob(session: LiveSession, firing: Firing): Job {
    let work = this.#sessions.get(session);
    if (!work) {
      work = { jobs: new Map(), serialQueues: new Map() };
      this.#sessions.set(session, work);
      session.pins++;
    }
    const job = new Job(this.#context, session, firing, (over) => this.#remove(over));
    work.jobs.set(firing.id, job);
    return job;
  }

  #start(job: Job, hosted: HostedAgent): void {
    const serialQueues = hosted.agent.hosting.serial ? this.#sessions.get(job.session)?.serialQueues : undefined;
    const queue = serialQueues?.get(hosted.agent.name);
    if (queue) queue.push({ job, hosted });
    else {
      serialQueues?.set(hosted.agent.name, [{ job, hosted }]);
      job.start(hosted);
    }
  }

  #remove(job: Job): void {
    const { session } = job;
    const work = this.#sessions.get(session) as SessionJobs;
    work.jobs.delete(job.firing.id);
    if (work.jobs.size === 0) {
      this.#sessions.delete(session);
      session.pins--;
    }
    for (const [name, queue] of work.serialQueues) {
      if (queue[0]?.job !== job) continue;
      while (queue[0]?.job.isOver) queue.shift();
      const [next] = queue;
      if (next) queueMicrotask(() => next.job.start(next.hosted));
      else work.serialQueues.delete(name);
    }
  }

  async #discover(job: Job, tries: number): Promise<void> {
    const { firing, session } = job;
    const { clock } = this.#context.env;
    try {
      const tenant = session.state.settings?.tenant as string;
      const found = await this.#agents.discover({ tenant, name: firing.agent, version: firing.version });
      if (job.isOver) return;
      if (found) return this.#start(job, found);
      this.#foreign.add(firing);
      job.stop();
    } catch (thrown) {
      if (job.isOver) return;
      const error = toFailure(thrown);
      if (error.retryable && tries < MAX_DISCOVERY_TRIES) {
        job.delay(backoffMs(DISCOVERY_RETRY_MS, tries), () => void this.#discover(job, tries + 1));
        return;
      }
      const message = this.#context.redact(error.message);
      const cancel = {
        kind: "cancel",
        at: clock.now(),
        id: this.#context.env.unique(),
        firing: firing.id,
        error: { ...error, message },
      } as const;
      session.write(cancel).catch(() => job.delay(DISCOVERY_RETRY_MS, () => void this.#discover(job, tries)));
    }
  }
}

/** Whether the gate holds a call of this firing, or a call that such a call made. */
function awaitsHeldCall(state: SessionState, { id }: Firing): boolean {
  const calls = [...state.firings.values()].filter(({ parent }) => parent?.firing === id);
  return calls.some((call) => call.heldBy !== undefined || awaitsHeldCall(state, call));
}
