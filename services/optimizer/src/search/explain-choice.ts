import { type Estimate, type EstimatedFigure, knownFigures, type Projection } from "@weir/core";
import type { FrontierPoint, LostOption, Pricing } from "@weir/messages";
import type { Choice } from "./choose.ts";
import { findFrontier } from "./find-frontier.ts";
import { compare, type Goal, withSpent } from "./goal.ts";
import { assumedAt, type Option, type Point, picked, ROUNDING, type Scenario, type Slot, totalOf } from "./slot.ts";

const MAX_FRONTIER_SHOWN = 50;
const MAX_LOST_SHOWN = 2000;

const round = (value: number): number => Number(value.toPrecision(3));
const SHOW: Readonly<Record<keyof Estimate, (value: number) => string>> = {
  costUsd: (value) =>
    `$${round(value)
      .toFixed(9)
      .replace(/\.?0+$/, "")}`,
  latencyMs: (value) => `${round(value)} ms`,
  quality: (value) => `quality ${round(value)}`,
};

const NAMES: Readonly<Record<EstimatedFigure, string>> = { costUsd: "cost", latencyMs: "time", quality: "quality" };

const marked = (assumed: readonly EstimatedFigure[] = []): { assumed?: EstimatedFigure[] } =>
  assumed.length > 0 ? { assumed: [...assumed] } : {};

/** The frontier, the choice, and why each other option lost. */
export function explainChoice(slots: readonly Slot[], goal: Goal, choice: Choice): Pricing {
  const choices = Object.fromEntries(slots.map(({ id }, at) => [id, picked(slots, choice.point.picks, at).name]));
  return {
    choices,
    projection: projectionOf(slots, goal, choice.point),
    frontier: frontierOf(slots, goal, choice.point),
    lost: lostOptions(slots, goal, choice),
    ...(!choice.fits && { refusal: refusalOf(slots, goal, choice.point) }),
  };
}

export function projectionOf(
  slots: readonly Slot[],
  goal: Goal,
  point: Point,
  figuresOf = (option: Option): Estimate => option.expected,
): Projection {
  const steps = slots.map(({ id }, at) => {
    const option = picked(slots, point.picks, at);
    return [id, knownFigures(figuresOf(option), option.assumed)];
  });
  return { ...knownFigures(withSpent(point, goal), assumedAt(slots, point.picks)), steps: Object.fromEntries(steps) };
}

/**
 * The projection for a run that meets a limit only on optimistic figures. It uses those figures, or the coordinator
 * would stop the run on an estimate that was too uncertain to refuse it.
 */
export function optimisticProjectionOf(slots: readonly Slot[], goal: Goal, point: Point): Projection {
  const scenarioFor = (figure: "costUsd" | "latencyMs"): Scenario =>
    point[figure] > goal.limits[figure] + ROUNDING ? "optimistic" : "expected";
  const [cost, latency] = [scenarioFor("costUsd"), scenarioFor("latencyMs")];
  return projectionOf(slots, goal, point, (option) => ({
    ...option.expected,
    costUsd: option[cost].costUsd,
    latencyMs: option[latency].latencyMs,
  }));
}

export function refusalOf(slots: readonly Slot[], goal: Goal, nearest: Point): string {
  const choices = Object.entries(choicesOf(slots, nearest)).map(([step, option]) => `${step}: ${option}`);
  const known = knownFigures(withSpent(nearest, goal), assumedAt(slots, nearest.picks));
  const show = (by: EstimatedFigure): string =>
    known[by] === undefined ? `an unknown ${NAMES[by]}` : SHOW[by](known[by]);
  const figures = `${show("costUsd")} and ${show("latencyMs")}, at ${show("quality")}`;
  const plan = choices.length > 0 ? `The nearest plan (${choices.join(", ")})` : "This plan";
  return `No plan meets the budget. ${plan} takes ${figures}: it ${missedLimits(nearest, goal)}. Loosen that limit.`;
}

/** Only the steps that had a choice. */
function choicesOf(slots: readonly Slot[], { picks }: Point): Record<string, string> {
  return Object.fromEntries(
    slots.flatMap(({ id, options }, at) => (options.length > 1 ? [[id, picked(slots, picks, at).name]] : [])),
  );
}

function frontierOf(slots: readonly Slot[], goal: Goal, chosen: Point): FrontierPoint[] {
  const others = findFrontier(slots).filter((point) => compare(goal, point, chosen) !== undefined);
  const stride = Math.ceil(others.length / MAX_FRONTIER_SHOWN);
  return [chosen, ...others.filter((_, at) => at % stride === 0)]
    .sort((a, b) => a.costUsd - b.costUsd)
    .map((point) => ({
      ...withSpent(point, goal),
      ...marked(assumedAt(slots, point.picks)),
      choices: choicesOf(slots, point),
      chosen: point === chosen,
    }));
}

function lostOptions(slots: readonly Slot[], goal: Goal, choice: Choice): LostOption[] {
  const { picks } = choice.point;
  return slots
    .flatMap(({ id, options }, at) => options.map((option, pick) => ({ id, at, option, pick })))
    .filter(({ at, pick }) => pick !== picks[at])
    .slice(0, MAX_LOST_SHOWN)
    .map(({ id, at, option, pick }) => {
      const reason = reasonOf(totalOf(slots, picks.with(at, pick)), option, goal, choice);
      return { step: id, option: option.name, ...option.expected, ...marked(option.assumed), reason };
    });
}

/** Why an option lost, found by putting it into the chosen plan. */
function reasonOf(other: Point, { assumed }: Option, goal: Goal, { point, limits }: Choice): string {
  const by = other.quality < limits.quality - ROUNDING ? "quality" : compare(goal, other, point)?.by;
  if (by && assumed?.includes(by)) return `has no known ${NAMES[by]}`;
  const missed = missedLimits(other, goal);
  if (missed) return missed;
  const versus = (by: keyof Estimate): string =>
    `${SHOW[by](withSpent(other, goal)[by])} against ${SHOW[by](withSpent(point, goal)[by])}`;
  if (other.quality < limits.quality - ROUNDING) return `is not good enough: ${versus("quality")}`;
  if (by === undefined) return "is no better";
  return `${{ costUsd: "costs more", latencyMs: "is slower", quality: "is less sure" }[by]}: ${versus(by)}`;
}

function missedLimits(point: Point, goal: Goal): string {
  const { limits, budget } = goal;
  const { costUsd, latencyMs, quality } = withSpent(point, goal);
  const missed = [
    point.costUsd > limits.costUsd + ROUNDING && `exceeds costUsd ${budget.costUsd} with ${SHOW.costUsd(costUsd)}`,
    point.latencyMs > limits.latencyMs + ROUNDING &&
      `exceeds latencyMs ${budget.latencyMs} with ${SHOW.latencyMs(latencyMs)}`,
    point.quality < limits.quality - ROUNDING && `misses minQuality ${budget.minQuality} with ${round(quality)}`,
  ];
  return missed.filter(Boolean).join(" and ");
}
