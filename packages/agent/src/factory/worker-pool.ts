import { FairQueue } from "./fair-queue.ts";

/** Whose work a firing is. */
export interface Requester {
  readonly tenant: string;
  readonly user?: string;
}

/** Bounds how many firings of one agent run at once. Its queue is bounded by the firings that sessions may have open. */
export class WorkerPool {
  #free: number;
  readonly #offers = new FairQueue<() => boolean>();

  constructor(size: number) {
    this.#free = size;
  }

  tryTake(): boolean {
    if (this.#free === 0) return false;
    this.#free--;
    return true;
  }

  /**
   * `offer` is called when a worker is free, and returns false if it no longer wants one. Tenants take turns, as do
   * the users of each, and one user's offers come in the order of asking.
   */
  queue(requester: Requester | undefined, offer: () => boolean): void {
    this.#offers.push([requester?.tenant, requester?.user], offer);
  }

  release(): void {
    for (let offer = this.#offers.shift(); offer; offer = this.#offers.shift()) if (offer()) return;
    this.#free++;
  }
}
