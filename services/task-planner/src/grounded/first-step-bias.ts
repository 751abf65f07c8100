import type { Catalog } from "../catalog.ts";
import { tally } from "./word-model.ts";

/** Smoothing: each word is treated as if it had this many more observations at the average rate. */
const WORD_PRIOR = 2;

/**
 * Learns how much more often than average each agent is a plan's first step. For a rarely seen agent it uses the most
 * predictive words that the agent shares with others: "by its id" marks a later step, whatever the agent's name.
 */
export function learnFirstStepBias(plans: readonly (readonly string[])[], catalog: Catalog): (agent: string) => number {
  const firsts = plans.flatMap((agents) => agents.slice(0, 1));
  const steps = plans.flat();
  const termsOf = (agent: string): Iterable<string> => catalog.get(agent)?.terms ?? [];
  const [termOpens, termUses] = [tally(firsts.map(termsOf)), tally(steps.map(termsOf))];
  const [opens, uses] = [tally(firsts.map((agent) => [agent])), tally(plans)];
  const usual = firsts.length / (steps.length + 1);
  const leanOf = (term: string): number =>
    ((termOpens.get(term) ?? 0) + WORD_PRIOR * usual) / ((termUses.get(term) ?? 0) + WORD_PRIOR) - usual;
  return (agent) => {
    const leans = [...termsOf(agent)].map(leanOf);
    const byWords = usual + Math.max(0, ...leans) + Math.min(0, ...leans);
    return ((opens.get(agent) ?? 0) + byWords) / ((uses.get(agent) ?? 0) + 1) - usual;
  };
}
