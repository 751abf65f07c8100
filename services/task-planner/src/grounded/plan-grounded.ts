import { type JsonObject, ownValue, type Plan } from "@weir/core";
import type { Stretch } from "../text/clauses.ts";
import type { Mention, MentionKind } from "../text/mentions.ts";
import { buildWithLookup } from "./add-lookup.ts";
import type { Built } from "./build-plan.ts";
import { chooseAgents } from "./choose-agents.ts";
import { completeByTypes } from "./complete-by-types.ts";
import { type Candidate, gatherEvidence, total } from "./evidence.ts";
import { wordsOf } from "./experience.ts";
import { chooseLinks } from "./links.ts";
import { type ReadOptions, readRequest } from "./read-request.ts";
import { agentNamedBy, coverClauses, dropTwins, isWanted, plausibleCandidates } from "./relevance.ts";
import { defaultWeights } from "./step-weights.ts";
import type { Training } from "./train.ts";
import { mentionsOf } from "./values.ts";

/** Over this cosine, a request is about the agent. */
const CERTAIN_MEANING = 0.5;
/** How far the likely sequences must agree before a chat model, where there is one, is not asked. */
const MIN_AGREEMENT = 0.7;
/** Nor is it asked where the plan holds this much of all that the request is about. */
const MIN_SHARE = 0.95;

/** With this share of a clause, a step is all that serves it, and leaving the step out would lose that part. */
const OWN_PART = 0.5;

const ID_KINDS: readonly MentionKind[] = ["code", "number", "quote"];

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
  /** An agent that the plan would need, but that writes, and whose action the request does not say. There is then no plan. */
  readonly unasked?: string;
}

export async function planGrounded(request: string, options: GroundedOptions): Promise<GroundedAnswer> {
  const { catalog, training, input, penalty } = options;
  const recollection = training.recall(wordsOf(request));
  const suggested = [...recollection.suggested, ...(options.suggested ?? [])];
  const reading = await readRequest(request, { ...options, suggested });
  const resemblance = training.resemble(reading.vector);
  const { secondOpinion } = training;
  const opinion = { plans: (await secondOpinion?.offer(reading.wanted, options)) ?? [], say: secondOpinion?.say ?? 0 };
  const offered = opinion.plans.flatMap(({ agents }) => agents);
  const gathered = gatherEvidence({ catalog, reading, recollection, resemblance }, offered);
  const excluded = reading.exclusions.map(({ text }) => agentNamedBy(text, catalog));
  const allowed = gathered.candidates.filter(
    ({ entry }) => Number.isFinite(penalty(entry.name)) && !excluded.includes(entry),
  );
  const candidates = allowed.map(({ entry }) => entry.name);
  const evidence = { ...gathered, candidates: plausibleCandidates({ ...gathered, candidates: allowed }) };
  const weights = training.weights ?? defaultWeights(reading.vector !== undefined);
  const sequence = chooseAgents(evidence, weights, ({ entry }) => penalty(entry.name), opinion);
  if (!sequence) return { candidates };

  const likely = training.weights ? sequence.steps : coverClauses(sequence.steps, evidence);
  const chosen = dropTwins(likely.filter((step) => isWanted(step, reading)));
  const unasked = likely.find((step) => !isWanted(step, reading) && (chosen.length === 0 || step.promise >= OWN_PART));
  if (unasked) return { candidates, unasked: unasked.entry.name };
  const lacksIds = !training.weights && !mentionsOf(reading, chosen).some(({ kind }) => ID_KINDS.includes(kind));
  const completed = completeByTypes(chosen, allowed, { input, lacksIds });
  const links = chooseLinks({ steps: completed, reading, counts: training.links }, training.linkWeights);
  const built = buildWithLookup({ request, input, reading, steps: completed, links }, allowed, catalog);
  const { steps } = built;
  const hasUnplaced = !built.passesRequest && built.unplaced.some(({ kind }) => kind !== "phrase");
  return {
    candidates,
    plan: built.plan,
    isNamed: steps.some(({ meaning, features }) => meaning >= CERTAIN_MEANING || (features.nameShare ?? 0) > 0.99),
    isDoubtful:
      (sequence.chance < MIN_AGREEMENT && total(steps.map(({ share }) => share)) < MIN_SHARE) ||
      hasUnplaced ||
      built.questions.length > 0,
    lost: findLost(
      built,
      steps,
      reading.exclusions.filter((_, i) => !excluded[i]),
    ),
  };
}

/** An item of a list, an exclusion, or an exact value that no input took where none is left that could. */
function findLost(built: Built, steps: readonly Candidate[], [exclusion]: readonly Stretch[]): string | undefined {
  if (built.dropped) return built.dropped.text;
  if (built.passesRequest) return undefined;
  const bindings = Object.values(built.plan.steps).flatMap(({ inputs }, i) =>
    Object.keys(steps[i]?.entry.agent.inputs ?? {}).map((port) => ownValue(inputs, port)),
  );
  // A number may only describe what a link carries, and an address never does.
  const isLost = ({ kind }: Mention): boolean =>
    kind === "number"
      ? bindings.every((binding) => binding && "value" in binding)
      : ["email", "url"].includes(kind) && !bindings.includes(undefined);
  return (exclusion ?? built.unplaced.find(isLost))?.text.trim();
}
