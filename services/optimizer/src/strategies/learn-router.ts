import { setImmediate } from "node:timers/promises";
import { mean, quantile } from "@weir/core";
import { type Features, featuresOf, fitTextModel } from "./text-model.ts";
import { meanCost, meanQuality, type Outcome, paretoFront, type Score, scoreTrials, type Trials } from "./trials.ts";

const MAX_ROUTED_AGENTS = 4;
/** The penalty in standard errors. It is low because only a few routes are compared. */
const CAUTION = 0.25;
const FOLDS = 5;
const PRICE_STEPS = 40;

export interface LearnedRoute extends Score {
  /** The gain in quality that is required for each dollar. The higher it is, the more requests go to cheap agents. */
  readonly price: number;
}

/** Sends each request to the agent whose predicted quality, less the price of its predicted cost, is highest. */
export interface Router {
  /** Agents of the trials, cheapest first. */
  readonly members: readonly number[];
  /** Scored on examples that the predictions had not learned from. */
  readonly routes: readonly LearnedRoute[];
  /** One of `members`. */
  route(text: string, price: number): number;
}

type Forecast = readonly { readonly quality: number; readonly costUsd: number }[];

/** Fits a router, and scores it by cross-validation. It yields to the event loop between folds. */
export async function learnRouter(trials: Trials): Promise<Router | undefined> {
  const agents = trials.outcomes.map((own, at) => ({ at, own, quality: meanQuality(own), costUsd: meanCost(own) }));
  // One that is worse on the whole may still be the best at some kind of request.
  const ranked = [...paretoFront(agents).reverse(), ...agents.toSorted((a, b) => b.quality - a.quality)];
  const team = [...new Set(ranked)].slice(0, MAX_ROUTED_AGENTS).sort((a, b) => a.costUsd - b.costUsd);
  if (team.length < 2) return undefined;
  const members = team.map(({ at }) => at);
  const problems = trials.texts.map((text, at) => ({ at, words: featuresOf(text), length: text.length }));

  const fit = (seen: typeof problems): ((words: Features, length: number) => Forecast) => {
    const texts = seen.map(({ words }) => words);
    const lengths = seen.map(({ length }) => length);
    const models = team.map(({ own }) => {
      const outcomes = seen.map(({ at }) => own[at] as Outcome);
      const quality = fitTextModel(
        texts,
        outcomes.map((outcome) => outcome.quality),
      );
      return {
        quality,
        cost: fitCost(
          lengths,
          outcomes.map((outcome) => outcome.costUsd),
        ),
      };
    });
    return (words, length) => models.map(({ quality, cost }) => ({ quality: quality(words), costUsd: cost(length) }));
  };
  const folds: ReturnType<typeof fit>[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    folds.push(fit(problems.filter(({ at }) => at % FOLDS !== fold)));
    await setImmediate();
  }
  const forecasts = problems.map(({ at, words, length }) => folds[at % FOLDS]?.(words, length) as Forecast);
  const routes = pricesFor(forecasts).map((price) => {
    const winners = forecasts.map((forecast) => members[bestValue(forecast, price)] as number);
    const trialResults = winners.map((winner) => ({ asked: [winner], winner }));
    return { price, ...scoreTrials(trials, members, trialResults, CAUTION) };
  });
  const forecast = fit(problems);
  return {
    members,
    routes: paretoFront(routes),
    route: (text, price) => members[bestValue(forecast(featuresOf(text), text.length), price)] as number,
  };
}

function bestValue(forecast: Forecast, price: number): number {
  const values = forecast.map(({ quality, costUsd }) => quality - price * costUsd);
  return values.indexOf(Math.max(...values));
}

/** Prices spread so that each sends a further equal share of the requests away from a costlier agent. */
function pricesFor(forecasts: readonly Forecast[]): number[] {
  const breakEven = forecasts.flatMap(([cheapest, ...costlier]) =>
    costlier.map(({ quality, costUsd }) => (quality - (cheapest?.quality ?? 0)) / (costUsd - (cheapest?.costUsd ?? 0))),
  );
  const sorted = breakEven.filter((price) => price > 0 && price < Infinity).sort((a, b) => a - b);
  const prices = Array.from({ length: PRICE_STEPS }, (_, step) => quantile(sorted, step / PRICE_STEPS));
  return [...new Set([0, ...prices].map((price) => Number(price.toPrecision(3))))];
}

/** A least-squares line that never falls. */
function fitCost(lengths: readonly number[], costs: readonly number[]): (length: number) => number {
  const [usualLength, usualCost] = [mean(lengths), mean(costs)];
  const together = mean(lengths.map((length, at) => (length - usualLength) * ((costs[at] as number) - usualCost)));
  const slope = Math.max(0, together / (mean(lengths.map((length) => (length - usualLength) ** 2)) || 1));
  return (length) => Math.max(0, usualCost + slope * (length - usualLength));
}
