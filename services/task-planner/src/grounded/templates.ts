import { agentsOfPlan, allSteps, type Binding, exactNumber, type Json, type Plan, rewriteSteps } from "@weir/core";
import type { PlanExample } from "@weir/messages";
import { isStopWord, stem, type Token, tokenize } from "@weir/search";
import { findMentions, type Mention, type MentionKind, overlaps } from "../text/mentions.ts";

const MAX_TEMPLATE_TOKENS = 200;
const MAX_SLOTS = 12;
/** A part of a template: a literal word, or a slot for one of the plan's values. */
type Part = string | { readonly value: string | number; readonly kind: MentionKind };

interface Template extends PlanExample {
  readonly parts: readonly Part[];
}

const wordsIn = (text: string): Token[] => tokenize(text).filter(({ kind }) => kind !== "punctuation");
const keyOf = (agents: readonly string[]): string => [...new Set(agents)].sort().join();
const spelling = ({ word, value }: Token): string => value?.toLowerCase() ?? word;

/**
 * Accepted plans as templates. A new request matches one if it differs only in the values that the plan took from its
 * request.
 */
export class Templates {
  readonly #templates: readonly Template[];
  readonly #acceptedTerms = new Map<string, Set<string>>();

  /** If several templates match a request, the earlier example comes first. */
  constructor(examples: readonly PlanExample[]) {
    this.#templates = examples.map((example) => ({ ...example, parts: partsOf(example) }));
    for (const { request, plan, parts } of this.#templates) {
      const slots = parts.filter((part) => typeof part !== "string");
      // Skip a plan with a value that is not in its request: some word may have implied that value, so its words are
      // not safe to ignore.
      if (valuesOf(plan).some((value) => value !== request && !slots.some((slot) => slot.value === value))) continue;
      const key = keyOf(agentsOfPlan(plan));
      const words = this.#acceptedTerms.get(key) ?? new Set();
      for (const part of parts) if (typeof part === "string" && /^\p{L}+$/u.test(part)) words.add(stem(part));
      this.#acceptedTerms.set(key, words);
    }
  }

  /** The stems that accepted requests for exactly these agents had, beside their values. */
  termsAcceptedFor(agents: readonly string[]): ReadonlySet<string> | undefined {
    return this.#acceptedTerms.get(keyOf(agents));
  }

  /** @example // "Greet Bob in German" gets the plan of "Greet Ada in French", with both values replaced */
  adapt(request: string): Plan[] {
    const tokens = wordsIn(request);
    const mentions = findMentions(request, () => false);
    // A question must not match a command: "Refund order 7?" is not "Refund order 7".
    const alike = this.#templates.filter((template) => template.request.includes("?") || !request.includes("?"));
    const fitting = alike.flatMap((template) => {
      const values = tokens.length > 0 ? fit(template.parts, tokens, mentions) : undefined;
      return values ? [{ template, values, changes: [...values].filter(([old, fresh]) => old !== fresh).length }] : [];
    });
    return fitting
      .sort((a, b) => a.changes - b.changes)
      .map(({ template, values }) => replaceValues(template.plan, values.set(template.request, request)));
  }
}

function valuesOf(plan: Plan): (string | number)[] {
  const bindings = allSteps(plan).flatMap(({ inputs }) => Object.values(inputs));
  return [...new Set(bindings.flatMap((binding) => ("value" in binding ? scalarsOf(binding.value) : [])))];
}

function partsOf({ request, plan }: PlanExample): Part[] {
  const tokens = wordsIn(request);
  const mentions = tokens.length > MAX_TEMPLATE_TOKENS ? [] : findMentions(request, () => false);
  const slots = valuesOf(plan)
    .slice(0, MAX_SLOTS)
    .flatMap((value) => {
      const isIt = (mention: Mention): boolean =>
        String(valueLike(mention, value)).toLowerCase() === String(value).toLowerCase();
      const [mention, twin] = mentions.filter(isIt);
      // A value that occurs twice in the request gets no slot, since it is unclear which one the plan used.
      return mention && !twin && value !== request ? { value, mention } : [];
    });
  const parts = tokens.flatMap((token): Part[] => {
    const slot = slots.find(({ mention }) => overlaps(mention, token));
    if (!slot) return [spelling(token)];
    return slot.mention.start === token.start ? [{ value: slot.value, kind: slot.mention.kind }] : [];
  });
  const saysSomething = parts.some((part) => typeof part === "string" && !isStopWord(part));
  // A number derived from another, such as half of a total, would not be updated when a slot changes.
  const isDerived = valuesOf(plan).some(
    (value) => typeof value === "number" && !slots.some((it) => it.value === value),
  );
  const takesNumbers = slots.some(({ mention }) => mention.kind === "number");
  return saysSomething && !(isDerived && takesNumbers) ? parts : tokens.map(spelling);
}

/** Converts a mention to a value of the same type as `like`. */
function valueLike({ kind, text, value = text }: Mention, like: string | number): string | number {
  return typeof like === "number" || kind === "percent" ? exactNumber(value) : value;
}

function scalarsOf(value: Json | undefined): (string | number)[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(scalarsOf);
  return typeof value === "string" || typeof value === "number" ? [value] : [];
}

type Values = Map<string | number, string | number>;

/**
 * Matches a request against a template. Every word must be the same, and each slot takes one value of its original
 * kind.
 */
function fit(parts: readonly Part[], tokens: readonly Token[], mentions: readonly Mention[]): Values | undefined {
  const values: Values = new Map();
  let at = 0;
  for (const part of parts) {
    const token = tokens[at];
    if (typeof part === "string") {
      if (!token || spelling(token) !== part) return undefined;
      at++;
      continue;
    }
    const mention = mentions.find(({ start, kind }) => start === token?.start && kind === part.kind);
    if (!mention) return undefined;
    values.set(part.value, valueLike(mention, part.value));
    at = tokens.findLastIndex(({ end }) => end <= mention.end) + 1;
  }
  return at === tokens.length ? values : undefined;
}

function replaceValues(plan: Plan, values: Values): Plan {
  const replace = (value: Json): Json =>
    JSON.parse(JSON.stringify(value), (_key, part: string | number) => values.get(part) ?? part);
  const rebind = (binding: Binding): Binding =>
    "value" in binding ? { ...binding, value: replace(binding.value) } : binding;
  return rewriteSteps(plan, (step) => ({
    ...step,
    inputs: Object.fromEntries(Object.entries(step.inputs).map(([port, binding]) => [port, rebind(binding)])),
  }));
}
