import { isServiceAddress, SERVICE_TAGS, WeirError } from "@weir/core";
import { REQUEST_TYPES } from "@weir/messages";
import type { Agent } from "../define-agent.ts";
import type { AgentAddress, Discover } from "../lookups/discover.ts";
import { ThreadPool } from "../threads/thread-pool.ts";
import type { HostedAgent } from "./factory-context.ts";
import { WorkerPool } from "./worker-pool.ts";

const DEFAULT_CONCURRENCY = 64;

/** If an agent replaces one of Weir's services by listening to its tag, returns that tag and the listening port. */
export function serviceTagOf({ spec }: Agent): { tag: string; port: string } | undefined {
  const [only, ...others] = Object.entries(spec.listen ?? {});
  const [tag, ...more] = only?.[1].include ?? [];
  if (!only || others.length > 0 || more.length > 0 || typeof tag !== "string") return undefined;
  const serves = SERVICE_TAGS.has(tag) || REQUEST_TYPES.has(tag) || (tag === spec.name && isServiceAddress(tag));
  return serves ? { tag, port: only[0] } : undefined;
}

/** The agents that a factory can run, by the addresses that firings use. */
export class AgentTable {
  #hosted: ReadonlyMap<string, HostedAgent> = new Map();
  readonly #discover: Discover | undefined;
  /** Versions of one discovered agent share a pool. */
  readonly #discovered = new Map<string, WorkerPool>();
  readonly #discoveredNames = new Set<string>();
  /** These count as hosted meanwhile, or a slow first load would fail their firings for lack of a factory. */
  readonly #discovering = new Set<AgentAddress>();
  readonly #threads: ThreadPool[] = [];

  constructor(agents: readonly Agent[], discover?: Discover) {
    this.#discover = discover;
    this.host(agents);
  }

  /** Hosts these agents in place of those so far, or throws and changes nothing. Firings under way keep their code. */
  host(agents: readonly Agent[]): void {
    const all = new Map<string, HostedAgent>();
    const pools: ThreadPool[] = [];
    const add = (address: string, hosted: HostedAgent): void => {
      if (all.has(address))
        throw new WeirError("invalid_agent", `Two agents answer to "${address}". Rename one, or leave it out.`);
      all.set(address, hosted);
    };
    for (const agent of agents) {
      const threads = agent.hosting.thread === undefined ? undefined : new ThreadPool(agent);
      if (threads) pools.push(threads);
      const pool = new WorkerPool(threads?.size ?? agent.hosting.concurrency ?? DEFAULT_CONCURRENCY);
      const hosted: HostedAgent = {
        agent,
        pool,
        process: threads ? (inputs, ctx) => threads.run(inputs, ctx) : agent.process,
      };
      const service = serviceTagOf(agent);
      if (service) add(service.tag, { ...hosted, servicePort: service.port });
      if (service?.tag !== agent.name) add(agent.name, hosted);
    }
    for (const threads of this.#threads) threads.retire();
    this.#threads.push(...pools);
    this.#hosted = all;
  }

  get addresses(): string[] {
    const discovered = new Set([...this.#discoveredNames, ...[...this.#discovering].map(({ name }) => name)]);
    return [...this.#hosted.keys(), ...discovered, ...(this.#discover ? ["*"] : [])];
  }

  get isEmpty(): boolean {
    return this.#hosted.size === 0 && !this.#discover;
  }

  get(address: string): HostedAgent | undefined {
    return this.#hosted.get(address);
  }

  mayDiscover(address: string): boolean {
    return this.#discover !== undefined && !isServiceAddress(address);
  }

  async discover(address: AgentAddress): Promise<HostedAgent | undefined> {
    this.#discovering.add(address);
    const agent = await this.#discover?.(address).finally(() => this.#discovering.delete(address));
    if (!agent) return undefined;
    const key = `${address.tenant}/${address.name}`;
    const pool = this.#discovered.get(key) ?? new WorkerPool(agent.hosting.concurrency ?? DEFAULT_CONCURRENCY);
    this.#discovered.set(key, pool);
    this.#discoveredNames.add(address.name);
    return { agent, pool, process: agent.process };
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map((threads) => threads.close()));
  }
}
