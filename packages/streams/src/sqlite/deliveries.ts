import type { Entry } from "../log.ts";

/** The most entries delivered to one partition in a row before the next partition gets its turn. */
export const MAX_ENTRIES_PER_TURN = 1024;

/** Used to queue microtasks, since `then` on a resolved promise is much cheaper than `queueMicrotask`. */
const SETTLED = Promise.resolve();

/**
 * Delivers new entries one partition at a time, staying with a partition while its entries cause more. A run then ends
 * before a garbage collection has to copy its objects, which it would if all runs in flight advanced together.
 * Every delivery happens before the event loop's next iteration.
 */
export class Deliveries {
  readonly #deliver: (partition: number, entries: readonly Entry[]) => void;
  /** By partition, in the order of their turns. */
  readonly #waiting = new Map<number, Entry[]>();
  #turn: { readonly partition: number; given: number; givenAtLastLook: number } | undefined;

  constructor(deliver: (partition: number, entries: readonly Entry[]) => void) {
    this.#deliver = deliver;
  }

  add(entry: Entry): void {
    const { partition } = entry;
    const earlier = this.#waiting.get(partition);
    if (earlier) {
      earlier.push(entry);
      return;
    }
    this.#waiting.set(partition, [entry]);
    if (!this.#turn) this.#begin();
    else if (this.#turn.partition === partition) void SETTLED.then(this.#give);
  }

  /** The offset of the partition's first entry that still waits. */
  next(partition: number): number | undefined {
    return this.#waiting.get(partition)?.[0]?.offset;
  }

  clear(): void {
    this.#waiting.clear();
  }

  #begin(): void {
    const [partition] = this.#waiting.keys();
    this.#turn = partition === undefined ? undefined : { partition, given: 0, givenAtLastLook: 0 };
    if (!this.#turn) return;
    void SETTLED.then(this.#lookLater);
    void SETTLED.then(this.#give);
  }

  readonly #give = (): void => {
    const turn = this.#turn;
    const entries = turn && this.#waiting.get(turn.partition);
    if (!entries || turn.given >= MAX_ENTRIES_PER_TURN) return;
    this.#waiting.delete(turn.partition);
    turn.given += entries.length;
    this.#deliver(turn.partition, entries);
  };

  /** A `nextTick` callback that is queued from a microtask runs once the microtask queue is empty. */
  readonly #lookLater = (): void => process.nextTick(this.#look);

  /**
   * Ends the current partition's turn once a whole tick has passed with no delivery. A handler may itself wait a tick
   * before it appends.
   */
  readonly #look = (): void => {
    const turn = this.#turn;
    if (turn && turn.given > turn.givenAtLastLook) {
      turn.givenAtLastLook = turn.given;
      void SETTLED.then(this.#lookLater);
    } else this.#begin();
  };
}
