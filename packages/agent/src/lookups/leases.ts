import { setTimeout as sleep } from "node:timers/promises";
import type { Collection } from "@weir/store";
import { serve } from "../serve.ts";
import type { ServiceDependencies } from "../service.ts";

/** How often a replica that grants leases announces this in the store. */
const ANNOUNCE_EVERY_MS = 5_000;
/**
 * Writes wait for leases to expire only if the last announcement is newer than this. It is generous, to allow for clock
 * skew.
 */
const ANNOUNCEMENT_HOLDS_MS = 60_000;
/** Allows for clocks that run at different rates, and for timers that round down. */
const MARGIN_MS = 20;

/**
 * A registry's read leases. An answer with a lease may be cached until the lease ends. In return, a write is
 * acknowledged only after all earlier leases have ended, so any read after a write sees it.
 */
export class Leases {
  readonly #leaseMs: number;
  /** By tenant: the wall-clock time of the latest announcement by any replica. */
  readonly #announcements: Collection<number>;
  readonly #announcedMs = new Map<string, number>();

  constructor({ store, leaseMs }: Pick<ServiceDependencies, "store" | "leaseMs">, registry: string) {
    this.#leaseMs = leaseMs;
    this.#announcements = store.collection(`${registry}.leases`);
  }

  /**
   * Grants a lease and returns its length, or undefined if leases are off. Call it before reading the data that the
   * lease covers.
   */
  async grant(tenant: string): Promise<number | undefined> {
    if (this.#leaseMs === 0) return undefined;
    const nowMs = performance.now();
    if (nowMs - (this.#announcedMs.get(tenant) ?? Number.NEGATIVE_INFINITY) > ANNOUNCE_EVERY_MS) {
      await this.#announcements.put(tenant, Date.now());
      this.#announcedMs.set(tenant, nowMs);
    }
    return this.#leaseMs;
  }

  /** Resolves once every lease that was granted before this call has ended. */
  async awaitExpiry(tenant: string): Promise<void> {
    if (this.#leaseMs === 0) return;
    const announced = await this.#announcements.get(tenant);
    if (announced && Date.now() - announced.value < ANNOUNCEMENT_HOLDS_MS) await sleep(this.#leaseMs + MARGIN_MS);
  }

  /**
   * Like `serve`, for a request that changes leased data. It waits for the leases even on failure, since a part of the
   * change may have been made.
   */
  readonly serveWrite: typeof serve = (type, handle, options) =>
    serve(
      type,
      async (request, ctx) => {
        try {
          return await handle(request, ctx);
        } finally {
          await this.awaitExpiry(ctx.session.tenant);
        }
      },
      options,
    );
}
