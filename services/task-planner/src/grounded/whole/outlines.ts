import type { Catalog, Entry } from "../../catalog.ts";
import { type Features, type Option, type Weights, weigh } from "../choice-model.ts";
import { largest, total } from "../evidence.ts";
import type { Expectation } from "./expectation.ts";
import type { Gist } from "./gist.ts";

/** Where fitting starts from. The features are scaled so that 1 is a fair guess for each that is sure to count. */
export const OUTLINE_WEIGHTS = {
  termOdds: 1,
  termShift: 1,
  terms: 0,
  cover: 1,
  agentShift: 0,
  uses: 0,
  described: 0,
  nameMeaning: 0,
  opens: 1,
  suitsNames: 1,
  leads: 0,
  follows: 1,
  affinity: 1,
  sharesTerm: 0,
  second: 0,
  later: 0,
};
export type OutlineFeature = keyof typeof OUTLINE_WEIGHTS;

const SCALE = { termOdds: 0.5, shift: 5 };
/** Bound the search: the agents that it tries, and the outlines of each length that it extends. */
const MAX_AGENTS = 40;
const BEAM = 40;

/** The agents of a plan, in order. */
export interface Outline {
  readonly steps: readonly Entry[];
  /** What each step added. */
  readonly gains: Option<OutlineFeature>;
  /** In log-odds. */
  readonly score: number;
}

export interface OutlineOptions {
  readonly catalog: Catalog;
  readonly gist: Gist;
  readonly expectation: Expectation;
  readonly weights: Weights<OutlineFeature>;
}

/** What speaks for an agent wherever it stands. */
interface Prospect {
  readonly features: Features<OutlineFeature>;
  readonly terms: readonly { readonly term: string; readonly odds: number; readonly shift: number }[];
  /** For each word of the request, how well the agent answers to it. */
  readonly covers: readonly number[];
}

const EMPTY: Outline = { steps: [], gains: [], score: 0 };

/** Scores outlines for one request. A word or a term counts once, however many steps answer to it. */
export class Outliner {
  readonly #options: OutlineOptions;
  readonly #prospects: ReadonlyMap<Entry, Prospect>;

  constructor(options: OutlineOptions) {
    this.#options = options;
    this.#prospects = new Map(options.catalog.entries.map((entry) => [entry, prospectOf(entry, options)]));
  }

  describe(steps: readonly Entry[]): Outline {
    return steps.reduce((outline, step) => this.#grow([outline], [step], 1)[0] as Outline, EMPTY);
  }

  /** The best outlines of up to `maxSteps` that a beam search meets, best first. */
  search(maxSteps: number, count: number): Outline[] {
    const { entries } = this.#options.catalog;
    const firsts = this.#grow([EMPTY], entries, MAX_AGENTS);
    const seconds = this.#grow(firsts.slice(0, 1), entries, MAX_AGENTS);
    const ranked = firsts.flatMap(({ steps }, i) => [...steps, ...(seconds[i]?.steps ?? [])]);
    const agents = [...new Set(ranked)].slice(0, MAX_AGENTS);
    const levels = [firsts];
    while (levels.length < maxSteps) levels.push(this.#grow(levels.at(-1)?.slice(0, BEAM) ?? [], agents, count));
    return best(levels.flat(), count);
  }

  /** The best of the outlines that are one of these with one of those agents after it. */
  #grow(outlines: readonly Outline[], agents: readonly Entry[], count: number): Outline[] {
    const grown = outlines.flatMap((outline) => {
      const gainsOf = this.#gainsAfter(outline.steps);
      return agents
        .filter((next) => !outline.steps.includes(next))
        .map((next) => {
          const gains = gainsOf(next);
          return { outline, next, gains, score: outline.score + weigh(this.#options.weights, gains) };
        });
    });
    return best(grown, count).map(({ outline, next, gains, score }) => ({
      steps: [...outline.steps, next],
      gains: [...outline.gains, ...gains],
      score,
    }));
  }

  #gainsAfter(steps: readonly Entry[]): (next: Entry) => Option<OutlineFeature> {
    const { expectation, gist, catalog } = this.#options;
    const last = steps.at(-1);
    const held = new Set(steps.flatMap(({ nameTerms }) => nameTerms));
    const covered = gist.kin.map((_, i) => largest(steps.map((step) => this.#prospects.get(step)?.covers[i] ?? 0)));
    return (next) => {
      const { features, terms, covers } = this.#prospects.get(next) as Prospect;
      const added = { termOdds: 0, termShift: 0, terms: 0, cover: 0 };
      let sharesTerm = 0;
      for (const { term, odds, shift } of terms) {
        if (last?.nameTerms.includes(term)) sharesTerm = Math.max(sharesTerm, rarityOf(term, catalog));
        if (held.has(term)) continue;
        added.termOdds += odds;
        added.termShift += shift;
        added.terms++;
      }
      for (let i = 0; i < covers.length; i++)
        added.cover += Math.max(0, (covers[i] as number) - (covered[i] as number));
      const placed = last
        ? {
            follows: Math.log(expectation.follows(next)),
            affinity: expectation.affinity(last, next),
            sharesTerm,
            second: Number(steps.length === 1),
            later: Number(steps.length > 1),
          }
        : {
            opens: SCALE.shift * expectation.opens(next),
            suitsNames: Math.log(expectation.suitsNames(next)),
            leads: Math.log(1 - expectation.follows(next)),
            nameMeaning: SCALE.shift * gist.namesNear(next),
          };
      return [features, added, placed];
    };
  }
}

function prospectOf(entry: Entry, { gist, expectation, catalog }: OutlineOptions): Prospect {
  const terms = [...entry.terms];
  const rarities = terms.map((term) => rarityOf(term, catalog));
  return {
    features: {
      agentShift: SCALE.shift * expectation.agentShift(entry),
      uses: Math.log1p(expectation.uses(entry)),
      described:
        (SCALE.shift * total(terms.map((term, i) => (gist.said.get(term) ?? 0) * (rarities[i] as number)))) /
        total(rarities),
    },
    terms: entry.nameTerms.map((term) => ({
      term,
      odds: SCALE.termOdds * expectation.termOdds(term),
      shift: SCALE.shift * expectation.termShift(term),
    })),
    covers: gist.kin.map((kin) => largest(terms.map((term, i) => (kin.get(term) ?? 0) * (rarities[i] as number)))),
  };
}

const rarityOf = (term: string, { words }: Catalog): number => Math.sqrt(words.relativeRarity(term));

function best<T extends { readonly score: number }>(items: T[], count: number): T[] {
  return items.sort((a, b) => b.score - a.score).slice(0, count);
}
