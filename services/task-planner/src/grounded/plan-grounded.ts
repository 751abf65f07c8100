import { type JsonObject, ownValue } from "@weir/core";
import type { Span } from "@weir/search";
import type { Mention, MentionKind } from "../text/mentions.ts";
import { buildWithLookup } from "./add-lookup.ts";
import { type AnalysisOptions, analyzeRequest } from "./analyze-request.ts";
import type { BuiltPlan } from "./build-plan.ts";
import { chooseAgents } from "./choose-agents.ts";
import { completeByTypes } from "./complete-by-types.ts";
import { checkCoverage, phrasesOf } from "./coverage.ts";
import { type Candidate, gatherEvidence } from "./evidence.ts";
import { wordsOf } from "./example-model.ts";
import { chooseLinks } from "./links.ts";
import { agentNamedBy, coverClauses, isWanted, oneOfEachCapability, plausibleCandidates } from "./relevance.ts";
import { defaultWeights } from "./step-weights.ts";
import type { Templates } from "./templates.ts";
import type { Training } from "./train.ts";
import { mentionsOf } from "./values.ts";

/** Above this cosine similarity, a request is certainly about the agent. */
const CERTAIN_MEANING = 0.5;

/**
 * A step with at least this share of a clause is the only one that serves it, so dropping the step would lose that part
 * of the request.
 */
const OWN_PART = 0.5;

const ID_KINDS: readonly MentionKind[] = ["code", "number", "quote"];

export interface GroundedOptions extends AnalysisOptions {
  readonly training: Training;
  readonly templates: Templates;
  readonly input: JsonObject;
  /** Lowers the log-odds of an agent. Infinity rules it out. */
  penalty(agent: string): number;
}

export interface GroundedAnswer {
  /** The agents worth showing to a model, best first. */
  readonly candidates: readonly string[];
  /** The likeliest plan. */
  readonly guess?: BuiltPlan;
  /** Whether `guess` accounts for every word, and adds no step that was not asked for. Only then may it run. */
  readonly isSound?: boolean;
  readonly leftOut?: readonly string[];
  /** The request names what one of the plan's agents does. */
  readonly isNamed?: boolean;
  /** A part of the request that the plan would lose. There is then no guess. */
  readonly lost?: string;
  /** A writing agent that the plan would need, but whose action the request does not ask for. */
  readonly unasked?: string;
}

export async function planGrounded(request: string, options: GroundedOptions): Promise<GroundedAnswer> {
  const { catalog, training, input, penalty } = options;
  const [vector] = (await options.vectors.ofQueries([request.trim()])) ?? [];
  const exampleScores = training.score({ words: wordsOf(request), vector });
  const suggested = [...exampleScores.suggested, ...(options.suggested ?? [])];
  const analysis = await analyzeRequest(request, { ...options, suggested });

  const gathered = gatherEvidence({ catalog, analysis, exampleScores });
  const excluded = analysis.exclusions.map(({ text }) => agentNamedBy(text, catalog));
  const allowed = gathered.candidates.filter(
    ({ entry }) => Number.isFinite(penalty(entry.name)) && !excluded.includes(entry),
  );
  const candidates = allowed.map(({ entry }) => entry.name);
  const evidence = { ...gathered, candidates: plausibleCandidates({ ...gathered, candidates: allowed }) };
  const weights = training.weights ?? defaultWeights(analysis.vector !== undefined);
  const sequence = chooseAgents(evidence, weights, ({ entry }) => penalty(entry.name));
  if (!sequence) return { candidates };

  const likely = training.weights ? sequence.steps : coverClauses(sequence.steps, evidence);
  const chosen = oneOfEachCapability(likely.filter((step) => isWanted(step, analysis)));
  const unasked = likely.find((step) => !isWanted(step, analysis) && (chosen.length === 0 || step.prior >= OWN_PART));
  if (unasked) return { candidates, unasked: unasked.entry.name };
  const lacksIds = !training.weights && !mentionsOf(analysis, chosen).some(({ kind }) => ID_KINDS.includes(kind));
  const completed = completeByTypes(chosen, allowed, { input, lacksIds });
  const links = chooseLinks({ steps: completed, analysis, counts: training.links }, training.linkWeights);
  const built = buildWithLookup({ request, input, analysis, steps: completed, links }, allowed, catalog);
  const agents = built.steps.map(({ entry }) => entry.name);
  const coverage = checkCoverage(built, { ...analysis, acceptedTerms: options.templates.termsAcceptedFor(agents) });
  const isNamed = ({ meaning, features }: Candidate): boolean =>
    meaning >= CERTAIN_MEANING || (features.nameShare ?? 0) > 0.99;
  const exclusions = analysis.exclusions.filter((_, i) => !excluded[i]);
  const lost = findLost(built, exclusions);
  const isSound = lost === undefined && coverage.leftOut.length === 0 && !coverage.unasked;
  return {
    candidates,
    guess: lost === undefined ? built : undefined,
    isSound,
    leftOut: phrasesOf(coverage.leftOut, request),
    isNamed: completed.some(isNamed),
    lost,
    unasked: coverage.unasked?.agent.effect === "read" ? undefined : coverage.unasked?.name,
  };
}

/**
 * The first part of the request that the plan would ignore: a list item, an exclusion, or an exact value that no input
 * can still take.
 */
function findLost(built: BuiltPlan, [exclusion]: readonly Span[]): string | undefined {
  if (built.dropped) return built.dropped.text;
  if (built.passesRequest) return undefined;
  const bindings = Object.values(built.plan.steps).flatMap(({ inputs }, i) =>
    Object.keys(built.steps[i]?.entry.agent.inputs ?? {}).map((port) => ownValue(inputs, port)),
  );
  // An unused number may just describe a linked result, so it is lost only if every input has a literal value. An
  // unused address never does.
  const isLost = ({ kind }: Mention): boolean =>
    kind === "number"
      ? bindings.every((binding) => binding && "value" in binding)
      : ["email", "url"].includes(kind) && !bindings.includes(undefined);
  return (exclusion ?? built.unplaced.find(isLost))?.text.trim();
}
