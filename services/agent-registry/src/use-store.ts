import { inParallel } from "@weir/core";
import type { AgentObservation } from "@weir/messages";
import { type Store, updateDocument } from "@weir/store";
import { Mirror } from "./mirror.ts";

/** Beyond this, an agent's oldest requests are forgotten. */
export const MAX_USES_PER_AGENT = 1000;
const MAX_USE_CHARACTERS = 1000;
/** A use that was judged worse than this is no example, and withdraws the same request if it was one. */
const MIN_QUALITY = 0.5;
const CONCURRENT_WRITES = 64;

interface Uses {
  readonly name: string;
  /** Oldest first. */
  readonly requests: readonly string[];
}

/** An agent's past requests after these observations, or undefined where they change nothing. */
export function withObserved(
  known: readonly string[],
  observations: readonly AgentObservation[],
): string[] | undefined {
  const requests = new Set(known);
  for (const { request = "", quality = 1 } of observations) {
    const text = request.trim().slice(0, MAX_USE_CHARACTERS);
    if (quality < MIN_QUALITY) requests.delete(text);
    else if (text !== "") requests.add(text);
  }
  const kept = [...requests].slice(-MAX_USES_PER_AGENT);
  return kept.length === known.length && kept.every((text, i) => text === known[i]) ? undefined : kept;
}

/** The requests that each of a tenant's agents has served. Any replica may write them. */
export class UseStore {
  readonly #uses: Mirror<Uses>;
  readonly #queued: (readonly AgentObservation[])[] = [];
  #written = Promise.resolve();

  constructor(store: Store, tenant: string) {
    this.#uses = new Mirror(store, "agent-registry.uses", tenant);
  }

  /** Gives a revision that changes when any uses do. */
  async refresh(): Promise<number> {
    await this.#uses.refresh();
    return this.#uses.revision;
  }

  /** As of the last `refresh`. */
  of(name: string): readonly string[] | undefined {
    return this.#uses.values.get(name)?.requests;
  }

  /** One write is in flight at a time, and what is observed meanwhile shares the next. Rival writes would each retry. */
  observe(observations: readonly AgentObservation[]): Promise<void> {
    const write = (): Promise<void> => this.#write(this.#queued.splice(0).flat());
    if (this.#queued.push(observations) === 1) this.#written = this.#written.then(write, write);
    return this.#written;
  }

  async #write(observations: readonly AgentObservation[]): Promise<void> {
    const byAgent = new Map<string, AgentObservation[]>();
    for (const observation of observations) {
      if (observation.request === undefined) continue;
      const own = byAgent.get(observation.agent) ?? [];
      own.push(observation);
      byAgent.set(observation.agent, own);
    }
    const written = await inParallel([...byAgent], CONCURRENT_WRITES, ([name, own]) =>
      updateDocument(this.#uses.collection, this.#uses.idOf(name), (known) => {
        const requests = withObserved(known?.requests ?? [], own);
        return requests && { name, requests };
      }),
    );
    const changed = written.flatMap((uses) => uses?.value.name ?? []);
    if (changed.length > 0) await this.#uses.announce(changed);
  }

  /** Takes these requests from every agent that has served one. */
  async withdraw(requests: readonly string[]): Promise<void> {
    await this.refresh();
    const withdrawalsOf = (agent: string): AgentObservation[] =>
      requests.map((request) => ({ agent, request, quality: 0 }));
    const holders = [...this.#uses.values.values()].filter((uses) =>
      withObserved(uses.requests, withdrawalsOf(uses.name)),
    );
    await this.observe(holders.flatMap(({ name }) => withdrawalsOf(name)));
  }

  async forget(name: string): Promise<void> {
    await this.#uses.collection.delete([this.#uses.idOf(name)]);
    await this.#uses.announce([name]);
  }
}
