import { addSpend, NO_SPEND, type Spend, subtractSpend } from "../budget.ts";
import type { Failure } from "../errors.ts";
import { shortfall } from "./accounts.ts";
import type { Pool, RecordOf } from "./record.ts";
import type { SessionState } from "./state.ts";

/** Past periods are swept each time the ledger has grown by this many pools. */
const SWEEP_EVERY = 1_024;

/** Grants an allowance from every pool, or from none. */
export function draw(state: SessionState, { id, at, pools, max }: RecordOf<"draw">): Failure | undefined {
  if (state.accepted.has(`release:${id}`)) return { code: "stale", message: "This reservation has already ended." };
  for (const { key, limit } of pools) {
    const refusal = shortfall(key.split("/")[0] as string, limit, state.pools.get(key)?.used ?? NO_SPEND, max);
    if (refusal) return refusal;
  }
  add(state, pools, max, at);
  state.draws.set(id, max);
  return undefined;
}

/**
 * Replaces an allowance by what was really spent. Allowances never expire: only the session that holds one returns it.
 */
export function release(state: SessionState, { id, at, pools, spend, drawn }: RecordOf<"release">): void {
  const granted = state.draws.get(id);
  state.draws.delete(id);
  // With no allowance granted, the call never started.
  if (drawn && !granted) return;
  add(state, pools, subtractSpend(spend, granted ?? NO_SPEND), at);
}

function add(state: SessionState, pools: readonly Pool[], amount: Spend, now: number): void {
  for (const { key, until } of pools) {
    const pool = state.pools.get(key);
    if (pool) {
      pool.used = addSpend(pool.used, amount);
      continue;
    }
    state.pools.set(key, { used: amount, until });
    if (state.pools.size % SWEEP_EVERY !== 0) continue;
    for (const [old, { until: end }] of state.pools) if (end < now) state.pools.delete(old);
  }
}
