import { setTimeout as sleep } from "node:timers/promises";
import type { Collection } from "@weir/store";
import { serve } from "../serve.ts";
import type { ServiceDependencies } from "../service.ts";
import { revokeLeases } from "./shared-lookup.ts";

/** How often a replica that grants leases announces this in the store. */
const ANNOUNCE_EVERY_MS = 5_000;
/**
 * Writes wait for leases to expire only if the last announcement is newer than this. It is generous, to allow for clock
 * skew.
 */
const ANNOUNCEMENT_HOLDS_MS = 60_000;
/** Allows for clocks that run at different rates, and for timers that round down. */
const MARGIN_MS = 20;
/** The length of a lease that a write can revoke. */
const REVOCABLE_MS = 60_000;

/**
 * A registry's read leases. An answer with a lease may be cached until the lease ends. In return, a write is
 * acknowledged only after all earlier leases have ended, so any read after a write sees it. Where one process holds
 * all the leases, a write revokes them instead, and none is granted until it has ended.
 */
export class Leases {
  readonly #leaseMs: ServiceDependencies["leaseMs"];
  #writes = 0;
  /** By tenant: the wall-clock time of the latest announcement by any replica. */
  readonly #announcements: Collection<number>;
  readonly #announcedMs = new Map<string, number>();

  constructor({ store, leaseMs }: Pick<ServiceDependencies, "store" | "leaseMs">, registry: string) {
    this.#leaseMs = leaseMs;
    this.#announcements = store.collection(`${registry}.leases`);
  }

  /**
   * Grants a lease and returns its length, or undefined if there is none. Call it before reading the data that the
   * lease covers.
   */
  async grant(tenant: string): Promise<number | undefined> {
    if (this.#leaseMs === "revocable") return this.#writes === 0 ? REVOCABLE_MS : undefined;
    const nowMs = performance.now();
    if (nowMs - (this.#announcedMs.get(tenant) ?? Number.NEGATIVE_INFINITY) > ANNOUNCE_EVERY_MS) {
      await this.#announcements.put(tenant, Date.now());
      this.#announcedMs.set(tenant, nowMs);
    }
    return this.#leaseMs;
  }

  /** Resolves once every lease that was granted before this call has ended. */
  async awaitExpiry(tenant: string): Promise<void> {
    if (this.#leaseMs === "revocable") return;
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
        this.#writes++;
        revokeLeases();
        try {
          return await handle(request, ctx);
        } finally {
          this.#writes--;
          await this.awaitExpiry(ctx.session.tenant);
        }
      },
      options,
    );
}
