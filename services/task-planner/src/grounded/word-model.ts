import { setImmediate as breathe } from "node:timers/promises";
import { terms } from "@weir/search";
import { softmax } from "./choice-model.ts";
import { type Cues, CueTable } from "./cue-table.ts";

/** Stands for the end of a plan, and for what comes before its first step. No agent can have this name. */
export const END = "";

/** A request's cues with the agents that served it, in order. */
export interface CuedRoute {
  readonly cues: Cues;
  readonly agents: readonly string[];
}

const EPOCHS = 5;
const RATE = { presence: 3, order: 0.7 } as const;
const PRESENCE_BIAS = -4;
const NAME_TERM_WEIGHT = 0.5;
const HISTORY_WEIGHT = 0.5;
/** Training shares its thread with whatever else the process serves. */
const MAX_BLOCKING_MS = 20;

/**
 * Two linear models over the words of a request: which agents its plan holds, and which comes next. An agent is
 * known by its name and by each word of it, so what is learned of `getInvoiceTotal` also helps `getOrderTotal`.
 */
export class WordModel {
  /** `END` and each agent that has been seen. Each has the column of its position, and the terms follow. */
  readonly #names: readonly string[];
  readonly #termColumns = new Map<string, number>();
  readonly #termsOf: readonly (readonly number[])[];
  readonly #positions: ReadonlyMap<string, number>;
  readonly #presence: CueTable;
  readonly #order: CueTable;

  static async train(routes: readonly CuedRoute[]): Promise<WordModel> {
    const model = new WordModel([END, ...new Set(routes.flatMap(({ agents }) => agents))]);
    const lessons = routes.map((route) => ({
      ...route,
      histories: [...route.agents, END].map((_, step) => historyCues(route.agents.slice(0, step))),
    }));
    let restedAt = performance.now();
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const { histories, ...route } of shuffled(lessons, epoch)) {
        model.#learn(route, histories, 1 - epoch / EPOCHS);
        if (performance.now() - restedAt > MAX_BLOCKING_MS) restedAt = await breathe().then(() => performance.now());
      }
    }
    return model;
  }

  private constructor(names: readonly string[]) {
    this.#names = names;
    this.#positions = new Map(names.map((name, i) => [name, i]));
    for (const term of new Set(names.flatMap(terms)))
      this.#termColumns.set(term, names.length + this.#termColumns.size);
    this.#termsOf = names.map((name) => this.#columnsOfTerms(name));
    this.#presence = new CueTable(names.length + this.#termColumns.size);
    this.#order = new CueTable(names.length + this.#termColumns.size);
  }

  /** The log-odds that an agent is in the plan, above those of an agent of which nothing is known. */
  presence(cues: Cues): (agent: string) => number {
    return this.#scorer(this.#presence.sum(cues));
  }

  /** After some agents, the score of each as the next one, or of `END`. */
  order(cues: Cues): (chosen: readonly string[]) => (agent: string) => number {
    const base = this.#order.sum(cues);
    return (chosen) => this.#scorer(this.#order.sum(historyCues(chosen), base));
  }

  /** One step of stochastic gradient descent on each model. */
  #learn({ cues, agents }: CuedRoute, histories: readonly Cues[], pace: number): void {
    const taken = [...agents, END].map((agent) => this.#positions.get(agent) as number);
    const sums = this.#presence.sum(cues);
    const misses = this.#scores(sums).map((score) => -presenceChance(score));
    for (const position of new Set(taken.slice(0, -1))) (misses[position] as number)++;
    this.#presence.add(cues, this.#spread(misses, sums.fill(0)), pace * RATE.presence);

    const base = this.#order.sum(cues);
    const total = sums.fill(0);
    for (const [step, history] of histories.entries()) {
      const scores = this.#order.sum(history, base);
      const errors = softmax(this.#scores(scores)).map((share, i) => Number(i === taken[step]) - share);
      this.#order.add(history, this.#spread(errors, scores.fill(0)), pace * RATE.order);
      this.#spread(errors, total);
    }
    this.#order.add(cues, total, pace * RATE.order);
  }

  #scores(sums: Float32Array): number[] {
    return this.#termsOf.map((columns, i) => (sums[i] as number) + sumOfTerms(sums, columns));
  }

  #scorer(sums: Float32Array): (agent: string) => number {
    return (agent) => {
      const at = this.#positions.get(agent);
      if (at === undefined) return sumOfTerms(sums, this.#columnsOfTerms(agent));
      return (sums[at] as number) + sumOfTerms(sums, this.#termsOf[at] as number[]);
    };
  }

  /** Adds each agent's error to its own column and to those of its terms. */
  #spread(errors: readonly number[], slope: Float32Array): Float32Array {
    for (let i = 0; i < this.#names.length; i++) {
      const error = errors[i] as number;
      (slope[i] as number) += error;
      for (const column of this.#termsOf[i] as number[]) (slope[column] as number) += NAME_TERM_WEIGHT * error;
    }
    return slope;
  }

  #columnsOfTerms(name: string): number[] {
    return [...new Set(terms(name))].flatMap((term) => this.#termColumns.get(term) ?? []);
  }
}

export const presenceChance = (score: number): number => 1 / (1 + Math.exp(-score - PRESENCE_BIAS));

function sumOfTerms(sums: Float32Array, columns: readonly number[]): number {
  let sum = 0;
  for (const column of columns) sum += sums[column] as number;
  return NAME_TERM_WEIGHT * sum;
}

function historyCues(chosen: readonly string[]): Cues {
  const last = chosen.at(-1) ?? END;
  return [
    [`#step:${chosen.length}`, 1],
    [`#last:${last}`, 1],
    ...terms(last).map((term) => [`#last-term:${term}`, HISTORY_WEIGHT] as const),
    ...chosen.map((name) => [`#chosen:${name}`, 1] as const),
  ];
}

/** A fixed order for each seed, so that every replica learns the same. */
export function shuffled<T>(items: readonly T[], seed: number): T[] {
  const mix = (value: number): number => Math.imul(value ^ (value >>> 15), 0x85ebca6b) >>> 0;
  return items
    .map((item, i) => ({ item, key: mix(mix(mix(i + 1) + seed)) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
