/** Bounds how many firings of one agent run at once. Its queue is bounded by the firings that sessions may have open. */
export class WorkerPool {
  #free: number;
  #queue: (() => boolean)[] = [];
  #head = 0;

  constructor(size: number) {
    this.#free = size;
  }

  tryTake(): boolean {
    if (this.#free === 0) return false;
    this.#free--;
    return true;
  }

  /** `offer` is called when a worker is free, in order of asking. It returns false if it no longer wants one. */
  queue(offer: () => boolean): void {
    this.#queue.push(offer);
  }

  release(): void {
    while (this.#head < this.#queue.length) {
      const offer = this.#queue[this.#head++] as () => boolean;
      if (this.#head * 2 >= this.#queue.length) [this.#queue, this.#head] = [this.#queue.slice(this.#head), 0];
      if (offer()) return;
    }
    this.#free++;
  }
}
