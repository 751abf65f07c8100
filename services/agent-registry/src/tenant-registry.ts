import type { ServiceDependencies } from "@weir/agent";
import { nearestName, WeirError } from "@weir/core";
import type {
  AgentChange,
  AgentDetails,
  AgentFilter,
  AgentHit,
  AgentObservation,
  agentResolve,
  ListedAgent,
  RegisteredAgent,
  ReplyOf,
} from "@weir/messages";
import type { EmbedProgress } from "@weir/search";
import type { z } from "zod";
import { agentFilter } from "./agent-filter.ts";
import type { AgentFinder, AgentQuery } from "./agent-finder.ts";
import { AgentStore } from "./agent-store.ts";
import { type Derivation, deriveAgent } from "./derive-agent.ts";
import { UseStore } from "./use-store.ts";

export type RegistryDependencies = Pick<ServiceDependencies, "store" | "vectors" | "embedder" | "liveAgents">;

type Wanted = z.output<(typeof agentResolve)["request"]>;
type Resolved = ReplyOf<typeof agentResolve>;

/** All that the registry does for one tenant, apart from messages. */
export class TenantRegistry {
  readonly agents: AgentStore;
  readonly #uses: UseStore;
  readonly #dependencies: RegistryDependencies;
  readonly #tenant: string;
  #finder: Promise<AgentFinder> | undefined;

  constructor(dependencies: RegistryDependencies, tenant: string) {
    this.#dependencies = dependencies;
    this.#tenant = tenant;
    this.agents = new AgentStore(dependencies.store, tenant);
    this.#uses = new UseStore(dependencies.store, tenant);
  }

  async resolve(wanted: Wanted): Promise<Resolved> {
    const listing = await this.agents.listing();
    const { revision } = listing;
    if (revision === wanted.revision) return { revision, agents: [], capabilities: {}, unknown: [] };
    const agents: RegisteredAgent[] = [];
    const capabilities: [string, RegisteredAgent[]][] = [];
    const unknown: Resolved["unknown"] = [];
    for (const { name, version } of wanted.agents) {
      const current = listing.agents.get(name);
      const isCurrent = version === undefined || version === current?.version;
      const agent = isCurrent ? current : await this.agents.findVersion(name, version);
      if (agent) agents.push(agent);
      else if (current) unknown.push({ kind: "version", name, version });
      else unknown.push({ kind: "agent", name, nearest: nearestName(name, listing.agents.keys()) });
    }
    for (const name of wanted.capabilities) {
      const able = listing.capabilities.get(name);
      if (able) capabilities.push([name, able]);
      else unknown.push({ kind: "capability", name, nearest: nearestName(name, listing.capabilities.keys()) });
    }
    return { revision, agents, capabilities: Object.fromEntries(capabilities), unknown };
  }

  async search(query: AgentQuery, progress: EmbedProgress = {}): Promise<AgentHit[]> {
    this.#finder ??= this.#openFinder();
    return (await this.#finder).search(query, progress);
  }

  async list(filter: AgentFilter): Promise<ListedAgent[]> {
    const [{ agents }, live] = await Promise.all([this.agents.listing(), this.#dependencies.liveAgents()]);
    return [...agents.values()].filter(agentFilter(filter)).map((agent) => withLiveness(agent, live));
  }

  async show(name: string, version: number | undefined): Promise<AgentDetails> {
    const [live] = await Promise.all([this.#dependencies.liveAgents(), this.agents.listing(), this.#uses.refresh()]);
    const { first, latest, pending } = this.agents.record(name);
    return {
      ...withLiveness(await this.agents.version(name, version), live),
      versions: Array.from({ length: latest - first + 1 }, (_, i) => first + i),
      pending,
      usedBy: this.agents.usedBy(name),
      uses: this.#uses.of(name)?.length ?? 0,
    };
  }

  async derive(derivation: Derivation): Promise<AgentChange> {
    await this.agents.listing();
    const base = await this.agents.version(derivation.base, derivation.version);
    const [change] = await this.agents.register([deriveAgent(base, derivation)], false);
    return change as AgentChange;
  }

  /** The version that a rollback would make current. */
  async rollbackTarget(name: string, version: number | undefined): Promise<number> {
    await this.agents.listing();
    const record = this.agents.record(name);
    if (version === undefined && record.version === record.first) {
      throw new WeirError("not_found", `"${name}" has no version before ${record.version}.`);
    }
    return (await this.agents.version(name, version ?? record.version - 1)).version;
  }

  /** The plans and agents that removing this one would break. Throws if there are any, unless `force` is set. */
  async checkRemoval(name: string, force: boolean): Promise<string[]> {
    await this.agents.listing();
    const usedBy = this.agents.usedBy(this.agents.record(name).name);
    if (force || usedBy.length === 0) return usedBy;
    const message = `"${name}" is used by ${usedBy.join(", ")}. Remove or change those first, or pass --force.`;
    throw new WeirError("in_use", message, { details: { usedBy } });
  }

  async remove(name: string): Promise<void> {
    await this.agents.remove(name);
    await this.#uses.forget(name);
  }

  /** With `strict`, an unknown agent refuses the whole batch. Otherwise it is passed over. */
  async observe(observations: readonly AgentObservation[], { strict }: { strict: boolean }): Promise<void> {
    const { agents } = await this.agents.listing();
    if (strict) for (const { agent } of observations) this.agents.record(agent);
    await this.#uses.observe(observations.filter(({ agent }) => agents.has(agent)));
  }

  withdrawUses(requests: readonly string[]): Promise<void> {
    return this.#uses.withdraw(requests);
  }

  async #openFinder(): Promise<AgentFinder> {
    const [{ AgentFinder }, { createTextVectors }] = await Promise.all([
      import("./agent-finder.ts"),
      import("@weir/search"),
    ]);
    const vectors = createTextVectors({ ...this.#dependencies, name: "agent-registry.texts", tenant: this.#tenant });
    return new AgentFinder(this.agents, this.#uses, vectors);
  }
}

function withLiveness(agent: RegisteredAgent, live: ReadonlySet<string>): ListedAgent {
  return { ...agent, live: live.has(agent.name) || (agent.adapter !== undefined && live.has("*")) };
}
