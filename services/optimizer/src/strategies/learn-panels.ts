import { setImmediate } from "node:timers/promises";
import { mean, quantile } from "@weir/core";
import { type Panel, tally } from "./panel.ts";
import {
  meanCost,
  meanQuality,
  type Outcome,
  paretoFront,
  type Score,
  scoreTrials,
  type TrialResult,
  type Trials,
} from "./trials.ts";

/** The penalty in standard errors. It is high because the winner is picked from hundreds, and may have been lucky. */
const CAUTION = 0.65;
const PANEL_SIZES = [2, 3, 4, 5, 7];
const STOPPING_RULES = [
  { quorum: 1, lead: 1 },
  { quorum: 2, lead: 1 },
  { quorum: 2, lead: 2 },
  { quorum: 3, lead: 2 },
];
/** The weights of cost against accuracy that are tried when members are picked. */
const COST_WEIGHTS = [0, 0.1, 0.2, 0.4, 0.8];
const CONFIDENCE_SHARES = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

export interface LearnedPanel extends Score {
  readonly kind: "cascade" | "vote";
  /** Agents of the trials, in the order in which they are asked. */
  readonly members: readonly number[];
  readonly panel: Panel;
}

type Design = Omit<LearnedPanel, keyof Score>;

/**
 * The cascades and votes that are worth their cost. It tries a small family, not every order of every subset, since a
 * few hundred examples cannot tell thousands of strategies apart.
 */
export async function learnPanels(trials: Trials): Promise<LearnedPanel[]> {
  const designs = new Map(designsFor(trials).map((design) => [JSON.stringify(design), design]));
  const scored: LearnedPanel[] = [];
  for (const design of designs.values()) {
    const trialResults = trials.texts.map((_, at) => replay(design, trials, at));
    const isOneAgent = trialResults.every(({ asked }) => asked.length === 1);
    if (!isOneAgent) scored.push({ ...design, ...scoreTrials(trials, design.members, trialResults, CAUTION) });
    await setImmediate();
  }
  // A vote costs more than the cascade of the same members, and takes less time.
  return ["cascade", "vote"].flatMap((wanted) => paretoFront(scored.filter(({ kind }) => kind === wanted)));
}

function designsFor({ outcomes }: Trials): Design[] {
  const agents = outcomes
    .map((own, at) => ({ at, own, odds: logOdds(own), costUsd: meanCost(own) }))
    .filter(({ own }) => own.some(({ answer }) => answer !== null));
  // Where wrong answers seldom agree, even a weak agent's vote is informative, so all weights are raised.
  const weightBonus = -Math.log(wrongAgreement(agents.map(({ own }) => own)));
  const teams = COST_WEIGHTS.flatMap((costWeight) => {
    const worth = ({ odds, costUsd }: (typeof agents)[number]): number => odds - costWeight * Math.log(costUsd + 1e-9);
    const ranked = agents.toSorted((a, b) => worth(b) - worth(a));
    const sizes = new Set(PANEL_SIZES.map((size) => Math.min(size, agents.length)).filter((size) => size > 1));
    // Also try the most accurate agent as the last resort. It is seldom reached, so its cost matters little.
    const withMostAccurate = [...agents.toSorted((a, b) => b.odds - a.odds).slice(0, 1), ...ranked];
    return [ranked, [...new Set(withMostAccurate)]].flatMap((order) =>
      [...sizes].map((size) => order.slice(0, size).sort((a, b) => a.costUsd - b.costUsd)),
    );
  });
  return teams.flatMap((team): Design[] => {
    const members = team.map(({ at }) => at);
    const weights = team.map(({ odds }) => Number(Math.max(0.1, odds + weightBonus).toFixed(3)));
    const cascade = (rule: Omit<Panel, "weights">): Design => ({
      kind: "cascade",
      members,
      panel: { weights, ...rule },
    });
    const confidences = team[0]?.own.flatMap(({ confidence }) => confidence ?? []) ?? [];
    const thresholds = confidences.length > 0 ? CONFIDENCE_SHARES.map((share) => quantile(confidences, share)) : [];
    const vote: Design = { kind: "vote", members, panel: { weights, quorum: team.length, lead: 1 } };
    return [
      ...STOPPING_RULES.filter(({ quorum }) => quorum < team.length).map(cascade),
      ...thresholds.map((minConfidence) => cascade({ quorum: 1, lead: 1, minConfidence })),
      ...(team.length > 2 ? [vote] : []),
    ];
  });
}

function logOdds(outcomes: readonly Outcome[]): number {
  const right = meanQuality(outcomes) * outcomes.length;
  return Math.log((right + 1) / (outcomes.length - right + 1));
}

/** The chance that two wrong answers to a problem are the same. */
function wrongAgreement(outcomes: readonly (readonly Outcome[])[]): number {
  const pairs = (outcomes[0] ?? []).flatMap((_, at) => {
    const wrong = outcomes.map((own) => own[at] as Outcome).filter(({ quality, answer }) => quality < 0.5 && answer);
    return wrong.slice(1).map(({ answer }, before) => Number(answer === wrong[before]?.answer));
  });
  return mean([...pairs, 0, 1]);
}

function replay({ members, panel }: Design, { outcomes }: Trials, at: number): TrialResult {
  const ballots = members.map((member) => outcomes[member]?.[at] as Outcome);
  for (let counted = panel.quorum; ; counted++) {
    const { winner, isSettled } = tally(panel, ballots.slice(0, counted));
    if (isSettled)
      return { asked: members.slice(0, counted), winner: winner === undefined ? undefined : members[winner] };
  }
}
