import { didYouMean, orderSteps, WeirError } from "@weir/core";
import type { Pricing, planChoose } from "@weir/messages";
import type { z } from "zod";
import { choose } from "../search/choose.ts";
import { explainChoice } from "../search/explain-choice.ts";
import type { Goal } from "../search/goal.ts";
import type { Option, Slot } from "../search/slot.ts";
import { estimateCall } from "../stats/profile.ts";
import type { Statistics } from "../stats/statistics.ts";

type Offered = z.output<typeof planChoose.request>["slots"];

/** Chooses among the data planner's sources, operators and models, as among agents. */
export async function choosePhysical(
  statistics: Statistics,
  tenant: string,
  offered: Offered,
  goal: Goal,
): Promise<Pricing> {
  const ordered = inOrder(offered);
  const places = new Map(ordered.map(({ id }, at) => [id, at]));
  const subjects = offered.flatMap(({ options }) =>
    options.flatMap(({ agent, variant }) => (agent ? [{ agent, variant }] : [])),
  );
  const profileOf = await statistics.read(tenant, subjects, "exact");
  const nowMs = Date.now();
  const slots = ordered.map(
    ({ id, after, options }): Slot => ({
      id,
      after: after.map((before) => places.get(before) as number),
      options: options.map(({ name, expected, agent, variant, inputSize: size }): Option => {
        // Latency here is only guessed from row counts, so it must never cause a refusal.
        if (agent === undefined) return { name, expected, optimistic: { ...expected, latencyMs: 0 } };
        const declared = { costUsd: expected.costUsd, quality: expected.quality };
        return { name, ...estimateCall(profileOf({ agent, variant }), { declared, guess: expected, size, nowMs }) };
      }),
    }),
  );
  return explainChoice(slots, goal, choose(slots, goal));
}

function inOrder(offered: Offered): Offered {
  const byId = new Map(offered.map((slot) => [slot.id, slot]));
  const unknown = offered.flatMap(({ after }) => after).find((id) => !byId.has(id));
  if (unknown !== undefined) {
    throw new WeirError(
      "invalid_plan",
      `A slot comes after "${unknown}", which is no slot.${didYouMean(unknown, byId.keys())}`,
    );
  }
  const steps = Object.fromEntries(
    offered.map(({ id, after }) => [`#${id}`, { inputs: {}, after: after.map((one) => `#${one}`) }]),
  );
  const ordered = orderSteps({ steps, outputs: {} }).flatMap((name) => byId.get(name.slice(1)) ?? []);
  if (ordered.length < offered.length)
    throw new WeirError("invalid_plan", "Slots need ids of their own, and no cycle.");
  return ordered;
}
