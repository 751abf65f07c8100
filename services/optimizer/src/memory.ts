import type { ServiceDependencies } from "@weir/agent";
import { Statistics } from "./stats/statistics.ts";
import { Examples } from "./strategies/examples.ts";
import { Lessons } from "./strategies/lessons.ts";
import { ResultCache } from "./strategies/result-cache.ts";

/** All that the optimizer remembers. */
export interface Memory {
  readonly statistics: Statistics;
  readonly examples: Examples;
  readonly lessons: Lessons;
  readonly results: ResultCache;
}

export function openMemory({ store, logger }: Pick<ServiceDependencies, "store" | "logger">): Memory {
  const examples = new Examples(store);
  return {
    statistics: new Statistics(store, logger),
    examples,
    lessons: new Lessons(examples),
    results: new ResultCache(store),
  };
}
