export interface OpenCall {
  readonly signal: AbortSignal;
  end(): void;
}

/**
 * Gives each call a signal of its own, and aborts them all at the end. `fetch` leaves a listener on its signal until
 * that request is collected, so one signal for a client's whole life would gather thousands.
 */
export class OpenCalls {
  readonly #open = new Set<AbortController>();
  isClosed = false;

  begin(given?: AbortSignal): OpenCall {
    const controller = new AbortController();
    const abort = (): void => controller.abort(given?.reason);
    if (this.isClosed || given?.aborted) abort();
    given?.addEventListener("abort", abort);
    this.#open.add(controller);
    return {
      signal: controller.signal,
      end: () => {
        given?.removeEventListener("abort", abort);
        this.#open.delete(controller);
      },
    };
  }

  close(): void {
    this.isClosed = true;
    for (const controller of this.#open) controller.abort();
  }
}
