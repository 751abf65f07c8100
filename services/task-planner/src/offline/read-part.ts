import { readSelections } from "@weir/agent";
import type { Plan } from "@weir/core";
import { stem, type Token, tokenize, wordClass } from "@weir/search";
import { callsFor, planByWords } from "../draft-plan.ts";
import type { BuiltStep } from "../grounded/build-plan.ts";
import { isImplied, names, phrasesOf } from "../grounded/coverage.ts";
import type { Call } from "../grounded/read-calls.ts";
import { overlaps } from "../text/mentions.ts";
import type { Dialogue } from "./dialogue.ts";
import { thingOf } from "./rows.ts";
import { followSelection } from "./selections.ts";

const MAX_PARTIAL_CALLS = 2;

/** A call of one agent that the words alone do not complete. */
export interface PartialCall {
  readonly agent: string;
  readonly plan: Plan;
  /** The inputs that have no value. */
  readonly missing: readonly string[];
  /** The words that no input took. */
  readonly leftOut: readonly string[];
  /** Those words as one phrase that could name rows: "the latest order of Ada", "the second one", "it". */
  readonly reference?: string;
  /** Whether the request names the agent's action, and not only its outputs, which the data may hold too. */
  readonly isNamed: boolean;
}

/** What the agents could make of one request. */
export interface AgentParse {
  /** A plan that accounts for every word, if there is one. */
  readonly plan?: Plan;
  readonly isComplete: boolean;
  readonly partial: readonly PartialCall[];
}

/**
 * Parses a request as calls of agents. The result is recorded as a step, since what the planner has learned and what
 * agents have selected may change before a turn resumes after a crash.
 */
export async function readPart(request: string, dialogue: Dialogue): Promise<AgentParse> {
  const { drafting, turn } = dialogue;
  const { selected, ...parse } = await turn.ctx.step(dialogue.nextId(), async () => {
    const { plan, isComplete } = await planByWords(request, drafting);
    const things = new Set(turn.context.tables?.flatMap(({ table }) => thingOf(table.name)));
    const calls = isComplete ? [] : callsFor(request, drafting).slice(0, MAX_PARTIAL_CALLS);
    const { revision, selections } = readSelections(turn.ctx);
    const isNew = revision > (dialogue.memo.selectionsRevision ?? 0);
    return {
      plan,
      isComplete,
      partial: calls.flatMap((call) => toPartial(call, request, things)),
      selected: isNew ? { revision, selections: selections.slice(-1) } : undefined,
    };
  });
  if (selected) followSelection(selected, dialogue);
  return parse;
}

function toPartial({ entry, built, leftOut }: Call, request: string, things: ReadonlySet<string>): PartialCall[] {
  const step = built.steps[0] as BuiltStep;
  const reference = referenceIn(request, step, leftOut, things);
  // The words that name the rows must not also count as naming the agent, or "list the boats" would call an agent that
  // locates boats.
  const rest = tokenize(reference === undefined ? request : request.replace(reference, " "));
  const writes = entry.agent.effect !== "read";
  if (!writes && !names(step, rest) && !isImplied(step)) return [];
  const missing = built.questions.map(({ port }) => port);
  const isNamed = writes || names(step, rest, { byOutputs: false });
  return [{ agent: entry.name, plan: built.plan, missing, leftOut: phrasesOf(leftOut, request), reference, isNamed }];
}

/**
 * The phrase that may refer to rows: the unused words, widened to their noun phrase, or a pronoun if all words were
 * used.
 */
function referenceIn(
  request: string,
  step: BuiltStep,
  leftOut: readonly Token[],
  things: ReadonlySet<string>,
): string | undefined {
  const tokens = tokenize(request);
  const isPlaced = (token: Token): boolean => step.spans.some((span) => overlaps(span, token));
  const pointers = tokens.filter(
    (token) => /^(?:it|its|them|that|this|those|these|both)$/.test(token.word) && !isPlaced(token),
  );
  const core = leftOut.length > 0 ? leftOut : pointers.slice(0, 1);
  let [from, to] = [core[0], core.at(-1)].map((token) => tokens.findIndex(({ start }) => start === token?.start)) as [
    number,
    number,
  ];
  if (from < 0) return undefined;
  const word = (at: number): string => (tokens[at] && !isPlaced(tokens[at]) ? tokens[at].word : "");
  const isThing = (at: number): boolean =>
    things.has(stem(word(at))) && (at > 0 || !step.entry.verbs.has(stem(word(at))));
  const determines = (at: number): boolean =>
    /^(?:article|quantifier|demonstrative|pronoun)$/.test(wordClass(word(at)) ?? "");
  while (
    isThing(from - 1) ||
    determines(from - 1) ||
    (wordClass(word(from - 1)) === "preposition" && (isThing(from - 2) || /^(?:all|each|both)$/.test(word(from - 2))))
  )
    from--;
  while (
    isThing(to + 1) ||
    tokens[to + 1]?.kind === "possessive" ||
    (word(to + 1) === "of" && determines(to + 2)) ||
    (word(to) === "of" && determines(to + 1))
  )
    to++;
  const phrase = tokens.slice(from, to + 1);
  // Reject a phrase that includes a condition, a question or a second request, since it does more than name rows.
  const isRelative = (at: number): boolean => at > 1 && /^(?:that|which|who)$/.test(phrase[at - 1]?.word ?? "");
  const isClause =
    /^(?:which|who)\b/i.test(request) ||
    phrase.some((token, at) => {
      const kind = wordClass(token.word) ?? "";
      const isVerb = /^(?:auxiliary|modal)$/.test(kind) && !isRelative(at);
      const opens = at === 0 && /^(?:question|negation|relation)$/.test(kind);
      return isPlaced(token) || kind === "condition" || /^(?:or|many|much)$/.test(token.word) || isVerb || opens;
    });
  return isClause ? undefined : request.slice(phrase[0]?.start, phrase.at(-1)?.end);
}
