import { FairQueue } from "./fair-queue.ts";

/** The tenant and the user for whom a firing runs. */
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
   * Queues a request for a worker. `offer` is called when one is free, and returns false if it is no longer wanted.
   * Tenants take turns, as do each tenant's users, and one user's requests are served in order.
   */
  queue(requester: Requester | undefined, offer: () => boolean): void {
    this.#offers.push([requester?.tenant, requester?.user], offer);
  }

  release(): void {
    for (let offer = this.#offers.shift(); offer; offer = this.#offers.shift()) if (offer()) return;
    this.#free++;
  }
}
