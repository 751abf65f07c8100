import type { LiveSession } from "@weir/agent";
import { RUN_FINISHED, type SessionSettings, type SessionState, WeirError } from "@weir/core";

const RETRY_AFTER_SECONDS = 2;
/** Finding the idle work takes a pass over all open work, so it is done at most this often. */
const RECOUNT_MS = 250;

/** A turn, a run or a request that was let in and has not ended. */
export interface Admitted {
  readonly tenant: string;
  readonly user: string | undefined;
  /** Whether it only waits for a person or a timer. Idle work does not count against the limit. */
  isIdle?(): boolean;
}

export const waitsInRun = ({ waits, firings }: SessionState, run: string): boolean =>
  [...waits.values()].some((wait) => firings.get(wait.firing)?.run === run);

/**
 * Limits the open work of a gateway, fairly. A tenant is admitted while it holds fewer slots than are free, and a user
 * while they hold fewer than their tenant could still take. So no one tenant or user can fill the backlog.
 */
export class Admission {
  readonly #limit: number;
  readonly #now: () => number;
  readonly #open = new Set<Admitted>();
  /** Those that count against the limit. */
  readonly #counted = new Set<Admitted>();
  /** By tenant, and by `TENANT/USER`. */
  readonly #counts = new Map<string, number>();
  #recountedAt = Number.NEGATIVE_INFINITY;

  constructor(limit: number, now: () => number) {
    this.#limit = limit;
    this.#now = now;
  }

  /** Does the work, or throws `overloaded` before any of it. */
  async admit<T>(entry: Admitted, work: () => Promise<T>): Promise<T> {
    const leave = this.#enter(entry);
    return work().finally(leave);
  }

  /** As `admit`, for a turn, whose caller does not wait here. It counts until it ends or asks a person. */
  async admitTurn<T>(session: LiveSession, run: string, start: () => Promise<T>): Promise<T> {
    const { tenant, user } = session.state.settings as SessionSettings;
    const leave = this.#enter({ tenant, user, isIdle: () => waitsInRun(session.state, run) });
    const end = (): void => {
      unwatch();
      leave();
    };
    const unwatch = session.watch((message) => {
      if (!message || (message.run === run && (message.tags[0] === RUN_FINISHED || message.tags[0] === "form"))) end();
    });
    return start().catch((error: unknown) => {
      end();
      throw error;
    });
  }

  #enter(entry: Admitted): () => void {
    if (!this.#hasRoom(entry)) this.#recount();
    if (!this.#hasRoom(entry)) {
      const message = `Weir has too much work in hand to take more now. Try again in ${RETRY_AFTER_SECONDS} s.`;
      throw new WeirError("overloaded", message, {
        retryable: true,
        details: { retryAfterSeconds: RETRY_AFTER_SECONDS },
      });
    }
    this.#open.add(entry);
    this.#count(entry, true);
    return () => {
      this.#open.delete(entry);
      this.#count(entry, false);
    };
  }

  #hasRoom(entry: Admitted): boolean {
    const [ofTenant = 0, ofUser = 0] = keysOf(entry).map((key) => this.#counts.get(key));
    return ofUser < this.#limit - this.#counted.size - ofTenant;
  }

  #recount(): void {
    if (this.#now() - this.#recountedAt < RECOUNT_MS) return;
    this.#recountedAt = this.#now();
    for (const entry of this.#open) this.#count(entry, !entry.isIdle?.());
  }

  #count(entry: Admitted, counts: boolean): void {
    if (this.#counted.has(entry) === counts) return;
    this.#counted[counts ? "add" : "delete"](entry);
    for (const key of keysOf(entry)) {
      const count = (this.#counts.get(key) ?? 0) + (counts ? 1 : -1);
      if (count > 0) this.#counts.set(key, count);
      else this.#counts.delete(key);
    }
  }
}

const keysOf = ({ tenant, user }: Admitted): string[] =>
  user === undefined ? [tenant] : [tenant, `${tenant}/${user}`];
