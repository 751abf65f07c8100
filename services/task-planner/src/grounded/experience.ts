import { type Cues, END, type Route, WordModel } from "./word-model.ts";

const NEIGHBOURS = 12;
const NEARNESS_POWER = 3;
/** Keeps a few distant neighbours from counting as a full vote. */
const VOTE_DAMPING = 0.02;

/** What accepted plans say about one request. */
export interface Recollection {
  /** The agents of the most similar requests. */
  readonly suggested: readonly string[];
  presence(agent: string): number;
  order(chosen: readonly string[]): (agent: string) => number;
  /** The share of similar requests whose plans hold this agent; and that have it, or `END`, straight after another. */
  votes(agent: string): number;
  pairVotes(last: string, agent: string): number;
  /** The same two over all plans, as counts. */
  uses(agent: string): number;
  pairUses(last: string, agent: string): number;
}

const pairKey = (last: string, agent: string): string => `${last}\n${agent}`;

/** Each agent and each pair of neighbours in a route, once. */
function keysOf({ agents }: Route): Set<string> {
  return new Set([...agents, ...[...agents, END].map((agent, i) => pairKey(agents[i - 1] ?? END, agent))]);
}

/** What has been learned from accepted plans about which agents serve which words. */
export class Experience {
  readonly #model: WordModel;
  readonly #holders = new Map<string, { readonly route: Route; readonly weight: number }[]>();
  readonly #uses = new Map<string, number>();

  static async from(routes: readonly Route[]): Promise<Experience> {
    return new Experience(routes, await WordModel.train(routes));
  }

  private constructor(routes: readonly Route[], model: WordModel) {
    this.#model = model;
    for (const route of routes) {
      for (const key of keysOf(route)) this.#uses.set(key, (this.#uses.get(key) ?? 0) + 1);
      for (const [cue, weight] of model.cuesOf(route.request)) {
        if (!this.#holders.get(cue)?.push({ route, weight })) this.#holders.set(cue, [{ route, weight }]);
      }
    }
  }

  recall(request: string): Recollection {
    const cues = this.#model.cuesOf(request);
    const neighbours = this.#nearest(cues);
    const total = neighbours.reduce((sum, [, nearness]) => sum + nearness ** NEARNESS_POWER, VOTE_DAMPING);
    const votes = new Map<string, number>();
    for (const [route, nearness] of neighbours) {
      for (const key of keysOf(route)) votes.set(key, (votes.get(key) ?? 0) + nearness ** NEARNESS_POWER / total);
    }
    return {
      suggested: [...new Set(neighbours.flatMap(([route]) => route.agents))],
      presence: this.#model.presence(cues),
      order: this.#model.order(cues),
      votes: (agent) => votes.get(agent) ?? 0,
      pairVotes: (last, agent) => votes.get(pairKey(last, agent)) ?? 0,
      uses: (agent) => this.#uses.get(agent) ?? 0,
      pairUses: (last, agent) => this.#uses.get(pairKey(last, agent)) ?? 0,
    };
  }

  #nearest(cues: Cues): [Route, number][] {
    const cosines = new Map<Route, number>();
    for (const [cue, value] of cues) {
      for (const { route, weight } of this.#holders.get(cue) ?? []) {
        cosines.set(route, (cosines.get(route) ?? 0) + value * weight);
      }
    }
    return [...cosines].sort(([, a], [, b]) => b - a).slice(0, NEIGHBOURS);
  }
}
