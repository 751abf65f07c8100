import { Recent } from "@weir/core";
import type { Profile } from "../stats/profile.ts";
import { type Subject, subjectId } from "../stats/statistics.ts";
import type { Example, Examples } from "./examples.ts";
import { type LearnedPanel, learnPanels } from "./learn-panels.ts";
import { learnRouter, type Router } from "./learn-router.ts";
import { meanQuality, type Trials } from "./trials.ts";

/** Strategies are learned from problems that all their members have answered, once there are this many. */
const MIN_SHARED_EXAMPLES = 30;
const MAX_COMPARED_AGENTS = 32;
const MAX_CACHED = 64;
/** It learns again when an agent's examples have grown by this factor. */
const RELEARN_GROWTH = 1.05;
/** An agent is left out if its recent quality differs by more than this from its quality on the examples. */
const MAX_DRIFT = 0.25;

/** The strategies learned from some agents' examples. */
export interface LearnedStrategies {
  /** The ids of the subjects that could be compared. Members of panels and of the router are positions in this list. */
  readonly ids: readonly string[];
  readonly problems: number;
  readonly qualities: readonly number[];
  readonly panels: readonly LearnedPanel[];
  readonly router: Router | undefined;
}

interface TrainedAgent {
  readonly id: string;
  readonly subject: Subject;
  readonly profile: Profile;
}

/**
 * Learns strategies on demand. Every replica learns the same from the stored examples, so the results are not stored.
 */
export class StrategyLearner {
  readonly #learned = new Recent<Promise<LearnedStrategies | undefined>>(MAX_CACHED);
  readonly #examples: Examples;

  constructor(examples: Examples) {
    this.#examples = examples;
  }

  async about(
    tenant: string,
    subjects: readonly Subject[],
    profileOf: (of: Subject) => Profile,
  ): Promise<LearnedStrategies | undefined> {
    const agents = subjects
      .map((subject) => ({ id: subjectId(tenant, subject), subject, profile: profileOf(subject) }))
      .filter(({ profile }) => profile.examples >= MIN_SHARED_EXAMPLES)
      .sort((a, b) => (a.id < b.id ? -1 : 1));
    const strategies = await this.#strategies(tenant, agents);
    const steady = agents.filter(({ id, profile }) => {
      const then = strategies?.qualities[strategies.ids.indexOf(id)];
      return then === undefined || Math.abs(then - (profile.quality?.at(undefined).centre ?? then)) <= MAX_DRIFT;
    });
    return steady.length === agents.length ? strategies : this.#strategies(tenant, steady);
  }

  async #strategies(tenant: string, agents: readonly TrainedAgent[]): Promise<LearnedStrategies | undefined> {
    if (agents.length < 2) return undefined;
    const key = agents
      .map(({ id, profile }) => id + Math.floor(Math.log(profile.examples) / Math.log(RELEARN_GROWTH)))
      .join();
    return this.#learned.get(key, () =>
      this.#learn(tenant, agents).catch((error: unknown) => {
        this.#learned.forget(key);
        throw error;
      }),
    );
  }

  async #learn(tenant: string, agents: readonly TrainedAgent[]): Promise<LearnedStrategies | undefined> {
    const fullest = agents.toSorted((a, b) => b.profile.examples - a.profile.examples).slice(0, MAX_COMPARED_AGENTS);
    const read = fullest.map(async (agent) => ({ ...agent, examples: await this.#examples.of(tenant, agent.subject) }));
    const { team, problems } = sharedProblems(await Promise.all(read));
    if (team.length < 2) return undefined;
    const trials: Trials = {
      texts: problems.map((problem) => team[0]?.examples.get(problem)?.text ?? ""),
      outcomes: team.map(({ examples, profile }) => {
        const usualCost = profile.costUsd?.at(undefined).centre ?? 0;
        return problems
          .map((problem) => examples.get(problem) as Example)
          .map((one) => ({ ...one, costUsd: one.costUsd ?? usualCost }));
      }),
    };
    return {
      ids: team.map(({ id }) => id),
      problems: problems.length,
      qualities: trials.outcomes.map(meanQuality),
      panels: await learnPanels(trials),
      router: await learnRouter(trials),
    };
  }
}

/** Picks the agents to compare. One is left out if including it would halve the problems that all have answered. */
function sharedProblems<Member extends { readonly examples: ReadonlyMap<string, Example> }>(
  members: readonly Member[],
): { team: Member[]; problems: string[] } {
  const team: Member[] = [];
  let problems = [...(members[0]?.examples.keys() ?? [])];
  for (const member of members) {
    const shared = problems.filter((problem) => member.examples.has(problem));
    if (shared.length < Math.max(MIN_SHARED_EXAMPLES, team.length > 1 ? problems.length / 2 : 0)) continue;
    team.push(member);
    problems = shared;
  }
  return { team, problems };
}
