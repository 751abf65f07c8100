import { setImmediate as afterAllPromises } from "node:timers/promises";
import type { Clock } from "@weir/agent";
import { Random } from "./random.ts";

const START = Date.UTC(2030, 0, 15, 12);
const MAX_EVENTS = 400_000;

interface Event {
  readonly at: number;
  readonly process: Process | undefined;
  run: (() => void) | undefined;
}

/** How often each fault strikes. All are 0 once the world has healed. */
export const CALM = { crash: 0, refusal: 0, lostAck: 0, copy: 0, lostWakeUp: 0, storeFault: 0, slowness: 0 };

/** Time and chance. Nothing happens but through `schedule`, so a seed decides everything. */
export class World {
  readonly random: Random;
  now = START;
  rates = CALM;
  /** Latest first. */
  readonly #events: Event[] = [];
  #eventsRun = 0;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** An event of a process waits while that is paused, and never comes once it is dead. */
  schedule(ms: number, run: () => void, process?: Process): () => void {
    const event: Event = { at: this.now + Math.max(0, ms), process, run };
    this.#events.splice(this.#events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    return () => {
      event.run = undefined;
    };
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.schedule(ms, resolve));
  }

  /** How long one trip over the network takes. */
  latencyMs(): number {
    return this.random.chance(this.rates.slowness) ? this.random.between(50, 2_500) : this.random.between(1, 6);
  }

  /** Runs this much time. False if the events never let it pass. */
  async advance(ms: number): Promise<boolean> {
    const until = this.now + ms;
    await afterAllPromises();
    while ((this.#events.at(-1)?.at ?? Number.POSITIVE_INFINITY) <= until) {
      if (++this.#eventsRun > MAX_EVENTS) return false;
      const event = this.#events.pop() as Event;
      const { at, process, run } = event;
      this.now = at;
      if (!run || process?.dead) continue;
      if (process && process.pausedUntil > at) {
        this.schedule(process.pausedUntil - at, () => event.run?.(), process);
        continue;
      }
      run();
      await afterAllPromises();
    }
    this.now = until;
    return true;
  }
}

/** One life of an operating-system process. */
export class Process implements Clock {
  readonly world: World;
  readonly name: string;
  dead = false;
  pausedUntil = 0;
  readonly onDeath: (() => void)[] = [];
  /** Its clock is wrong by this much. */
  readonly #skewMs: number;

  constructor(world: World, name: string) {
    this.world = world;
    this.name = name;
    this.#skewMs = world.random.between(-300, 300);
  }

  now(): number {
    return this.world.now + this.#skewMs;
  }

  after(ms: number, callback: () => void): () => void {
    return this.world.schedule(ms, callback, this);
  }

  sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  /** Has a server do something after one trip, and gives its answer after another. A dead process asks nothing. */
  ask<T>(serve: () => T): Promise<T> {
    const { world } = this;
    return new Promise((resolve, reject) => {
      if (this.dead) return;
      world.schedule(world.latencyMs(), () => {
        try {
          const answer = serve();
          this.after(world.latencyMs(), () => resolve(answer));
        } catch (error) {
          this.after(world.latencyMs(), () => reject(error));
        }
      });
    });
  }

  kill(): void {
    if (this.dead) return;
    this.dead = true;
    for (const callback of this.onDeath.splice(0)) callback();
  }
}
