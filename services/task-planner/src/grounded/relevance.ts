import { terms, tokenize } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import { findMentions } from "../text/mentions.ts";
import { isOrdered } from "./account.ts";
import { type Candidate, type Evidence, largest, RELATED_MEANING, total } from "./evidence.ts";
import type { Reading } from "./read-request.ts";
import { likeness } from "./step-options.ts";

/** Cosines at which an agent suits a request that shares no word with it: with a like word in its name, and without. */
const SUITING_MEANING = { echoed: 0.3, alone: 0.45 } as const;
const MIN_NAME_ECHO = 0.1;
/** A request is like accepted ones where they hold this share of its words, its values apart. */
const MIN_KNOWN_SHARE = 0.66;
/** A clause is for one agent where that agent has this share of it. */
const OWN_CLAUSE = 0.8;
/** An agent more like a chosen one than this is another way to do the same. */
const MAX_LIKENESS = 0.4;
/** Verbs that a request for anything at all may hold. */
const ANY_ACTION = new Set(terms("find get give show tell make list search look need want use help"));
/** The chance, by accepted plans, from which a step needs no other reason. */
const VOUCHED = 0.5;

const bestMeaning = ({ meaning, clauseMeaning }: Candidate): number => Math.max(meaning, largest(clauseMeaning));

/** The candidates that may be steps. None, where there is no reason to think that any agent serves the request. */
export function plausibleCandidates(evidence: Evidence): Candidate[] {
  const { reading, recollection, candidates } = evidence;
  const said = terms(reading.wanted).filter((term) => !ANY_ACTION.has(term));
  const suits = (candidate: Candidate): boolean => {
    const meaning = bestMeaning(candidate);
    if (said.some((term) => candidate.entry.terms.has(term))) return !reading.vector || meaning >= RELATED_MEANING;
    return (
      meaning >= ((candidate.features.nameEcho ?? 0) >= MIN_NAME_ECHO ? SUITING_MEANING.echoed : SUITING_MEANING.alone)
    );
  };
  if (!candidates.some(suits) && !isFamiliar(evidence)) return [];
  return candidates.filter(
    (candidate) =>
      bestMeaning(candidate) >= RELATED_MEANING ||
      (!reading.vector && candidate.words > 0) ||
      recollection.uses(candidate.entry.name) > 0,
  );
}

function isFamiliar({ reading: { wanted }, recollection }: Evidence): boolean {
  const values = new Set(findMentions(wanted, () => true).flatMap(({ text }) => terms(text)));
  const said = terms(wanted).filter((term) => !values.has(term));
  return said.length > 1 && said.filter(recollection.knows).length >= MIN_KNOWN_SHARE * said.length;
}

/** Until examples show what people leave unsaid or unmeant, a clause that plainly names an agent gets its step. */
export function coverClauses(chosen: readonly Candidate[], { reading, candidates }: Evidence): Candidate[] {
  const steps = [...chosen];
  for (const [clause, { text }] of reading.clauses.entries()) {
    if (steps.some((step) => step.clause === clause)) continue;
    const shareOf = ({ clauseShares }: Candidate): number => clauseShares[clause] ?? 0;
    const [best] = candidates.filter((other) => !steps.includes(other)).sort((a, b) => shareOf(b) - shareOf(a));
    const said = terms(text);
    const naming = best?.entry.nameTerms.filter(
      (term) => said.includes(term) && !steps.some(({ entry }) => entry.terms.has(term)),
    );
    if (!best || !naming?.length || steps.some((step) => likeness(step, best) > MAX_LIKENESS)) continue;
    // A clause that opens with the agent's name may go on to speak of earlier steps, whose share is then set aside.
    const isItsVerb = naming.includes(said[0] as string) && !ANY_ACTION.has(said[0] as string);
    const contested = isItsVerb ? 1 - total([...new Set(steps)].map(shareOf)) : 1;
    if (shareOf(best) >= OWN_CLAUSE * contested)
      steps.splice(steps.findLastIndex((step) => step.clause <= clause) + 1, 0, best);
  }
  return steps;
}

/** One agent of a capability does the job of all. */
export function dropTwins(steps: readonly Candidate[]): Candidate[] {
  const capabilities = steps.map(({ entry }) => entry.agent.capability);
  return steps.filter((_, i) => capabilities[i] === undefined || capabilities.indexOf(capabilities[i]) === i);
}

/** A step that writes is kept only where a clause orders it, or accepted plans make it likely. */
export function isWanted({ entry, chance }: Candidate, { clauses }: Reading): boolean {
  if (entry.agent.effect === "read" || chance >= VOUCHED) return true;
  return clauses.some((clause) => isOrdered(entry, tokenize(clause.text), clause));
}

/** Leaving an agent out is all that "and do not email it" asks for. */
export function agentNamedBy(exclusion: string, catalog: Catalog): Entry | undefined {
  const said = terms(exclusion);
  const [best] = [...catalog.words.score(said)].sort(([, a], [, b]) => b - a)[0] ?? [];
  const named = best?.nameTerms.filter((term) => said.includes(term)).length ?? 0;
  const isAllItSays = said.every((term) => best?.terms.has(term));
  return best && isAllItSays && named > 0 && 2 * named >= best.nameTerms.length ? best : undefined;
}
