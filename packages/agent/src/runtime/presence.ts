import type { Collection, Store } from "@weir/store";
import type { Environment } from "./environment.ts";

const BEAT_MS = 10_000;
/** A factory counts as live for this long after its last beat, so that a restart fails no instruction. */
const LIVE_FOR_MS = 40_000;
const FORGET_AFTER_MS = 60 * 60_000;

interface Beat {
  readonly at: number;
  readonly agents: readonly string[];
}

const beatsIn = (store: Store): Collection<Beat> => store.collection<Beat>("runtime.factories");
const stillHosted = ({ at, agents }: Beat, now: number): readonly string[] => (now - at < LIVE_FOR_MS ? agents : []);

/** The agents that live processes host, for one that is not among them. */
export async function liveAgentsIn(store: Store, now: number): Promise<ReadonlySet<string>> {
  return new Set((await beatsIn(store).list()).flatMap(({ value }) => stillHosted(value, now)));
}

/** Says in the store which agents this process hosts, and finds out which the others do. */
export class Presence {
  readonly #env: Environment;
  readonly #id: string;
  readonly #hosted: () => readonly string[];
  #last: Beat | undefined;

  constructor(env: Environment, hosted: () => readonly string[]) {
    this.#env = env;
    this.#id = env.unique();
    this.#hosted = hosted;
  }

  get #beats() {
    return beatsIn(this.#env.store);
  }

  async beat(): Promise<void> {
    const beat = { at: this.#env.clock.now(), agents: this.#hosted() };
    const last = this.#last;
    if (last && beat.at - last.at < BEAT_MS && last.agents.length === beat.agents.length) return;
    await this.#beats.put(this.#id, beat);
    this.#last = beat;
  }

  async liveAgents(): Promise<ReadonlySet<string>> {
    const now = this.#env.clock.now();
    const others = (await this.#beats.list()).filter(({ id }) => id !== this.#id);
    // No one could beat while the store was out of reach, so each factory gets the usual time to do so again.
    const { unreachableAt = Number.NEGATIVE_INFINITY } = this.#env.store.reachability?.() ?? {};
    if (now - unreachableAt < LIVE_FOR_MS)
      return new Set([...this.#hosted(), ...others.flatMap(({ value }) => value.agents)]);
    const gone = others.filter(({ value }) => now - value.at > FORGET_AFTER_MS).map(({ id }) => id);
    if (gone.length > 0) await this.#beats.delete(gone);
    return new Set([...this.#hosted(), ...others.flatMap(({ value }) => stillHosted(value, now))]);
  }

  /** Says that no successor is on its way. A replica that restarts leaves its beat to expire instead. */
  async withdraw(): Promise<void> {
    if (this.#last) await this.#beats.delete([this.#id]);
  }
}
