import type { Random } from "./random.ts";

/** What users do in one history. */
export interface Scenario {
  readonly sessions: number;
  readonly tenantUsd?: number;
  /** For each session. */
  budgetUsd(): number;
  /** If set, each session has one run, which makes this many paid calls at once and has the session's budget. */
  readonly spree?: number;
}

const AMPLE_USD = 10;
const FIFTY_CALLS_USD = 0.5;

export const SCENARIOS: Record<string, (random: Random) => Scenario> = {
  /** Joins, streams, calls, timers, questions, letters and `once` actions. */
  mixed: (random) => ({
    sessions: 3,
    tenantUsd: random.pick([undefined, undefined, undefined, 0.05, AMPLE_USD]),
    budgetUsd: () => random.pick([0.025, 0.06, AMPLE_USD]),
  }),
  "one-run-spree": () => ({ sessions: 1, spree: 200, budgetUsd: () => FIFTY_CALLS_USD }),
  "tenant-spree": () => ({ sessions: 20, spree: 10, tenantUsd: FIFTY_CALLS_USD, budgetUsd: () => AMPLE_USD }),
};
