import { Recent } from "@weir/core";

export interface Answer<Value> {
  readonly value: Value;
  /** How long the value may be cached, counted from when the request was sent. See `Leases`. */
  readonly leaseMs?: number;
}

/** Asks a registry. It is given the last value, so that an unchanged registry need only say so. */
export type Fetch<Value> = (last: Value | undefined) => Promise<Answer<Value>>;

/** Counts the calls of `revokeLeases`. A lease holds only while this is what it was when the request was sent. */
let revocations = 0;

/** Ends every lease that this process holds or has asked for. */
export function revokeLeases(): void {
  revocations++;
}

interface Slot<Value> {
  last?: Value;
  /** When the lease ends, on the monotonic clock. */
  validUntilMs: number;
  revocations?: number;
  inFlight?: Promise<Value>;
}

/**
 * Shares a registry's answers among the firings of one process, and never returns a stale one. A caller gets either an
 * answer whose lease was valid when it asked, or the answer to a request that was sent after it asked.
 */
export class SharedLookup<Value> {
  readonly #slots: Recent<Slot<Value>>;

  constructor(maxKeys: number) {
    this.#slots = new Recent(maxKeys);
  }

  async get(key: string, fetch: Fetch<Value>): Promise<Value> {
    const slot = this.#slots.get(key, () => ({ validUntilMs: 0 }));
    const askedMs = performance.now();
    const isLeased = (): boolean => askedMs < slot.validUntilMs && slot.revocations === revocations;
    if (!isLeased() && slot.inFlight) await slot.inFlight.catch(() => undefined);
    if (isLeased()) return slot.last as Value;
    slot.inFlight ??= send(slot, fetch).finally(() => {
      slot.inFlight = undefined;
    });
    return slot.inFlight;
  }
}

async function send<Value>(slot: Slot<Value>, fetch: Fetch<Value>): Promise<Value> {
  const [sentMs, revocationsThen] = [performance.now(), revocations];
  const { value, leaseMs = 0 } = await fetch(slot.last);
  slot.last = value;
  slot.revocations = revocationsThen;
  slot.validUntilMs = sentMs + leaseMs;
  return value;
}
