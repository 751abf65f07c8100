import type { Agent, Logger } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { agentRegister, type Requester } from "@weir/messages";

const RETRY_MS = 2_000;
/** On a cluster the registry may start later. A process does not wait longer than this for it. */
const PATIENCE_MS = 10_000;

/** Puts the agents that this process defines in code into a tenant's registry, the first time that tenant is used. */
export class TenantRegistration {
  #agents: readonly Agent[];
  readonly #request: Requester;
  readonly #logger: Logger;
  readonly #waiting = new Map<string, Promise<void> | undefined>();
  readonly #timers = new Set<NodeJS.Timeout>();
  #closed = false;

  constructor(agents: readonly Agent[], request: Requester, logger: Logger) {
    this.#agents = agents;
    this.#request = request;
    this.#logger = logger;
  }

  /** Undefined where there is nothing left to wait for. */
  prepare(tenant: string): Promise<void> | undefined {
    if (this.#agents.length === 0 || this.#waiting.has(tenant)) return this.#waiting.get(tenant);
    const registering = this.#register(tenant);
    const waiting = new Promise<void>((resolve, reject) => {
      const timer = this.#after(PATIENCE_MS, () => {
        this.#logger.warn(
          "The agent registry has not answered yet. This process's agents will be registered when it does.",
        );
        resolve();
      });
      registering.then(resolve, reject).finally(() => clearTimeout(timer));
    });
    this.#waiting.set(tenant, waiting);
    waiting.then(
      () => this.#waiting.set(tenant, undefined),
      () => this.#waiting.delete(tenant),
    );
    return waiting;
  }

  /** Registers these agents in every tenant that has been used, and from now on in the others. */
  async change(agents: readonly Agent[]): Promise<void> {
    this.#agents = agents;
    const tenants = [...this.#waiting.keys()];
    this.#waiting.clear();
    await Promise.all(tenants.map((tenant) => this.prepare(tenant)));
  }

  close(): void {
    this.#closed = true;
    for (const timer of this.#timers) clearTimeout(timer);
  }

  async #register(tenant: string): Promise<void> {
    for (;;) {
      try {
        const agents = this.#agents.map(({ spec }) => spec);
        await this.#request(agentRegister, { agents, keepDeployment: true }, { tenant });
        return;
      } catch (error) {
        if (this.#closed || !(error instanceof WeirError && error.retryable)) throw error;
        this.#logger.warn(`The agents will be registered again: ${messageOf(error)}`);
        await new Promise<void>((resolve) => this.#after(RETRY_MS, resolve));
      }
    }
  }

  #after(ms: number, callback: () => void): NodeJS.Timeout {
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      callback();
    }, ms);
    this.#timers.add(timer);
    return timer;
  }
}
