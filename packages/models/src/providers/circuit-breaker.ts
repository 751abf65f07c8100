export const FAILURES_TO_OPEN = 5;
export const OPEN_MS = 30_000;

/** Stops calls to a server that keeps failing. After a pause it lets one through, and closes if that succeeds. */
export class CircuitBreaker {
  #failures = 0;
  #openUntil = 0;

  /** The milliseconds until a call may start. Zero means that this call may go ahead. */
  admit(now: number): number {
    if (this.#failures < FAILURES_TO_OPEN) return 0;
    if (now < this.#openUntil) return this.#openUntil - now;
    this.#openUntil = now + OPEN_MS;
    return 0;
  }

  record(outcome: "up" | "down", now: number): void {
    this.#failures = outcome === "up" ? 0 : this.#failures + 1;
    if (this.#failures >= FAILURES_TO_OPEN) this.#openUntil = now + OPEN_MS;
  }
}
