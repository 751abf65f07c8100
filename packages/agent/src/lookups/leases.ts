import { setTimeout as sleep } from "node:timers/promises";
import type { Collection } from "@weir/store";
import { serve } from "../serve.ts";
import type { ServiceDependencies } from "../service.ts";

/** A replica that grants leases says so in the store this often. */
const ANNOUNCE_EVERY_MS = 5_000;
/** A write waits while the last announcement is younger than this. The rest allows for clocks that differ. */
const ANNOUNCEMENT_HOLDS_MS = 60_000;
/** Allows for clocks that run at different rates, and for timers that round down. */
const MARGIN_MS = 20;

/**
 * A registry's read leases. An answer that carries one may be reused until it ends, and in return a write is
 * acknowledged only after every lease from before it has ended. So whoever asks after a write sees it.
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

  /** The length of a lease, if there are any. Call it before reading what the lease is for. */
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
  async outlast(tenant: string): Promise<void> {
    if (this.#leaseMs === 0) return;
    const announced = await this.#announcements.get(tenant);
    if (announced && Date.now() - announced.value < ANNOUNCEMENT_HOLDS_MS) await sleep(this.#leaseMs + MARGIN_MS);
  }

  /** As `serve`, for a request that changes what leases cover. One that fails may have made a part of its change. */
  readonly serveWrite: typeof serve = (type, handle, options) =>
    serve(
      type,
      async (request, ctx) => {
        try {
          return await handle(request, ctx);
        } finally {
          await this.outlast(ctx.session.tenant);
        }
      },
      options,
    );
}
