import { setTimeout as sleep } from "node:timers/promises";
import type { Agent, Logger } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { agentRegister, type Requester } from "@weir/messages";

const RETRY_MS = 2_000;
/** On a cluster the registry may start later. A process does not wait longer than this for it. */
const MAX_WAIT_MS = 10_000;

/** Puts the agents that this process defines in code into a tenant's registry, the first time that tenant is used. */
export class TenantRegistration {
  #agents: readonly Agent[];
  readonly #request: Requester;
  readonly #logger: Logger;
  readonly #waiting = new Map<string, Promise<void> | undefined>();
  readonly #closing = new AbortController();

  constructor(agents: readonly Agent[], request: Requester, logger: Logger) {
    this.#agents = agents;
    this.#request = request;
    this.#logger = logger;
  }

  /** Undefined where there is nothing left to wait for. */
  prepare(tenant: string): Promise<void> | undefined {
    if (this.#agents.length === 0 || this.#waiting.has(tenant)) return this.#waiting.get(tenant);
    const waiting = this.#waitAtMost(this.#register(tenant));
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
    this.#closing.abort();
  }

  async #waitAtMost(registering: Promise<void>): Promise<void> {
    const settled = new AbortController();
    const late = sleep(MAX_WAIT_MS, undefined, {
      signal: AbortSignal.any([settled.signal, this.#closing.signal]),
    }).then(
      () =>
        this.#logger.warn(
          "The agent registry has not answered yet. This process's agents will be registered when it does.",
        ),
      () => registering,
    );
    await Promise.race([registering, late]).finally(() => settled.abort());
  }

  async #register(tenant: string): Promise<void> {
    const { signal } = this.#closing;
    for (;;) {
      try {
        const agents = this.#agents.map(({ spec }) => spec);
        await this.#request(agentRegister, { agents, keepDeployment: true }, { tenant });
        return;
      } catch (error) {
        if (signal.aborted || !(error instanceof WeirError && error.retryable)) throw error;
        this.#logger.warn(`The agents will be registered again: ${messageOf(error)}`);
        await sleep(RETRY_MS, undefined, { signal });
      }
    }
  }
}
