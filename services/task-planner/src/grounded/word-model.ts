import { setImmediate as breathe } from "node:timers/promises";
import { splitWords, stem, terms } from "@weir/search";
import { QUOTATION } from "../text/clauses.ts";
import { addScaled, softmax } from "./choice-model.ts";

/** A request with the agents that served it, in order. */
export interface Route {
  readonly request: string;
  readonly agents: readonly string[];
}

/** Named features with their values. */
export type Cues = ReadonlyMap<string, number>;

/** Stands for the end of a plan, and for what comes before its first step. No agent can have this name. */
export const END = "";

/** Bounds each of the two tables, at four bytes a weight. The rarest cues are left out. */
const MAX_WEIGHTS = 8_000_000;
const EPOCHS = 8;
const RATE = { presence: 2, order: 0.6 } as const;
const PRESENCE_BIAS = -4;
const NAME_TERM_WEIGHT = 0.5;
const HISTORY_WEIGHT = 0.5;
const ROUTES_BETWEEN_BREATHS = 200;

/**
 * Two linear models over the words of a request: which agents its plan holds, and which comes next. An agent is
 * known by its name and by each word of it, so what is learned of `GetMovieImage` also helps `GetTVImage`.
 */
export class WordModel {
  /** Each agent that has been seen, and `END`, with its columns in the tables. Its own comes first. */
  readonly #columns = new Map<string, number[]>();
  readonly #termColumns = new Map<string, number>();
  readonly #rarity = new Map<string, number>();
  readonly #presence = new Map<string, Float32Array>();
  readonly #order = new Map<string, Float32Array>();
  #width = 0;

  static async train(routes: readonly Route[]): Promise<WordModel> {
    const model = new WordModel(routes);
    const cued = routes.map(({ request, agents }) => ({ cues: model.cuesOf(request), agents }));
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const [i, { cues, agents }] of shuffled(cued, epoch).entries()) {
        model.#learn(cues, agents, 1 - epoch / EPOCHS);
        if (i % ROUTES_BETWEEN_BREATHS === 0) await breathe();
      }
    }
    return model;
  }

  private constructor(routes: readonly Route[]) {
    const names = [END, ...new Set(routes.flatMap(({ agents }) => agents))];
    this.#width = names.length;
    for (const term of new Set(names.flatMap(terms))) this.#termColumns.set(term, this.#width++);
    for (const [i, name] of names.entries()) this.#columns.set(name, [i, ...this.#columnsOfTerms(name)]);
    const counts = new Map<string, number>();
    for (const { request } of routes) {
      for (const cue of new Set(wordCues(request))) counts.set(cue, (counts.get(cue) ?? 0) + 1);
    }
    const common = [...counts].filter(([cue, count]) => count > 1 || !cue.includes(" ")).sort(([, a], [, b]) => b - a);
    for (const [cue, count] of common.slice(0, MAX_WEIGHTS / this.#width)) {
      this.#rarity.set(cue, Math.log(1 + routes.length / count));
    }
  }

  /** The request's known words and word pairs by tf-idf, at unit length. */
  cuesOf(request: string): Cues {
    const known = [...new Set(wordCues(request))].filter((cue) => this.#rarity.has(cue));
    const weights = known.map((cue) => (this.#rarity.get(cue) as number) * (cue.includes(" ") ? 0.5 : 1));
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
    return new Map(known.map((cue, i) => [cue, (weights[i] as number) / length]));
  }

  /** The log-odds that an agent is in the plan, above those of an agent of which nothing is known. */
  presence(cues: Cues): (agent: string) => number {
    const sums = this.#sum(this.#presence, cues);
    return (agent) => scoreOf(sums, this.#columns.get(agent) ?? this.#columnsOfTerms(agent));
  }

  /** After some agents, the score of each as the next one, or of `END`. */
  order(cues: Cues): (chosen: readonly string[]) => (agent: string) => number {
    const base = this.#sum(this.#order, cues);
    return (chosen) => {
      const sums = this.#sum(this.#order, historyCues(chosen), base);
      return (agent) => scoreOf(sums, this.#columns.get(agent) ?? this.#columnsOfTerms(agent));
    };
  }

  /** One step of stochastic gradient descent on each model. */
  #learn(cues: Cues, agents: readonly string[], pace: number): void {
    const names = [...this.#columns.keys()];
    const columns = [...this.#columns.values()];
    const sums = this.#sum(this.#presence, cues);
    const misses = names.map(
      (name, i) => Number(agents.includes(name)) - presenceChance(scoreOf(sums, columns[i] as number[])),
    );
    this.#add(this.#presence, cues, this.#spread(columns, misses), pace * RATE.presence);

    const base = this.#sum(this.#order, cues);
    const total = new Float32Array(this.#width);
    for (const [step, next] of [...agents, END].entries()) {
      const history = historyCues(agents.slice(0, step));
      const scores = this.#sum(this.#order, history, base);
      const shares = softmax(columns.map((own) => scoreOf(scores, own)));
      const slope = this.#spread(
        columns,
        shares.map((share, i) => Number(names[i] === next) - share),
      );
      this.#add(this.#order, history, slope, pace * RATE.order);
      addScaled(total, slope, 1);
    }
    this.#add(this.#order, cues, total, pace * RATE.order);
  }

  #columnsOfTerms(name: string): number[] {
    return [...new Set(terms(name))].flatMap((term) => this.#termColumns.get(term) ?? []);
  }

  #spread(columns: readonly number[][], errors: ArrayLike<number>): Float32Array {
    const slope = new Float32Array(this.#width);
    for (const [i, own] of columns.entries()) {
      for (const column of own)
        (slope[column] as number) += (errors[i] as number) * (column === i ? 1 : NAME_TERM_WEIGHT);
    }
    return slope;
  }

  #sum(table: Map<string, Float32Array>, cues: Cues, base?: Float32Array): Float32Array {
    const sums = base?.slice() ?? new Float32Array(this.#width);
    for (const [cue, value] of cues) {
      const row = table.get(cue);
      if (row) addScaled(sums, row, value);
    }
    return sums;
  }

  #add(table: Map<string, Float32Array>, cues: Cues, slope: Float32Array, rate: number): void {
    for (const [cue, value] of cues) {
      const row = table.get(cue) ?? new Float32Array(this.#width);
      table.set(cue, row);
      addScaled(row, slope, rate * value);
    }
  }
}

export const presenceChance = (score: number): number => 1 / (1 + Math.exp(-score - PRESENCE_BIAS));

function scoreOf(sums: Float32Array, columns: readonly number[]): number {
  return columns.reduce((sum, column, i) => sum + (sums[column] as number) * (i === 0 ? 1 : NAME_TERM_WEIGHT), 0);
}

function wordCues(request: string): string[] {
  const words = splitWords(request).map((word) => (/^\d/.test(word) ? "0" : stem(word)));
  const namesSomething = request.search(QUOTATION) >= 0 || /[\p{Ll},] \p{Lu}\p{Ll}/u.test(request);
  return [...words, ...words.slice(1).map((word, i) => `${words[i]} ${word}`), namesSomething ? "#named" : "#unnamed"];
}

function historyCues(chosen: readonly string[]): Cues {
  const last = chosen.at(-1) ?? END;
  return new Map([
    [`#step:${chosen.length}`, 1],
    [`#last:${last}`, 1],
    ...terms(last).map((term): [string, number] => [`#last-term:${term}`, HISTORY_WEIGHT]),
    ...chosen.map((name): [string, number] => [`#chosen:${name}`, 1]),
  ]);
}

/** A fixed order for each seed, so that every replica learns the same. */
export function shuffled<T>(items: readonly T[], seed: number): T[] {
  const keyOf = (i: number): number => Math.imul(Math.imul(i + 1, 0x9e3779b1) ^ (seed * 0x85ebca6b), 0xc2b2ae35) >>> 0;
  return items
    .map((item, i) => ({ item, key: keyOf(i) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
