import { didYouMean, invariant, Slots, WeirError } from "@weir/core";
import type { AgentChange, AgentRegistration, RegisteredAgent } from "@weir/messages";
import type { Collection, Store } from "@weir/store";
import { LRUCache } from "lru-cache";
import {
  type AgentRecord,
  agentOf,
  changeOf,
  checkDefinitions,
  dependenciesOf,
  type Revised,
  revise,
  type StoredRecord,
  withBaseState,
} from "./agent-record.ts";
import { documentId, Mirror } from "./mirror.ts";

const MAX_REMEMBERED_VERSIONS = 1000;

/** The current version of every agent, at one revision. */
export interface Listing {
  readonly revision: number;
  /** In the order of their names. */
  readonly agents: ReadonlyMap<string, RegisteredAgent>;
  /** Enabled agents only. */
  readonly capabilities: ReadonlyMap<string, RegisteredAgent[]>;
}

/**
 * One tenant's agents and their versions. Writes come from the tenant's system session, so from one process at a time.
 * A write may be repeated after a crash, so each notifies the other replicas even if it changes nothing.
 */
export class AgentStore {
  readonly #tenant: string;
  readonly #records: Mirror<StoredRecord>;
  readonly #versions: Collection<AgentRegistration>;
  readonly #remembered = new LRUCache<string, AgentRegistration>({
    maxSize: MAX_REMEMBERED_VERSIONS,
    sizeCalculation: () => 1,
  });
  #listing: Listing | undefined;
  readonly #writes = new Slots(1);

  constructor(store: Store, tenant: string) {
    this.#tenant = tenant;
    this.#records = new Mirror(store, "agent-registry.agents", tenant);
    this.#versions = store.collection("agent-registry.versions");
  }

  /** Costs one small read while nothing has changed. The other readers answer as of the last call of this. */
  async listing(): Promise<Listing> {
    await this.#records.refresh();
    if (this.#listing?.revision !== this.#records.revision) this.#listing = listingOf(this.#records);
    return this.#listing;
  }

  record(name: string): AgentRecord {
    const record = this.#records.values.get(name);
    if (record?.definition) return record;
    const hint = didYouMean(name, listingOf(this.#records).agents.keys());
    throw new WeirError("not_found", `No agent is named "${name}".${hint || " Register one with weir agents add."}`);
  }

  async findVersion(name: string, version: number): Promise<RegisteredAgent | undefined> {
    const record = this.#records.values.get(name);
    if (record?.definition === undefined || version < record.first || version > record.latest) return undefined;
    return withBaseState(agentOf(record, version, await this.#definition(record, version)), this.#records.values);
  }

  async version(name: string, version: number | undefined): Promise<RegisteredAgent> {
    const record = this.record(name);
    const found = await this.findVersion(name, version ?? record.version);
    if (found) return found;
    const known = record.first === record.latest ? `only ${record.first}` : `${record.first} to ${record.latest}`;
    throw new WeirError("not_found", `"${name}" has no version ${version}. It has ${known}.`);
  }

  usedBy(name: string): string[] {
    const users = [...this.#records.values.values()].filter(
      (other) => other.name !== name && other.definition && dependenciesOf(other.definition).includes(name),
    );
    return users.map((user) => user.name).sort();
  }

  async register(
    definitions: readonly AgentRegistration[],
    hold: boolean,
    keepDeployment = false,
  ): Promise<AgentChange[]> {
    checkDefinitions(definitions);
    const revised = (definition: AgentRegistration): Revised => {
      const known = this.#records.values.get(definition.name);
      const deployment = keepDeployment && known?.definition?.deployment;
      return revise(known, deployment ? { deployment, ...definition } : definition, hold);
    };
    return this.#write(() => this.#save(definitions.map(revised)));
  }

  accept(name: string): Promise<AgentChange> {
    return this.#change(name, (record) => revise(record, record.pending ?? record.definition, false).record);
  }

  setDisabled(name: string, disabled: boolean): Promise<AgentChange> {
    return this.#change(name, (record) => (record.disabled === disabled ? record : { ...record, disabled }));
  }

  /** `version` must exist. */
  makeCurrent(name: string, version: number): Promise<AgentChange> {
    return this.#change(name, async (record) =>
      record.version === version ? record : { ...record, version, definition: await this.#definition(record, version) },
    );
  }

  remove(name: string): Promise<void> {
    return this.#write(async () => {
      const latest = this.#records.values.get(name)?.latest ?? 0;
      await this.#records.collection.put(this.#records.idOf(name), { name, latest });
      await this.#records.announce([name]);
      await this.#versions.deletePrefix(documentId(this.#tenant, name, ""));
    });
  }

  #change(name: string, change: (record: AgentRecord) => AgentRecord | Promise<AgentRecord>): Promise<AgentChange> {
    return this.#write(async () => {
      const before = this.record(name);
      const record = await change(before);
      const [saved] = await this.#save([{ record, status: record === before ? "unchanged" : "updated" }]);
      return saved as AgentChange;
    });
  }

  #write<T>(work: () => Promise<T>): Promise<T> {
    return this.#writes.run(() => this.#records.refresh().then(work));
  }

  /** Versions first: a record never names a version that is not stored. */
  async #save(revised: readonly Revised[]): Promise<AgentChange[]> {
    if (revised.length === 0) return [];
    const known = this.#records.values;
    const changed = revised.map(({ record }) => record).filter((record) => record !== known.get(record.name));
    const changes = revised.map((each) => changeOf(each, known.get(each.record.name)?.definition));
    const newer = changed.filter(({ name, latest }) => latest !== known.get(name)?.latest);
    await this.#versions.putMany(
      newer.map((it) => ({ id: this.#versionId(it.name, it.latest), value: it.definition })),
    );
    await this.#records.collection.putMany(changed.map((value) => ({ id: this.#records.idOf(value.name), value })));
    await this.#records.announce(revised.map(({ record }) => record.name));
    return changes;
  }

  async #definition(record: AgentRecord, version: number): Promise<AgentRegistration> {
    if (version === record.version) return record.definition;
    const id = this.#versionId(record.name, version);
    const definition = this.#remembered.get(id) ?? (await this.#versions.get(id))?.value;
    invariant(definition, `version ${version} of "${record.name}" is stored`);
    this.#remembered.set(id, definition);
    return definition;
  }

  #versionId(name: string, version: number): string {
    return documentId(this.#tenant, name, String(version));
  }
}

function listingOf({ revision, values }: Mirror<StoredRecord>): Listing {
  const agents = new Map<string, RegisteredAgent>();
  const capabilities = new Map<string, RegisteredAgent[]>();
  for (const name of [...values.keys()].sort()) {
    const record = values.get(name);
    if (record?.definition === undefined) continue;
    const agent = withBaseState(agentOf(record), values);
    agents.set(name, agent);
    if (agent.capability === undefined || agent.disabled) continue;
    const peers = capabilities.get(agent.capability) ?? [];
    peers.push(agent);
    capabilities.set(agent.capability, peers);
  }
  return { revision, agents, capabilities };
}
