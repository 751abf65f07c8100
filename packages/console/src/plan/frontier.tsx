import { skipToken, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { type Budget, canonicalJson, type JsonObject, knownFigures, type Plan } from "@weir/core";
import { type FrontierPoint, planPrice, type ReplyOf } from "@weir/messages";
import { ActionButton, duration, Loaded, percent, usd, Warning } from "@weir/react";
import { type ReactNode, useState } from "react";
import { weir } from "../shell/client.ts";
import { Facts, Section } from "../ui/layout.tsx";

/** The share of the plot that is kept clear at each edge. */
const MARGIN = 0.08;

/** Prices a plan. It also validates the plan, and throws if it is invalid. */
export const price = (plan: Plan, input: JsonObject, budget?: Budget): Promise<ReplyOf<typeof planPrice>> =>
  weir.request(planPrice, { plan, input, budget });

export const usePricing = (plan: Plan | undefined, input: JsonObject): UseQueryResult<ReplyOf<typeof planPrice>> =>
  useQuery({
    queryKey: ["price", plan, input],
    queryFn: plan ? () => price(plan, input) : skipToken,
    refetchOnWindowFocus: false,
  });

/**
 * The plan at a point of the frontier. Using the point's cost, time and quality as limits selects it, since no other
 * plan is as good on all three.
 */
async function planAt({ costUsd, latencyMs, quality }: FrontierPoint, plan: Plan, input: JsonObject): Promise<Plan> {
  const priced = await price(plan, input, { costUsd, latencyMs: latencyMs || undefined, minQuality: quality });
  if (priced.refusal) throw new Error("The optimizer's figures have changed since this was drawn. Choose again.");
  // A cascade, a vote or a router cannot be written into a plan, and the optimizer would silently choose again. So
  // check that the plan alone gives the same choices.
  if (canonicalJson((await price(priced.plan, input)).choices) === canonicalJson(priced.choices)) return priced.plan;
  throw new Error(
    `Only a budget can choose a combination of agents. Run the plan with a least quality of ${Math.floor(quality * 1000) / 1000}.`,
  );
}

interface FrontierProps {
  readonly plan: Plan;
  readonly input: JsonObject;
  readonly pick?: { readonly label: string; run(plan: Plan): Promise<void> };
}

const wordsOf = ({ choices }: FrontierPoint): string =>
  Object.entries(choices)
    .map(([step, option]) => `${step}: ${option}`)
    .join(", ");

const orUnknown = (figure: number | undefined, format: (figure: number) => string): string =>
  figure === undefined ? "unknown" : format(figure);

export function Frontier({ plan, input, pick }: FrontierProps): ReactNode {
  const pricing = usePricing(plan, input);
  const [chosen, choose] = useState<string>();
  return (
    <Section title="Ways to run it">
      <Loaded query={pricing}>
        {({ frontier, flows = [], projection }) => {
          const point = frontier.find((each) => wordsOf(each) === chosen) ?? frontier.find((each) => each.chosen);
          const { costUsd, latencyMs, quality } = point ? knownFigures(point, point.assumed) : projection;
          return (
            <div className="card stack">
              {flows.map(({ step, rule, message }) => (
                <Warning key={step + rule}>{message}</Warning>
              ))}
              {frontier.length > 1 ? (
                <Plot points={frontier} selected={point} onSelect={(each) => choose(wordsOf(each))} />
              ) : (
                <p className="muted">
                  One way is best on every figure. There are more where a step names a capability that several agents
                  have.
                </p>
              )}
              <div className="row wrap">
                <div className="grow">
                  <Facts
                    facts={{
                      Cost: orUnknown(costUsd, usd),
                      Time: orUnknown(latencyMs, duration),
                      Quality: orUnknown(quality, percent),
                      Choices: (point && wordsOf(point)) || undefined,
                    }}
                  />
                </div>
                {pick && point && frontier.length > 1 && (
                  <ActionButton
                    label={pick.label}
                    act={async () => pick.run(await planAt(point, plan, input).finally(pricing.refetch))}
                  />
                )}
              </div>
            </div>
          );
        }}
      </Loaded>
    </Section>
  );
}

interface PlotProps {
  readonly points: readonly FrontierPoint[];
  readonly selected?: FrontierPoint;
  onSelect(point: FrontierPoint): void;
}

function scaleOf(figures: readonly number[]): {
  readonly low: number;
  readonly high: number;
  place(figure: number): string;
} {
  const [low, high] = [Math.min(...figures), Math.max(...figures)];
  const share = (figure: number): number =>
    high === low ? 0.5 : MARGIN + ((figure - low) / (high - low)) * (1 - 2 * MARGIN);
  return { low, high, place: (figure) => `${share(figure) * 100}%` };
}

/** Quality against cost, or against time where all cost the same. Each point is a button, so a keyboard reaches it. */
function Plot({ points, selected, onSelect }: PlotProps): ReactNode {
  const byCost = new Set(points.map(({ costUsd }) => costUsd)).size > 1;
  const [figure, format] = byCost ? (["costUsd", usd] as const) : (["latencyMs", duration] as const);
  const [x, y] = [scaleOf(points.map((point) => point[figure])), scaleOf(points.map(({ quality }) => quality))];
  return (
    <section className="plot" aria-label="The optimizer's frontier">
      <span className="title y">Quality</span>
      <span className="title x">{byCost ? "Cost" : "Time"}</span>
      {[...new Set([y.low, y.high])].map((tick) => (
        <span key={tick} className="tick y" style={{ bottom: y.place(tick) }}>
          {percent(tick)}
        </span>
      ))}
      {[...new Set([x.low, x.high])].map((tick) => (
        <span key={tick} className="tick x" style={{ left: x.place(tick) }}>
          {format(tick)}
        </span>
      ))}
      {points.map((point) => {
        const { costUsd, latencyMs, quality } = knownFigures(point, point.assumed);
        const words = `${wordsOf(point)}. ${orUnknown(costUsd, usd)}, ${orUnknown(latencyMs, duration)}, quality ${orUnknown(quality, percent)}`;
        return (
          <button
            key={wordsOf(point)}
            type="button"
            className="point"
            style={{ left: x.place(point[figure]), bottom: y.place(point.quality) }}
            title={words}
            aria-label={words}
            aria-pressed={point === selected}
            onClick={() => onSelect(point)}
          />
        );
      })}
    </section>
  );
}
