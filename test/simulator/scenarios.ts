import type { Storm } from "./faults.ts";
import type { Random } from "./random.ts";

/** What users do in one history. */
export interface Scenario {
  readonly sessions: number;
  readonly tenantUsd?: number;
  /** For each session. */
  budgetUsd(): number;
  /** If set, each session has one run, which makes this many paid calls at once and has the session's budget. */
  readonly spree?: number;
  /** If set, its users chat and run plans, in place of posting to agents that listen. */
  readonly hasAssistant?: boolean;
  /** In place of the seed's own mix of faults. */
  readonly storm?: Storm;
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
  /** The turn loop with confirmations, and the coordinator with a plan that maps, pays and compensates. */
  assistant: () => ({ sessions: 2, hasAssistant: true, budgetUsd: () => AMPLE_USD }),
  /** Two workers on one firing, which the mix makes only rarely. */
  rivals: () => ({
    sessions: 3,
    budgetUsd: () => AMPLE_USD,
    storm: { faults: ["twoOwners", "zombie"], fromMs: 0, toMs: 5_000 },
  }),
  /** Sessions that only a checkpoint knows of, when their owners die. */
  takeovers: () => ({
    sessions: 3,
    budgetUsd: () => AMPLE_USD,
    storm: { faults: ["killRole"], fromMs: 58_000, toMs: 60_000 },
  }),
  /** Posts so far apart that their sessions leave memory, and no restart that would find the work without a wake-up. */
  "lost-wake-ups": () => ({
    sessions: 3,
    budgetUsd: () => AMPLE_USD,
    storm: { faults: [], rates: { lostWakeUp: 1 }, fromMs: 0, toMs: 200_000 },
  }),
  "one-run-spree": () => ({ sessions: 1, spree: 200, budgetUsd: () => FIFTY_CALLS_USD }),
  "tenant-spree": () => ({ sessions: 20, spree: 10, tenantUsd: FIFTY_CALLS_USD, budgetUsd: () => AMPLE_USD }),
};
