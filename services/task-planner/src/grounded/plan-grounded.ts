import type { JsonObject, Plan } from "@weir/core";
import { terms } from "@weir/search";
import type { Catalog, Entry } from "../catalog.ts";
import type { Stretch } from "../text/clauses.ts";
import { findMentions } from "../text/mentions.ts";
import { type Built, buildPlan } from "./build-plan.ts";
import { chooseAgents } from "./choose-agents.ts";
import { completeByTypes } from "./complete-by-types.ts";
import { type Candidate, type Evidence, gatherEvidence, total } from "./evidence.ts";
import { wordsOf } from "./experience.ts";
import { chooseLinks } from "./links.ts";
import { type ReadOptions, readRequest } from "./read-request.ts";
import { defaultWeights } from "./step-weights.ts";
import type { Training } from "./train.ts";

/** Cosines of a request with an agent: under the first they are unrelated, and over the second it is about that agent. */
const MEANING = { related: 0.15, suits: 0.3, certain: 0.5 } as const;
/** A request is like accepted ones where they hold this share of its words, its values apart. */
const MIN_KNOWN_SHARE = 0.66;
/** How far the likely sequences must agree before a chat model, where there is one, is not asked. */
const MIN_AGREEMENT = 0.7;
/** Nor is it asked where the plan holds this much of all that the request is about. */
const MIN_SHARE = 0.95;
/** A clause is for one agent where that agent has this share of it. */
const OWN_CLAUSE = 0.7;

export interface GroundedOptions extends ReadOptions {
  readonly training: Training;
  readonly input: JsonObject;
  /** Lowers the log-odds of an agent. Infinity rules it out. */
  penalty(agent: string): number;
}

export interface GroundedAnswer {
  /** The agents worth showing to a model, best first. */
  readonly candidates: readonly string[];
  readonly plan?: Plan;
  /** The request names what one of the plan's agents does. */
  readonly isNamed?: boolean;
  /** A model would likely do better. */
  readonly isDoubtful?: boolean;
  /** A part of the request that the plan would lose. It must then not be used. */
  readonly lost?: string;
}

export async function planGrounded(request: string, options: GroundedOptions): Promise<GroundedAnswer> {
  const { catalog, training, input, penalty } = options;
  const recollection = training.recall(wordsOf(request));
  const suggested = [...recollection.suggested, ...(options.suggested ?? [])];
  const reading = await readRequest(request, { ...options, suggested });
  const gathered = gatherEvidence({ catalog, reading, recollection, resemblance: training.resemble(reading.vector) });
  const hasVectors = reading.vector !== undefined;
  const excluded = reading.exclusions.map(({ text }) => agentNamedBy(text, catalog));
  const allowed = gathered.candidates.filter(
    ({ entry }) => Number.isFinite(penalty(entry.name)) && !excluded.includes(entry),
  );
  const candidates = allowed.map(({ entry }) => entry.name);
  if (!allowed.some((candidate) => suits(candidate, hasVectors)) && !isFamiliar(gathered)) return { candidates };

  const evidence = { ...gathered, candidates: allowed.filter((candidate) => isPlausible(candidate, gathered)) };
  const weights = training.weights ?? defaultWeights(hasVectors);
  const sequence = chooseAgents(evidence, weights, ({ entry }) => penalty(entry.name));
  if (!sequence) return { candidates };
  const steps = completeByTypes(
    training.weights ? sequence.steps : coverClauses(sequence.steps, evidence.candidates),
    allowed,
    input,
  );
  const links = chooseLinks({ steps, reading, counts: training.links }, training.linkWeights);
  const built = buildPlan({ request, input, reading, steps, links }, catalog);
  const hasUnplaced = !built.passesRequest && built.unplaced.some(({ kind }) => kind !== "phrase");
  return {
    candidates,
    plan: built.plan,
    isNamed: steps.some(({ meaning, features }) => meaning >= MEANING.certain || (features.nameShare ?? 0) > 0.99),
    isDoubtful:
      (sequence.chance < MIN_AGREEMENT && total(steps.map(({ share }) => share)) < MIN_SHARE) ||
      hasUnplaced ||
      built.hasQuestions,
    lost: findLost(
      built,
      steps,
      reading.exclusions.filter((_, i) => !excluded[i]),
    ),
  };
}

/** Until examples show what people leave unsaid or unmeant, a clause that plainly names an agent gets its step. */
function coverClauses(chosen: readonly Candidate[], candidates: readonly Candidate[]): Candidate[] {
  const steps = [...chosen];
  for (const candidate of candidates) {
    const { clause, clauseShares, named } = candidate;
    const isNew = (term: string): boolean => !steps.some(({ entry }) => entry.terms.has(term));
    const isNamed = named.some(({ term, strength }) => strength === 1 && isNew(term));
    if (!isNamed || (clauseShares[clause] ?? 0) < OWN_CLAUSE || steps.some((step) => step.clause === clause)) continue;
    steps.splice(steps.findLastIndex((step) => step.clause < clause) + 1, 0, candidate);
  }
  return steps;
}

/** Whether there is reason enough to think that the agent serves some of the request. */
function suits(candidate: Candidate, hasVectors: boolean): boolean {
  const meaning = Math.max(candidate.meaning, ...candidate.clauseMeaning);
  const sharesWords = candidate.words > 0 && (!hasVectors || meaning >= MEANING.related);
  return sharesWords || meaning >= MEANING.suits;
}

function isFamiliar({ reading: { wanted }, recollection }: Evidence): boolean {
  const values = new Set(findMentions(wanted, () => true).flatMap(({ text }) => terms(text)));
  const said = terms(wanted).filter((term) => !values.has(term));
  return said.length > 1 && said.filter(recollection.knows).length >= MIN_KNOWN_SHARE * said.length;
}

/** In a small catalog every agent is a candidate, however unrelated. */
function isPlausible(candidate: Candidate, { reading, recollection }: Evidence): boolean {
  const isRelated = Math.max(candidate.meaning, ...candidate.clauseMeaning) >= MEANING.related;
  return isRelated || suits(candidate, reading.vector !== undefined) || recollection.uses(candidate.entry.name) > 0;
}

/** Leaving an agent out is all that "and do not email it" asks for. */
function agentNamedBy(exclusion: string, catalog: Catalog): Entry | undefined {
  const said = terms(exclusion);
  const [best] = [...catalog.words.score(said)].sort(([, a], [, b]) => b - a)[0] ?? [];
  const named = best?.nameTerms.filter((term) => said.includes(term)).length ?? 0;
  return best && named > 0 && 2 * named >= best.nameTerms.length ? best : undefined;
}

function findLost(built: Built, steps: readonly Candidate[], [exclusion]: readonly Stretch[]): string | undefined {
  if (built.passesRequest) return undefined;
  const couldTakeMore = steps.some(({ entry }, i) => {
    const { inputs } = Object.values(built.plan.steps)[i] ?? { inputs: {} };
    return Object.keys(entry.agent.inputs).some((port) => !("value" in (inputs[port] ?? {})));
  });
  return (exclusion ?? (couldTakeMore ? undefined : built.unplaced.find(({ kind }) => kind === "number")))?.text.trim();
}
