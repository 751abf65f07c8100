import type { FollowOptions, Topic } from "@weir/streams";
import type { Process, World } from "./world.ts";

/** The wake-up topic. Each follower gets a wake-up in its own time, which may be ahead of the log, or never. */
export class FakeWakeUps {
  readonly #world: World;
  readonly #followers = new Map<FollowOptions, Process>();
  #offset = 0;

  constructor(world: World) {
    this.#world = world;
  }

  topicFor(process: Process): Topic {
    const world = this.#world;
    return {
      append: async (entry) => {
        if (process.dead) return;
        const stored = [{ ...entry, offset: this.#offset++ }];
        for (const [follower, reader] of this.#followers) {
          if (follower.partition !== entry.partition || world.random.chance(world.rates.lostWakeUp)) continue;
          reader.after(world.latencyMs(), () => this.#followers.has(follower) && follower.onEntries(stored));
        }
      },
      end: () => process.ask(() => this.#offset),
      follow: (follower) => {
        const stop = (): void => void this.#followers.delete(follower);
        this.#followers.set(follower, process);
        process.onDeath.push(stop);
        return stop;
      },
    };
  }
}
