import { isOptionalPort, type JsonObject } from "@weir/core";
import { type Span, stem, type Token, terms, tokenize, wordClass } from "@weir/search";
import type { Entry } from "../catalog.ts";
import { isNeutral, overlaps } from "../text/mentions.ts";
import type { BuiltPlan, BuiltStep } from "./build-plan.ts";
import { isLikeExample, isNumeric, takesId } from "./ports.ts";
import type { ValueCandidate } from "./value-candidates.ts";
import type { RequestText } from "./values.ts";

/** For each question word, the terms of which an agent must have one (or the word itself) to answer it. */
const ANSWERED_BY: Readonly<Record<string, readonly string[]>> = {
  where: terms("location position place track"),
  when: terms("date time eta"),
  who: terms("name person owner"),
  why: terms("reason cause"),
  many: terms("count"),
};
const GETTING = new Set(terms("get give show list find fetch look return retrieve read"));
/** Matches the polite words that may come before the verb of a command. */
const POLITE_OPENING =
  /^(?:(?:please|kindly|just|ok|okay|now|also|and|then|so|thanks|yes|hi|hello|hey|,|go ahead|let us|(?:can|could|would|will) you|(?:i|we) (?:want|need|would like|have) to) )*/;
/** Matches a generic verb whose object names the action, as in "issue a refund". */
const LIGHT_VERB = /^(?:issue|make|do|process|start|(?:i|we) (?:want|need|would like)) an? /;

export interface Coverage {
  /** The words of the request that the plan does not account for. */
  readonly leftOut: readonly Token[];
  /** A step that the request does not ask for: one that it never names, or a write that it does not command. */
  readonly unasked: Entry | undefined;
}

export interface CoverageInput extends RequestText {
  /** The stems in accepted requests for these agents, excluding their values. */
  readonly acceptedTerms?: ReadonlySet<string>;
}

/**
 * Finds the words of the request that a plan ignores, and any step that the request did not ask for. A plan may run
 * only if there are neither.
 */
export function checkCoverage({ steps }: BuiltPlan, requestText: CoverageInput): Coverage {
  const { wanted, clauses, acceptedTerms } = requestText;
  const placed = steps.flatMap(({ spans }) => spans);
  const all = tokenize(wanted);
  const free = all.filter((token) => !placed.some((span) => overlaps(span, token)));
  const wordsOf = (step: BuiltStep): Token[] => free.filter((token) => overlaps(token, clauses[step.clause] as Span));
  const isReadOnly = steps.every(({ entry }) => entry.agent.effect === "read");
  const isAccepted = ({ word }: Token): boolean =>
    isReadOnly && !wordClass(word) && acceptedTerms?.has(stem(word)) === true;
  const isServed = (token: Token): boolean =>
    isNeutral(token) ||
    isAccepted(token) ||
    steps.some((step) => explains(step, token, all) || isPassedOn(step, token, requestText));
  const isAsked = (step: BuiltStep): boolean =>
    step.entry.agent.effect === "read"
      ? step.passes !== undefined || names(step, free) || isImplied(step) || free.some(isAccepted)
      : isOrdered(step.entry, wordsOf(step), clauses[step.clause] as Span);
  // A read-only step need not be named in the request if it feeds, or is fed by, a step that is.
  const linked = (at: number): number[] =>
    steps.flatMap(({ feeders }, i) => (feeders.includes(at) || steps[at]?.feeders.includes(i) ? i : []));
  const asked = new Set(steps.flatMap((step, at) => (isAsked(step) ? at : [])));
  for (const at of asked)
    for (const other of linked(at)) if (steps[other]?.entry.agent.effect === "read") asked.add(other);
  return { leftOut: free.filter((token) => !isServed(token)), unasked: steps.find((_, at) => !asked.has(at))?.entry };
}

/** Whether a word belongs to what a step does, takes or gives. */
function explains(step: BuiltStep, token: Token, tokens: readonly Token[]): boolean {
  const { entry, values } = step;
  const { kind, word } = token;
  const term = stem(word);
  if (kind !== "word") return false;
  const next = tokens[tokens.indexOf(token) + 1];
  if (entry.verbs.has(term) || (next && !wordClass(word) && isTypedCode(step, next))) return true;
  // An optional input's name counts only if it got a value. Otherwise the request asks for something that the step will
  // not do.
  const ports = Object.entries(entry.agent.inputs).filter(
    ([port, schema]) => values.has(port) || !isOptionalPort(schema),
  );
  if (ports.some(([port]) => terms(port).includes(term) || (takesId(port) && /^(?:id|number)$/.test(word))))
    return true;
  if (entry.agent.effect !== "read")
    return (
      entry.actionTerms.has(term) ||
      (LIGHT_VERB.test(`${word} a `) && next !== undefined && wordClass(next.word) === "article")
    );
  if (/^(?:what|which|how|all|any|some|every|each)$/.test(word)) return true;
  const countsOwn = entry.terms.has(stem(next?.word ?? "")) || entry.outputTerms.has(stem(next?.word ?? ""));
  if (word === "many") return (countsOwn && givesNumber(entry)) || isImplied(step) || answers(entry, word);
  if (word === "much") return givesNumber(entry) || isImplied(step);
  if (wordClass(word) === "question") return answers(entry, word);
  if (wordClass(word) === "modal") return tokenize(entry.agent.description).some((own) => own.word === word);
  const isUnusedInput = Object.keys(entry.agent.inputs).some((port) => terms(port).includes(term));
  if (wordClass(word) !== undefined)
    return wordClass(word) !== "negation" && entry.agent.name.toLowerCase().includes(word);
  return entry.nameTerms.includes(term) || (!isUnusedInput && (entry.terms.has(term) || entry.outputTerms.has(term)));
}

/** A code whose form shows what it is may follow any noun: "package TRK-123456". */
function isTypedCode({ entry, values }: BuiltStep, token: Token): boolean {
  const isIt = ([port, { mention }]: [string, ValueCandidate]): boolean =>
    mention?.start === token.start && isLikeExample(mention.text, entry.agent.inputs[port] as JsonObject);
  return entry.agent.effect === "read" && [...values].some(isIt);
}

function answers({ agent, terms: own, outputTerms }: Entry, word: string): boolean {
  const isSaid = tokenize(agent.description).some((token) => token.word === word);
  return isSaid || (ANSWERED_BY[word] ?? []).some((term) => own.has(term) || outputTerms.has(term));
}

function givesNumber({ outputSchemas }: Entry): boolean {
  return outputSchemas.some(isNumeric);
}

/**
 * Whether a word is accounted for because the step receives the request's text. That covers the step's own clause, and
 * text after a colon. For a write or an extracted record it does not cover a negation, a condition, a comparison or
 * "how many".
 */
function isPassedOn({ entry, clause, passes }: BuiltStep, token: Token, { wanted, clauses }: RequestText): boolean {
  const own = clauses.find((each) => overlaps(each, token));
  if (passes === undefined || !own) return false;
  const isContent = wanted.slice(0, token.start).includes(": ");
  const isOwn = own === clauses[clause] || terms(own.text).some((term) => entry.terms.has(term));
  if (passes === "text" && (isContent || entry.agent.effect === "read")) return isContent || isOwn;
  const restricts = ["negation", "condition", "relation"].includes(wordClass(token.word) ?? "");
  return isOwn && !restricts && !/^(?:many|much|why|or)$/.test(token.word);
}

/** Whether the request names what a read-only step does or returns. Naming one of its inputs is not enough. */
export function names({ entry }: BuiltStep, tokens: readonly Token[], { byOutputs = true } = {}): boolean {
  const inputWords = tokenize(
    Object.keys(entry.agent.inputs)
      .join(" ")
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "),
  );
  const isInput = (word: string): boolean =>
    inputWords.some((input) => word === input.word || word === `${input.word}s`);
  const said = new Set(tokens.map(({ word }) => stem(word)));
  // "Show boat 5" asks for an agent that gets a boat, and not for one that locates it.
  const onlyGets = [...entry.verbs].some((verb) => GETTING.has(verb));
  if (onlyGets && entry.objectTerms.length > 0 && entry.objectTerms.every((term) => said.has(term))) return true;
  return tokens.some(({ word }) => {
    if (word === "where") return answers(entry, word);
    const isOwn =
      entry.terms.has(stem(word)) || entry.verbs.has(stem(word)) || (byOutputs && entry.outputTerms.has(stem(word)));
    return isOwn && !wordClass(word) && !isInput(word);
  });
}

/**
 * Whether the values alone imply the step, as in "80 pounds in euros": a target currency, or several values from fixed
 * lists.
 */
export function isImplied({ entry, values }: BuiltStep): boolean {
  const isListed = ([port, { mention }]: [string, ValueCandidate]): boolean =>
    entry.agent.inputs[port]?.enum !== undefined || mention?.kind === "currency";
  const isTarget = ({ mention }: ValueCandidate): boolean =>
    mention?.kind === "currency" && /^(?:in|into|to)$/.test(mention.before[0] ?? "");
  return [...values].filter(isListed).length >= 2 || [...values.values()].some(isTarget);
}

/** Whether a clause commands an agent to act: it starts with the agent's verb, and is not a question. */
export function isOrdered(entry: Entry, tokens: readonly Token[], clause: Span): boolean {
  const said = `${tokens.map(({ word }) => word).join(" ")} `;
  const opening = POLITE_OPENING.exec(said)?.[0] ?? "";
  const [verb = ""] = said.slice(opening.length).replace(LIGHT_VERB, "").split(" ");
  const isQuestion = clause.text.trimEnd().endsWith("?") && !/\b(?:you|please)\b/.test(opening);
  // A plural or a past tense is not a command: "refunds", "booked".
  return !isQuestion && entry.verbs.has(stem(verb)) && !/(?:[^s]s|[^e]ed|.{3}ing)$/.test(verb);
}

/** The runs of neighbouring words among some tokens, as they were typed. */
export function phrasesOf(tokens: readonly Span[], request: string): string[] {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of tokens) {
    const last = runs.at(-1);
    if (last && tokenize(request.slice(last.end, start)).every(isNeutral)) last.end = end;
    else runs.push({ start, end });
  }
  return runs.map(({ start, end }) => request.slice(start, end));
}
