import { allSteps, type Binding, type Json, type Plan, type PlanExample, rewriteSteps } from "@weir/core";
import { isStopWord } from "@weir/search";

/** A new value may be this many words longer than the one that it stands in for. */
const MAX_EXTRA_WORDS = 2;
const MAX_TEMPLATE_TOKENS = 200;
const MAX_SLOTS = 12;
const TOKEN = /[\p{L}\p{M}\p{N}]+(?:[.@:/_'’+-][\p{L}\p{M}\p{N}]+)*/gu;

interface Token {
  readonly word: string;
  readonly start: number;
  readonly end: number;
}

/** A word that must be there, or the place of one of the plan's values. */
type Part = string | { readonly value: string | number; readonly words: readonly string[] };

interface Template extends PlanExample {
  readonly parts: readonly Part[];
}

const tokenize = (text: string): Token[] =>
  [...text.matchAll(TOKEN)].map(({ 0: word, index: start }) => ({
    word: word.toLowerCase(),
    start,
    end: start + word.length,
  }));

/** Accepted plans, found by requests that differ from theirs only in the values that the plans took from them. */
export class Templates {
  readonly #templates: readonly Template[];

  /** Where several fit a request, the earlier one comes first. */
  constructor(examples: readonly PlanExample[]) {
    this.#templates = examples.map((example) => ({ ...example, parts: partsOf(example) }));
  }

  /** @example // "Greet Bob in German" gets the plan of "Greet Ada in French", with both values replaced */
  adapt(request: string): Plan[] {
    const tokens = tokenize(request);
    const fitting = this.#templates.flatMap((template) => {
      const values = tokens.length > 0 ? fit(template.parts, tokens, request) : undefined;
      return values ? [{ template, values, changes: [...values].filter(([old, fresh]) => old !== fresh).length }] : [];
    });
    return fitting
      .sort((a, b) => a.changes - b.changes)
      .map(({ template, values }) => replaceValues(template.plan, values.set(template.request, request)));
  }
}

function partsOf({ request, plan }: PlanExample): Part[] {
  const parts: Part[] = tokenize(request).map(({ word }) => word);
  const bindings = allSteps(plan).flatMap(({ inputs }) => Object.values(inputs));
  const values = new Set(bindings.flatMap((binding) => ("value" in binding ? scalarsOf(binding.value) : [])));
  for (const value of parts.length > MAX_TEMPLATE_TOKENS ? [] : [...values].slice(0, MAX_SLOTS)) {
    const words = tokenize(String(value)).map(({ word }) => word);
    const places = parts.flatMap((_, at) => (words.every((word, i) => parts[at + i] === word) ? [at] : []));
    // A value that the request holds twice cannot be told from its twin.
    if (places.length === 1 && value !== request) parts.splice(places[0] as number, words.length, { value, words });
  }
  const saysSomething = parts.some((part) => typeof part === "string" && !isStopWord(part));
  return saysSomething ? parts : tokenize(request).map(({ word }) => word);
}

function scalarsOf(value: Json | undefined): (string | number)[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(scalarsOf);
  return typeof value === "string" || typeof value === "number" ? [value] : [];
}

type Values = Map<string | number, string | number>;

/** Each slot takes the words up to the next fixed word, so that matching never backtracks. */
function fit(parts: readonly Part[], tokens: readonly Token[], request: string): Values | undefined {
  const values: Values = new Map();
  let at = 0;
  for (const [i, part] of parts.entries()) {
    if (typeof part === "string") {
      if (tokens[at++]?.word !== part) return undefined;
      continue;
    }
    const next = parts[i + 1];
    const ownEnd = next === undefined ? tokens.length : at + part.words.length;
    const end = typeof next === "string" ? tokens.findIndex(({ word }, j) => j > at && word === next) : ownEnd;
    const taken = end > at && end <= tokens.length ? tokens.slice(at, end) : [];
    const value = valueFrom(part, taken, request);
    if (value === undefined) return undefined;
    values.set(part.value, value);
    at = end;
  }
  return at === tokens.length ? values : undefined;
}

function valueFrom(slot: Exclude<Part, string>, taken: readonly Token[], request: string): string | number | undefined {
  const [first, last] = [taken[0], taken.at(-1)];
  if (!first || !last || taken.length > slot.words.length + MAX_EXTRA_WORDS) return undefined;
  const isNegative = request[first.start - 1] === "-";
  const text = request.slice(isNegative ? first.start - 1 : first.start, last.end);
  if (typeof slot.value === "number")
    return /^-?[\d,.]+$/.test(text) ? Number(text.replaceAll(",", "")) || undefined : undefined;
  if (taken.map(({ word }) => word).join() === slot.words.join()) return slot.value;
  // "Ada and Bob" is not one name, and "everyone" is none.
  const isLike = /\p{Lu}/u.test(text) === /\p{Lu}/u.test(slot.value) && /\d/.test(text) === /\d/.test(slot.value);
  const isJoined = taken.some(({ word }) => isStopWord(word) && !slot.words.includes(word)) || /[,;]/.test(text);
  return isLike && !isJoined && tokenize(slot.value).at(-1)?.end === slot.value.length ? text : undefined;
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
