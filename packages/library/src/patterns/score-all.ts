import type { Context } from "@weir/agent";
import { WeirError } from "@weir/core";
import { type Member, type Outputs, successfulOutputs, tryMember } from "../member.ts";

export interface Scored<Item> {
  readonly item: Item;
  readonly score: number;
  /** All that the scorer gave. */
  readonly outputs: Outputs;
}

/** Scores the items at once, and gives them best first. One that cannot be scored is left out, unless all are. */
export async function scoreAll<Item>(
  ctx: Context,
  scorer: Member,
  items: readonly Item[],
  valuesOf: (item: Item) => object,
): Promise<Scored<Item>[]> {
  const results = await Promise.all(items.map((item) => tryMember(ctx, scorer, valuesOf(item))));
  if (successfulOutputs(results).some(({ score }) => typeof score !== "number"))
    throw new WeirError("invalid_output", `"${scorer.name}" must give a number as its score.`);
  return results
    .flatMap((result, at) =>
      result.ok ? [{ item: items[at] as Item, score: result.outputs.score as number, outputs: result.outputs }] : [],
    )
    .sort((a, b) => b.score - a.score);
}
