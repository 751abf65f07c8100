import type { Context } from "@weir/agent";
import { planChoose } from "@weir/messages";
import { printExpression } from "../plan/expression.ts";
import type { Plan, PlanOf } from "../plan/plan.ts";
import { type Rewritten, rewrite } from "../rules/rewrite.ts";
import { withInputs } from "../rules/rule.ts";
import { estimate, type Figures, type PriceCall } from "./estimate.ts";
import { joinOptions } from "./join-options.ts";
import type { Option } from "./option.ts";
import { pushIntoSources } from "./push-into-sources.ts";

/** The key under which the optimizer stores the measured cost and latency of this model source. */
export const measuredAs = ({ source }: PlanOf<"q2nl">): { agent: string; variant: string } => ({
  agent: "data.query",
  variant: `q2nl:${source.name}`,
});

interface Choice {
  readonly choices: Readonly<Record<string, string>>;
  readonly lost: readonly { readonly option: string; readonly reason: string }[];
}

function fastest(what: string, options: readonly { name: string; expected: Pick<Figures, "latencyMs"> }[]): Choice {
  const best = options.reduce((a, b) => (b.expected.latencyMs < a.expected.latencyMs ? b : a));
  const bestMs = best.expected.latencyMs;
  const reasonFor = (ms: number): string =>
    ms > bestMs ? `is slower: ${Math.ceil(ms)} ms against ${Math.ceil(bestMs)} ms` : "is no better";
  const lost = options
    .filter((option) => option !== best)
    .map(({ name, expected }) => ({ option: name, reason: reasonFor(expected.latencyMs) }));
  return { choices: { [what]: best.name }, lost };
}

/** Prices the ways to do each part of a query, and has the optimizer pick one. */
export class Chooser {
  /** A line for each choice, and one for each option that lost. */
  readonly decisions: string[] = [];
  readonly #ctx: Context;
  readonly #price: PriceCall;

  constructor(ctx: Context, price: PriceCall) {
    this.#ctx = ctx;
    this.#price = price;
  }

  estimate(physical: Plan): Figures {
    return estimate(physical, this.#price);
  }

  async choose<Chosen extends Option>(what: string, options: readonly Chosen[]): Promise<Chosen> {
    const first = options[0] as Chosen;
    if (options.length === 1) return first;
    const priced = options.map(({ name, plan }) => {
      const { rows: _rows, ...expected } = this.estimate(pushIntoSources(rewrite(plan).plan));
      return { name, expected, ...(plan.kind === "q2nl" && measuredAs(plan)) };
    });
    // If the options differ only in estimated time, pick the fastest without asking the optimizer: no budget or
    // statistic could change the choice.
    const differOnlyInTime =
      options.every(({ plan }) => plan.kind !== "q2nl") &&
      priced.every(({ expected }) => expected.costUsd === 0 && expected.quality === 1);
    const { choices, lost } = differOnlyInTime
      ? fastest(what, priced)
      : await this.#ctx.request(planChoose, { slots: [{ id: what, options: priced }] });
    const chosen = options.find(({ name }) => name === choices[what]) ?? first;
    this.decisions.push(`${what}: ${chosen.name}`, ...lost.map(({ option, reason }) => `  not "${option}": ${reason}`));
    return chosen;
  }

  /**
   * Builds the physical plan: applies the rewrite rules, chooses each join's strategy bottom-up, and pushes work into
   * the sources.
   */
  async physical(logical: Plan): Promise<Rewritten> {
    const first = rewrite(logical);
    const second = rewrite(await this.#chooseJoins(first.plan));
    return { plan: pushIntoSources(second.plan), rules: [...new Set([...first.rules, ...second.rules])] };
  }

  async #chooseJoins(logical: Plan): Promise<Plan> {
    const inputs: Plan[] = [];
    for (const input of logical.inputs) inputs.push(await this.#chooseJoins(input));
    const plan = withInputs(logical, inputs);
    if (plan.kind !== "join" || pushIntoSources(plan).kind === "fetch") return plan;
    return (await this.choose(`join on ${plan.on.map(printExpression).join(" and ")}`, joinOptions(plan))).plan;
  }
}
