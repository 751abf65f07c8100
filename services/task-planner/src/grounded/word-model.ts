import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import type { Catalog, Entry } from "../catalog.ts";
import { softmax } from "./choice-model.ts";
import { type SparseVector, SparseWeights } from "./sparse-weights.ts";

/** Stands for the end of a plan, and for what comes before its first step. No agent can have this name. */
export const END = "";

/** A request's features with the agents that served it, in order. */
export interface FeaturizedSequence {
  readonly features: SparseVector;
  readonly agents: readonly string[];
}

/** Bounds on the training epochs. A small set of examples gets more, to approach this many updates. */
const EPOCHS = { least: 5, most: 12, updates: 1000 } as const;
const RATE = { presence: 1.5, order: 1.2, history: 0.06 } as const;
const PRESENCE_BIAS = -4;
const TERM_WEIGHT = { name: 1, description: 0.5 } as const;
/** A word of a description counts if several agents have it, but not most. */
const SHARED_BY = { least: 3, mostShare: 0.8 } as const;
const CHOSEN_WEIGHT = 0.3;
/** Training yields to the event loop this often, since it shares its thread with the rest of the process. */
const MAX_BLOCKING_MS = 20;

/** The columns that an agent's score is the weighted sum of. */
type AgentColumns = readonly { readonly column: number; readonly weight: number }[];

/**
 * Two linear models over the words of a request: which agents its plan holds, and which comes next. An agent is known
 * by its name and by the words that it shares with others, so what is learned of `getInvoiceTotal` also helps
 * `getOrderTotal`.
 */
export class WordModel {
  readonly #catalog: Catalog;
  /** The weight column of `END` and of each agent seen in training. The columns for terms come after these. */
  readonly #positions: ReadonlyMap<string, number>;
  readonly #termColumns = new Map<string, number>();
  readonly #agentColumns = new Map<string, AgentColumns>();
  readonly #seen: readonly AgentColumns[];
  readonly #presence: SparseWeights;
  readonly #order: SparseWeights;

  static async train(sequences: readonly FeaturizedSequence[], catalog: Catalog): Promise<WordModel> {
    const model = new WordModel([END, ...new Set(sequences.flatMap(({ agents }) => agents))], catalog);
    const examples = sequences.map((sequence) => ({
      sequence,
      histories: [...sequence.agents, END].map((_, step) => model.#historyFeatures(sequence.agents.slice(0, step))),
    }));
    const epochs = Math.max(EPOCHS.least, Math.min(EPOCHS.most, Math.floor(EPOCHS.updates / sequences.length)));
    let yieldedAt = performance.now();
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const { sequence, histories } of shuffled(examples, epoch)) {
        model.#learn(sequence, histories, 1 - epoch / epochs);
        if (performance.now() - yieldedAt > MAX_BLOCKING_MS)
          yieldedAt = await yieldToEventLoop().then(() => performance.now());
      }
    }
    return model;
  }

  private constructor(names: readonly string[], catalog: Catalog) {
    this.#catalog = catalog;
    this.#positions = new Map(names.map((name, i) => [name, i]));
    const entries = names.flatMap((name) => catalog.get(name) ?? []);
    const shared = [...tally(entries.map(({ terms }) => terms))]
      .filter(([, count]) => count >= SHARED_BY.least && count <= SHARED_BY.mostShare * entries.length)
      .map(([term]) => term);
    for (const term of new Set([...entries.flatMap(({ nameTerms }) => nameTerms), ...shared])) {
      this.#termColumns.set(term, names.length + this.#termColumns.size);
    }
    this.#seen = names.map((name) => this.#columnsOf(name));
    this.#presence = new SparseWeights(names.length + this.#termColumns.size);
    this.#order = new SparseWeights(names.length + this.#termColumns.size);
  }

  /** Scores each agent by the log-odds that it is in the plan, relative to an unknown agent. */
  presence(features: SparseVector): (agent: string) => number {
    const sums = this.#presence.sum(features);
    return (agent) => scoreOf(sums, this.#columnsOf(agent));
  }

  /** Given the agents chosen so far, scores each agent, or `END`, as the next step. */
  order(features: SparseVector): (chosen: readonly string[]) => (agent: string) => number {
    const base = this.#order.sum(features);
    return (chosen) => {
      const sums = this.#order.sum(this.#historyFeatures(chosen), base);
      return (agent) => scoreOf(sums, this.#columnsOf(agent));
    };
  }

  /** One step of stochastic gradient descent on each model. */
  #learn({ features, agents }: FeaturizedSequence, histories: readonly SparseVector[], decay: number): void {
    const taken = [...agents, END].map((agent) => this.#positions.get(agent) as number);
    const sums = this.#presence.sum(features);
    const misses = this.#seen.map((agentColumns) => -presenceChance(scoreOf(sums, agentColumns)));
    for (const position of new Set(taken.slice(0, -1))) (misses[position] as number)++;
    this.#presence.add(features, this.#spread(misses, sums.fill(0)), decay * RATE.presence);

    const base = this.#order.sum(features);
    const total = sums.fill(0);
    for (const [step, history] of histories.entries()) {
      const scores = this.#order.sum(history, base);
      const shares = softmax(this.#seen.map((agentColumns) => scoreOf(scores, agentColumns)));
      const errors = shares.map((share, i) => Number(i === taken[step]) - share);
      this.#order.add(history, this.#spread(errors, scores.fill(0)), decay * RATE.history);
      this.#spread(errors, total);
    }
    this.#order.add(features, total, decay * RATE.order);
  }

  /** Adds each agent's error to its columns. */
  #spread(errors: readonly number[], gradient: Float32Array): Float32Array {
    for (let i = 0; i < errors.length; i++) {
      for (const { column, weight } of this.#seen[i] as AgentColumns)
        (gradient[column] as number) += weight * (errors[i] as number);
    }
    return gradient;
  }

  #columnsOf(name: string): AgentColumns {
    const known = this.#agentColumns.get(name);
    if (known) return known;
    const { terms = new Set<string>(), nameTerms = [] }: Partial<Entry> = this.#catalog.get(name) ?? {};
    const agentColumns = [
      { column: this.#positions.get(name), weight: 1 },
      ...[...terms].map((term) => ({
        column: this.#termColumns.get(term),
        weight: nameTerms.includes(term) ? TERM_WEIGHT.name : TERM_WEIGHT.description,
      })),
    ].flatMap(({ column, weight }) => (column === undefined ? [] : { column, weight }));
    this.#agentColumns.set(name, agentColumns);
    return agentColumns;
  }

  #historyFeatures(chosen: readonly string[]): SparseVector {
    const last = this.#columnsOf(chosen.at(-1) ?? END);
    return [
      [`#step:${chosen.length}`, 1],
      ...last.map(({ column, weight }) => [`#last:${column}`, weight] as const),
      ...chosen.map((name) => [`#chosen:${name}`, CHOSEN_WEIGHT] as const),
    ];
  }
}

export const presenceChance = (score: number): number => 1 / (1 + Math.exp(-score - PRESENCE_BIAS));

function scoreOf(sums: Float32Array, agentColumns: AgentColumns): number {
  let score = 0;
  for (const { column, weight } of agentColumns) score += weight * (sums[column] as number);
  return score;
}

/** Counts, for each key, the groups that contain it. */
export function tally(groups: readonly Iterable<string>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const group of groups) for (const key of group) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** A seeded shuffle, so that every replica trains the same model. */
export function shuffled<T>(items: readonly T[], seed: number): T[] {
  const mix = (value: number): number => Math.imul(value ^ (value >>> 15), 0x85ebca6b) >>> 0;
  return items
    .map((item, i) => ({ item, key: mix(mix(mix(i + 1) + seed)) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
