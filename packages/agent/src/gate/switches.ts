import { type Failure, type Firing, isServiceAddress, messageOf, TURN } from "@weir/core";
import type { TenantSwitches } from "@weir/messages";
import type { Collection } from "@weir/store";
import type { Environment } from "../runtime/environment.ts";

const POLL_MS = 1_000;
const ALL_ON: TenantSwitches = { agents: [], sources: [], stopped: false };
const RUN_STAGES: ReadonlySet<string> = new Set([TURN, "ask", "plan.proposed", "plan.ready"]);

/**
 * The agents and sources that operators have switched off. A change applies at once in the process that makes it, and
 * in others at their next poll.
 */
export class Switches {
  readonly #env: Pick<Environment, "clock" | "logger">;
  readonly #stored: Collection<TenantSwitches>;
  /** The switches by tenant, for only the tenants that have something switched off. */
  #byTenant = new Map<string, TenantSwitches>();
  #changes = 0;
  #cancelPoll: (() => void) | undefined;
  #closed = false;

  constructor({ store, clock, logger }: Pick<Environment, "store" | "clock" | "logger">) {
    this.#env = { clock, logger };
    this.#stored = store.collection("runtime.switches");
  }

  get isAnyOff(): boolean {
    return this.#byTenant.size > 0;
  }

  of(tenant: string): TenantSwitches {
    return this.#byTenant.get(tenant) ?? ALL_ON;
  }

  /**
   * The reason why this firing may not run, or undefined. Registries are never refused, so that a switch can be turned
   * back on.
   */
  refusal(tenant: string, { agent }: Firing): Failure | undefined {
    const { agents, stopped } = this.of(tenant);
    if (stopped && (!isServiceAddress(agent) || RUN_STAGES.has(agent)))
      return { code: "stopped", message: "An operator has stopped this tenant's runs. Undo that with: weir resume" };
    if (!agents.includes(agent)) return undefined;
    return { code: "disabled", message: `The agent "${agent}" is disabled. Enable it with: weir agents enable` };
  }

  /** Switches an agent or a source off or on. Call it from a registry write, which serializes a tenant's changes. */
  turn(tenant: string, kind: "agents" | "sources", name: string, off: boolean): Promise<TenantSwitches> {
    return this.#change(tenant, (now) => ({
      ...now,
      [kind]: [...now[kind].filter((other) => other !== name), ...(off ? [name] : [])],
    }));
  }

  stop(tenant: string, stopped: boolean): Promise<TenantSwitches> {
    return this.#change(tenant, (now) => ({ ...now, stopped }));
  }

  async start(): Promise<void> {
    await this.#read();
    this.#schedulePoll();
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#cancelPoll?.();
  }

  async #change(tenant: string, change: (now: TenantSwitches) => TenantSwitches): Promise<TenantSwitches> {
    const next = change((await this.#stored.get(tenant))?.value ?? ALL_ON);
    if (next.stopped || next.agents.length + next.sources.length > 0) {
      await this.#stored.put(tenant, next);
      this.#byTenant.set(tenant, next);
    } else {
      await this.#stored.delete([tenant]);
      this.#byTenant.delete(tenant);
    }
    this.#changes++;
    return next;
  }

  async #read(): Promise<void> {
    const changes = this.#changes;
    const stored = await this.#stored.list();
    if (changes === this.#changes) this.#byTenant = new Map(stored.map(({ id, value }) => [id, value]));
  }

  #schedulePoll(): void {
    if (this.#closed) return;
    this.#cancelPoll = this.#env.clock.after(POLL_MS, async () => {
      await this.#read().catch((error: unknown) => {
        if (!this.#closed) this.#env.logger.warn(`The switches stay as they were last read: ${messageOf(error)}`);
      });
      this.#schedulePoll();
    });
  }
}
