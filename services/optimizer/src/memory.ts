import type { ServiceDependencies } from "@weir/agent";
import { Statistics } from "./stats/statistics.ts";
import { Examples } from "./strategies/examples.ts";
import { ResultCache } from "./strategies/result-cache.ts";
import { StrategyLearner } from "./strategies/strategy-learner.ts";

/** The optimizer's stores and caches. */
export interface Memory {
  readonly statistics: Statistics;
  readonly examples: Examples;
  readonly learner: StrategyLearner;
  readonly results: ResultCache;
}

export function openMemory({ store, logger }: Pick<ServiceDependencies, "store" | "logger">): Memory {
  const examples = new Examples(store);
  return {
    statistics: new Statistics(store, logger),
    examples,
    learner: new StrategyLearner(examples),
    results: new ResultCache(store),
  };
}
