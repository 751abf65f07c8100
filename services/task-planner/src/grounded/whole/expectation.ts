import { dot } from "@weir/search";
import type { Catalog, Entry } from "../../catalog.ts";
import { total } from "../evidence.ts";
import { pairKey } from "../experience.ts";
import { eachOnce, fitRidge } from "../ridge.ts";
import { tally } from "../word-model.ts";
import { type Gist, likenessOfCues, likenessOfNames } from "./gist.ts";

const RIDGE = { plan: 0.6, opening: 0.4, habit: 0.25 };
/** No chance is taken to be nearer than this to 0 or 1. */
const HABIT_MARGIN = 0.03;
const TERM_MARGIN = 0.02;
/** Until examples tell, a term that is said is in the plan with this chance, and one that is not by how many agents have it. */
const SAID = { chance: 0.8, examples: 2 };
const UNSAID = { ofShare: 0.7, examples: 4 };
/** The power to which nearness is raised, so that a faint kinship says less of a term than its share. */
const KIN_DISCOUNT = 1.3;
/** In how two requests open, beside their wording, their having names, and how those are written, each at 1. */
const NAME_MEANING_WEIGHT = 1.4;
/** A pair of terms is taken as if it had this many more uses, at the rate that chance would give it. */
const PAIR_PRIOR = 0.7;

export interface Precedent {
  readonly gist: Gist;
  readonly steps: readonly Entry[];
}

/** What accepted plans lead one to expect of the plan for one request. */
export interface Expectation {
  /** The log-odds that some agent's name has this term, by whether the request says it; and what like requests add. */
  termOdds(term: string): number;
  termShift(term: string): number;
  /** What like requests say for an agent anywhere, and as the first step. */
  agentShift(agent: Entry): number;
  opens(agent: Entry): number;
  /** Of the requests that an agent opens, the share that have a name where this one has, and none where it has none. */
  suitsNames(agent: Entry): number;
  /** These do not depend on the request. The chance that an agent comes after another rather than first. */
  follows(agent: Entry): number;
  /** How much more often than by chance the terms of one name come after those of another, as a logarithm. */
  affinity(last: Entry, next: Entry): number;
  uses(agent: Entry): number;
}

/** All of it goes by the terms of names, so what is learned of `GetMovieImage` also holds for `GetPersonImage`. */
export function learnExpectation(precedents: readonly Precedent[], catalog: Catalog): (gist: Gist) => Expectation {
  const chanceOf = learnTermChances(precedents, catalog);
  const cueCounts = tally(precedents.map(({ gist }) => gist.cues));
  const rarity = remembered((cue: string) => Math.log(1 + precedents.length / (cueCounts.get(cue) ?? 1)) ** 2);
  const alike = (a: Gist, b: Gist): number => {
    const byCues = likenessOfCues(a.cues, b.cues, rarity);
    return a.vector && b.vector ? (byCues + dot(a.vector, b.vector)) / 2 : byCues;
  };
  const opensAlike = (a: Gist, b: Gist): number => {
    const agree = Number(a.nameCues.size > 0 === b.nameCues.size > 0);
    return (
      (alike(a, b) +
        agree +
        likenessOfCues(a.nameCues, b.nameCues, () => 1) +
        NAME_MEANING_WEIGHT * likenessOfNames(a, b)) /
      3
    );
  };
  const everyTerm = [...new Set(precedents.flatMap(termsOf))];
  const predictPlan = fitRidge(
    precedents.map((precedent) => {
      const held = termsOf(precedent);
      const surprises = everyTerm.map(
        (term) => [term, Number(held.includes(term)) - chanceOf(term, precedent.gist)] as const,
      );
      return [precedent.gist, [...surprises, ...eachOnce(precedent.steps.map(keyOf))]];
    }),
    alike,
    RIDGE.plan,
  );
  const predictOpening = fitRidge(
    precedents.map(({ gist, steps }) => [gist, eachOnce(steps.slice(0, 1).map(keyOf))]),
    opensAlike,
    RIDGE.opening,
  );
  const uses = tally(precedents.map(({ steps }) => steps.map(({ name }) => name)));
  const takesName = learnHabit(precedents.map(({ gist, steps }) => [steps[0] as Entry, gist.nameCues.size > 0]));
  const habits = {
    follows: learnHabit(precedents.flatMap(({ steps }) => steps.map((step, i) => [step, i > 0] as const))),
    affinity: learnAffinity(precedents),
    uses: ({ name }: Entry) => uses.get(name) ?? 0,
  };
  return (gist) => {
    const [plan, opening] = [predictPlan(gist), predictOpening(gist)];
    const opens = (key: string): number => opening.usual(key) + opening.shift(key);
    return {
      ...habits,
      termOdds: (term) => logit(chanceOf(term, gist)),
      termShift: plan.shift,
      agentShift: (agent) => plan.shift(keyOf(agent)),
      opens: (agent) => opens(keyOf(agent)),
      suitsNames: (agent) => (gist.nameCues.size > 0 ? takesName(agent) : 1 - takesName(agent)),
    };
  };
}

/** No term has a space. */
const keyOf = ({ name }: Entry): string => ` ${name}`;
const termsOf = ({ steps }: Precedent): string[] => steps.flatMap(({ nameTerms }) => nameTerms);
const within = (chance: number, margin: number): number => Math.min(1 - margin, Math.max(margin, chance));
const logit = (chance: number): number => Math.log(within(chance, TERM_MARGIN) / (1 - within(chance, TERM_MARGIN)));

function remembered<Key, Value>(find: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, find(key)).get(key) as Value);
}

/** People never say "get" or "search", and always say "logo". */
function learnTermChances(precedents: readonly Precedent[], catalog: Catalog): (term: string, gist: Gist) => number {
  const held = precedents.map((precedent) => new Set(termsOf(precedent)));
  const chances = remembered((term: string) => {
    const chanceBy = (weigh: (said: number) => number, prior: number, examples: number): number => {
      const weights = precedents.map(({ gist }) => weigh(gist.said.get(term) ?? 0));
      return (total(weights.filter((_, i) => held[i]?.has(term))) + prior * examples) / (total(weights) + examples);
    };
    const share = catalog.namedWith(term) / catalog.entries.length;
    return {
      unsaid: chanceBy((said) => 1 - said, UNSAID.ofShare * share, UNSAID.examples),
      said: chanceBy((said) => said * said, SAID.chance, SAID.examples),
    };
  });
  return (term, gist) => {
    const { unsaid, said } = chances(term);
    return unsaid + (said - unsaid) * (gist.said.get(term) ?? 0) ** KIN_DISCOUNT;
  };
}

/**
 * The chance that something holds of an agent, from the times when it did and did not. One that was seldom seen is
 * judged by those with like words, so "by its id" marks a follower of any name.
 */
function learnHabit(times: readonly (readonly [agent: Entry, holds: boolean])[]): (agent: Entry) => number {
  const all = tally([times.map(([{ name }]) => name)]);
  const held = tally([times.flatMap(([{ name }, holds]) => (holds ? name : []))]);
  const predict = fitRidge(
    [...new Set(times.map(([agent]) => agent))].map((agent) => [
      agent,
      [["holds", (held.get(agent.name) ?? 0) / (all.get(agent.name) ?? 1)]],
    ]),
    (a, b) => likenessOfCues(a.terms, b.terms, () => 1),
    RIDGE.habit,
  );
  return remembered((agent) => {
    const { usual, shift } = predict(agent);
    const chance = ((held.get(agent.name) ?? 0) + usual("holds") + shift("holds")) / ((all.get(agent.name) ?? 0) + 1);
    return within(chance, HABIT_MARGIN);
  });
}

function learnAffinity(precedents: readonly Precedent[]): Expectation["affinity"] {
  const pairsOf = (last: Entry, next: Entry): [string, string][] =>
    last.nameTerms.flatMap((a) => next.nameTerms.map((b): [string, string] => [a, b]));
  const pairs = precedents.flatMap(({ steps }) =>
    steps.slice(1).flatMap((next, i) => pairsOf(steps[i] as Entry, next)),
  );
  const [lasts, nexts, both] = [
    pairs.map(([a]) => a),
    pairs.map(([, b]) => b),
    pairs.map(([a, b]) => pairKey(a, b)),
  ].map((keys) => tally([keys])) as [Map<string, number>, Map<string, number>, Map<string, number>];
  const affinities = remembered((last: Entry) =>
    remembered((next: Entry) => {
      const lifts = pairsOf(last, next).map(([a, b]) => {
        const byChance = ((lasts.get(a) ?? 0) * (nexts.get(b) ?? 0)) / (pairs.length || 1);
        return Math.log(((both.get(pairKey(a, b)) ?? 0) + PAIR_PRIOR) / (byChance + PAIR_PRIOR));
      });
      return total(lifts) / Math.sqrt(lifts.length || 1);
    }),
  );
  return (last, next) => affinities(last)(next);
}
