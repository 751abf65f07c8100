import { isOptionalPort, type JsonObject } from "@weir/core";
import { type Span, stem, terms, wordClass } from "@weir/search";
import { type Entry, portKey } from "../catalog.ts";
import { findMentions, type Mention, overlaps } from "../text/mentions.ts";
import { freeTextValue } from "./free-text.ts";
import { rolesOf } from "./ports.ts";
import { CERTAIN, type ValueCandidate, valuesFor } from "./value-candidates.ts";

/** The minimum score for a value to fill a required input, and an optional one. */
const MIN_SCORE = { required: 1, optional: CERTAIN } as const;
/** The bonus for a value that is in the clause which asks for the step. */
const NEAR_SCORE = 0.5;
const MAX_PHRASE_WORDS = 3;
const OWNERS = new Set(
  terms("name person user customer employee member owner author artist company team city country place location query"),
);

/** The parts of a request that are needed to find its values. */
export interface RequestText {
  /** The request without what it excludes. */
  readonly wanted: string;
  readonly clauses: readonly Span[];
  /** The date, as YYYY-MM-DD, that "tomorrow" counts from. */
  readonly today?: string;
}

/** An agent as a step of a plan, with the clause that asks for it. */
export interface ChosenAgent {
  readonly entry: Entry;
  readonly clause: number;
}

export interface UnboundInputs {
  readonly step: ChosenAgent;
  readonly ports: readonly string[];
}

export function mentionsOf({ wanted }: RequestText, steps: readonly ChosenAgent[]): Mention[] {
  const own = new Set(
    steps.flatMap(({ entry }) => [...entry.terms, ...entry.verbs, ...terms(Object.keys(entry.agent.inputs).join(" "))]),
  );
  return findMentions(wanted, (word) => own.has(stem(word)));
}

/** Lower-case words are a value only where something introduces them: "in oslo", "city oslo", "greet ada". */
function isIntroduced({ entry }: ChosenAgent, port: string, { kind, text, before, after }: Mention): boolean {
  // In "Ada's car", Ada is the value only of an input that takes a name.
  if (kind === "name" && after[0] === "s") return rolesOf(port).some((role) => OWNERS.has(role));
  if (kind !== "phrase") return true;
  const word = before.find((each) => wordClass(each) !== "article") ?? "";
  const isCue =
    wordClass(word) === "preposition" || entry.verbs.has(stem(before[0] ?? "")) || rolesOf(port).includes(stem(word));
  return isCue && text.split(" ").length <= MAX_PHRASE_WORDS;
}

interface Assignment extends ValueCandidate {
  readonly position: number;
  readonly port: string;
  /** True if the value is in a clause that asks only for other steps. */
  readonly isForeign: boolean;
}

function possibleAssignments(requestText: RequestText, unbound: readonly UnboundInputs[]): Assignment[] {
  const steps = unbound.map(({ step }) => step);
  const mentions = mentionsOf(requestText, steps);
  const { wanted, clauses } = requestText;
  return unbound.flatMap(({ step, ports }, position) => {
    const { entry, clause } = step;
    const others = clauses.filter((_, at) => at !== clause && steps.some((other) => other.clause === at));
    // Free text continues past a comma into a clause that asks for no step, but not past "and".
    const next = clauses[clause + 1];
    const own = clauses[clause] as Span;
    const runsOn = next && !others.includes(next) && wanted.slice(own.end, next.start).trim() === ",";
    return ports.flatMap((port) => {
      const slot = { entry, port, schema: entry.agent.inputs[port] as JsonObject };
      const least = isOptionalPort(slot.schema) ? MIN_SCORE.optional : MIN_SCORE.required;
      const text = freeTextValue(slot, wanted, runsOn ? { ...own, end: next.end } : own);
      return [...valuesFor(slot, { ...requestText, mentions }), ...(text ? [text] : [])].flatMap((candidate) => {
        const isIn = (span: Span): boolean => candidate.spans.some((part) => overlaps(part, span));
        const score = candidate.score + (isIn(own) ? NEAR_SCORE : 0);
        const counts = score >= least && (!candidate.mention || isIntroduced(step, port, candidate.mention));
        return counts ? { ...candidate, position, port, score, isForeign: !isIn(own) && others.some(isIn) } : [];
      });
    });
  });
}

/**
 * Gives each input its best value, from the clause that asks for its step or from one that asks for none. The same
 * words fill two inputs only if those have the same name in two steps: "the weather in Oslo, and hotels there".
 */
export function findValues(requestText: RequestText, unbound: readonly UnboundInputs[]): Map<string, ValueCandidate>[] {
  const assignments = possibleAssignments(requestText, unbound).sort(
    (a, b) => Number(a.isForeign) - Number(b.isForeign) || b.score - a.score,
  );
  const values = unbound.map(() => new Map<string, ValueCandidate>());
  const accepted: Assignment[] = [];
  for (const assignment of assignments) {
    const rivals = accepted.filter(({ spans }) =>
      spans.some((span) => assignment.spans.some((own) => overlaps(span, own))),
    );
    const isShared = (other: Assignment): boolean =>
      other.position !== assignment.position && portKey(other.port) === portKey(assignment.port);
    const isFree =
      rivals.every(isShared) && (!assignment.isForeign || rivals.length > 0 || assignment.score >= CERTAIN);
    if (!isFree || values[assignment.position]?.has(assignment.port)) continue;
    values[assignment.position]?.set(assignment.port, assignment);
    accepted.push(assignment);
  }
  return values;
}
