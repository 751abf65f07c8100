import { sum } from "@weir/core";
import { terms, tokenize } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import { findMentions } from "../text/mentions.ts";
import type { RequestAnalysis } from "./analyze-request.ts";
import { isOrdered } from "./coverage.ts";
import { type Candidate, type Evidence, largest, RELATED_MEANING } from "./evidence.ts";
import { similarity } from "./step-options.ts";

/**
 * The minimum cosine for an agent that shares no word with the request: when its name has a similar word, and when it
 * does not.
 */
const MIN_MEANING = { withSimilarName: 0.3, alone: 0.45 } as const;
const MIN_NAME_SIMILARITY = 0.1;
/** A request resembles the accepted ones if they contain this share of its words, not counting its values. */
const MIN_KNOWN_SHARE = 0.66;
/** A clause belongs to one agent if that agent has at least this share of it. */
const OWN_CLAUSE = 0.8;
/** An agent more similar than this to a chosen one is treated as an alternative to it, not as a further step. */
const MAX_SIMILARITY = 0.4;
/** Verbs too generic to identify an agent. */
const ANY_ACTION = new Set(terms("find get give show tell make list search look need want use help"));
/** A step is kept without other evidence if accepted plans give it at least this probability. */
const MIN_LEARNED_PROBABILITY = 0.5;

const bestMeaning = ({ meaning, clauseMeaning }: Candidate): number => Math.max(meaning, largest(clauseMeaning));

/** The candidates that may be steps. Empty if nothing suggests that any agent serves the request. */
export function plausibleCandidates(evidence: Evidence): Candidate[] {
  const { analysis, exampleScores, candidates } = evidence;
  const said = terms(analysis.wanted).filter((term) => !ANY_ACTION.has(term));
  const suits = (candidate: Candidate): boolean => {
    const meaning = bestMeaning(candidate);
    if (said.some((term) => candidate.entry.terms.has(term))) return !analysis.vector || meaning >= RELATED_MEANING;
    return (
      meaning >=
      ((candidate.features.nameSimilarity ?? 0) >= MIN_NAME_SIMILARITY
        ? MIN_MEANING.withSimilarName
        : MIN_MEANING.alone)
    );
  };
  if (!candidates.some(suits) && !isFamiliar(evidence)) return [];
  return candidates.filter(
    (candidate) =>
      bestMeaning(candidate) >= RELATED_MEANING ||
      (!analysis.vector && candidate.words > 0) ||
      exampleScores.uses(candidate.entry.name) > 0,
  );
}

function isFamiliar({ analysis: { wanted }, exampleScores }: Evidence): boolean {
  const values = new Set(findMentions(wanted, () => true).flatMap(({ text }) => terms(text)));
  const said = terms(wanted).filter((term) => !values.has(term));
  return said.length > 1 && said.filter(exampleScores.knows).length >= MIN_KNOWN_SHARE * said.length;
}

/**
 * Adds a step for each clause that clearly names an agent and has none yet. It is a fallback for when there are too few
 * examples to learn from.
 */
export function coverClauses(chosen: readonly Candidate[], { analysis, candidates }: Evidence): Candidate[] {
  const steps = [...chosen];
  for (const [clause, { text }] of analysis.clauses.entries()) {
    if (steps.some((step) => step.clause === clause)) continue;
    const shareOf = ({ clauseShares }: Candidate): number => clauseShares[clause] ?? 0;
    const [best] = candidates.filter((other) => !steps.includes(other)).sort((a, b) => shareOf(b) - shareOf(a));
    const said = terms(text);
    const naming = best?.entry.nameTerms.filter(
      (term) => said.includes(term) && !steps.some(({ entry }) => entry.terms.has(term)),
    );
    if (!best || !naming?.length || steps.some((step) => similarity(step, best) > MAX_SIMILARITY)) continue;
    // A clause that starts with the agent's name may also mention earlier steps, so their share of it is discounted.
    const isItsVerb = naming.includes(said[0] as string) && !ANY_ACTION.has(said[0] as string);
    const contested = isItsVerb ? 1 - sum([...new Set(steps)].map(shareOf)) : 1;
    if (shareOf(best) >= OWN_CLAUSE * contested)
      steps.splice(steps.findLastIndex((step) => step.clause <= clause) + 1, 0, best);
  }
  return steps;
}

/** Keeps only one agent of each capability, since they all do the same job. */
export function oneOfEachCapability(steps: readonly Candidate[]): Candidate[] {
  const capabilities = steps.map(({ entry }) => entry.agent.capability);
  return steps.filter((_, i) => capabilities[i] === undefined || capabilities.indexOf(capabilities[i]) === i);
}

/** A step that writes is kept only where a clause orders it, or accepted plans make it likely. */
export function isWanted({ entry, probability }: Candidate, { clauses }: RequestAnalysis): boolean {
  if (entry.agent.effect === "read" || probability >= MIN_LEARNED_PROBABILITY) return true;
  return clauses.some((clause) => isOrdered(entry, tokenize(clause.text), clause));
}

/** The agent that an exclusion such as "and do not email it" names. Leaving that agent out satisfies the exclusion. */
export function agentNamedBy(exclusion: string, catalog: Catalog): Entry | undefined {
  const said = terms(exclusion);
  const [best] = [...catalog.words.score(said)].sort(([, a], [, b]) => b - a)[0] ?? [];
  const named = best?.nameTerms.filter((term) => said.includes(term)).length ?? 0;
  const isAllItSays = said.every((term) => best?.terms.has(term));
  return best && isAllItSays && named > 0 && 2 * named >= best.nameTerms.length ? best : undefined;
}
