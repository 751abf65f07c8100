import type { Collection, Store } from "@weir/store";
import type { Environment } from "./environment.ts";

const HEARTBEAT_MS = 10_000;
/** A factory counts as live for this long after its last heartbeat, so that a restart fails no instruction. */
const LIVE_FOR_MS = 40_000;
const FORGET_AFTER_MS = 60 * 60_000;

interface Heartbeat {
  readonly at: number;
  readonly agents: readonly string[];
}

const heartbeatsIn = (store: Store): Collection<Heartbeat> => store.collection<Heartbeat>("runtime.factories");
const stillHosted = ({ at, agents }: Heartbeat, now: number): readonly string[] =>
  now - at < LIVE_FOR_MS ? agents : [];

/** The agents that live processes host, for a caller that has no `Presence` of its own. */
export async function liveAgentsIn(store: Store, now: number): Promise<ReadonlySet<string>> {
  return new Set((await heartbeatsIn(store).list()).flatMap(({ value }) => stillHosted(value, now)));
}

/** Writes a heartbeat with this process's agents to the store, and reads those of other processes. */
export class Presence {
  readonly #env: Environment;
  readonly #id: string;
  readonly #hosted: () => readonly string[];
  #last: Heartbeat | undefined;

  constructor(env: Environment, hosted: () => readonly string[]) {
    this.#env = env;
    this.#id = env.unique();
    this.#hosted = hosted;
  }

  get #heartbeats() {
    return heartbeatsIn(this.#env.store);
  }

  async heartbeat(): Promise<void> {
    const heartbeat = { at: this.#env.clock.now(), agents: this.#hosted() };
    const last = this.#last;
    if (last && heartbeat.at - last.at < HEARTBEAT_MS && last.agents.join() === heartbeat.agents.join()) return;
    await this.#heartbeats.put(this.#id, heartbeat);
    this.#last = heartbeat;
  }

  async liveAgents(): Promise<ReadonlySet<string>> {
    const now = this.#env.clock.now();
    const others = (await this.#heartbeats.list()).filter(({ id }) => id !== this.#id);
    // No heartbeat could be written while the store was unreachable, so each factory gets the usual time to send one.
    const { unreachableAt = Number.NEGATIVE_INFINITY } = this.#env.store.reachability?.() ?? {};
    if (now - unreachableAt < LIVE_FOR_MS)
      return new Set([...this.#hosted(), ...others.flatMap(({ value }) => value.agents)]);
    const gone = others.filter(({ value }) => now - value.at > FORGET_AFTER_MS).map(({ id }) => id);
    if (gone.length > 0) await this.#heartbeats.delete(gone);
    return new Set([...this.#hosted(), ...others.flatMap(({ value }) => stillHosted(value, now))]);
  }

  /**
   * Withdraws this process's heartbeat, at a final shutdown. A replica that restarts lets its heartbeat expire instead.
   */
  async withdraw(): Promise<void> {
    if (this.#last) await this.#heartbeats.delete([this.#id]);
  }
}
