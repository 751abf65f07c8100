import { orderSteps, type PlanBody, type Step, stepDependencies } from "@weir/core";

export interface Placed {
  readonly name: string;
  readonly step: Step;
  readonly after: readonly string[];
  /** The step's depth: one more than that of the deepest step that it waits for. */
  readonly layer: number;
  /** Its place across its layer, with 0 in the middle. */
  readonly lane: number;
}

/** Puts each step in a layer, near the steps that feed it, so that few edges cross. */
export function layOut(plan: PlanBody): Placed[] {
  const layerOf = new Map<string, number>();
  const layers: Omit<Placed, "lane">[][] = [];
  for (const name of new Set([...orderSteps(plan), ...Object.keys(plan.steps)])) {
    const step = plan.steps[name] as Step;
    const after = stepDependencies(name, step).filter((other) => Object.hasOwn(plan.steps, other));
    const layer = after.reduce((deepest, other) => Math.max(deepest, (layerOf.get(other) ?? -1) + 1), 0);
    layerOf.set(name, layer);
    layers[layer] ??= [];
    layers[layer].push({ name, step, after, layer });
  }
  const laneOf = new Map<string, number>();
  const pull = ({ after }: Pick<Placed, "after">): number =>
    after.reduce((sum, other) => sum + (laneOf.get(other) ?? 0), 0) / (after.length || 1);
  return layers.flatMap((layer) =>
    layer
      .toSorted((a, b) => pull(a) - pull(b))
      .map((placed, at) => {
        const lane = at - (layer.length - 1) / 2;
        laneOf.set(placed.name, lane);
        return { ...placed, lane };
      }),
  );
}
