import { LRUCache } from "lru-cache";
import type { Clock } from "../runtime/environment.ts";
import type { AgentAddress } from "../service.ts";

/** How often the registry is asked again about an agent that was another factory's. */
export const ASK_AGAIN_MS = 2_000;
const MAX_ADDRESSES = 10_000;

type CacheEntry =
  | { readonly kind: "ours" }
  | { readonly kind: "asking"; readonly answer: Promise<unknown> }
  | { readonly kind: "foreign"; readonly until: number };

/**
 * Asks the registry whether this factory should host an agent. It sees the firings of every factory, and asking about
 * each would overload the registry. So a recent "no" is cached and answered as `later`, by when most firings have ended.
 */
export class Discovery<Found> {
  readonly #clock: Clock;
  readonly #ask: (address: AgentAddress) => Promise<Found | undefined>;
  readonly #known = new LRUCache<string, CacheEntry>({ maxSize: MAX_ADDRESSES, sizeCalculation: () => 1 });

  constructor(clock: Clock, ask: (address: AgentAddress) => Promise<Found | undefined>) {
    this.#clock = clock;
    this.#ask = ask;
  }

  /**
   * Looks up an agent. A `foreign` result (another factory's agent) is never from the cache, so the caller may rely on
   * it.
   */
  async find(address: AgentAddress): Promise<Found | "foreign" | "later"> {
    const key = JSON.stringify([address.tenant, address.name, address.version]);
    const known = this.#known.get(key);
    if (known?.kind === "asking") return known.answer.then(() => this.find(address));
    if (known?.kind === "foreign" && this.#clock.now() < known.until) return "later";
    const answer = this.#learn(key, address, known);
    if (known?.kind !== "ours") this.#known.set(key, { kind: "asking", answer });
    return answer;
  }

  async #learn(
    key: string,
    address: AgentAddress,
    before: CacheEntry | undefined,
  ): Promise<Found | "foreign" | "later"> {
    const foreign = (): CacheEntry => ({ kind: "foreign", until: this.#clock.now() + ASK_AGAIN_MS });
    try {
      const found = await this.#ask(address);
      this.#known.set(key, found ? { kind: "ours" } : foreign());
      return found ?? "foreign";
    } catch (error) {
      this.#known.delete(key);
      if (before?.kind !== "foreign") throw error;
      // A registry that is down must not fail work that another factory is doing.
      this.#known.set(key, foreign());
      return "later";
    }
  }
}
