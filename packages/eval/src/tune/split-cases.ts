import { WeirError } from "@weir/core";
import type { Case } from "../cases/case-file.ts";
import { inSeededOrder } from "../seeded-random.ts";

const MIN_PART = 4;
/** Of the cases that are not held out, this share is learned from, and the rest compare the candidates. */
const LEARNING_SHARE = 1 / 3;

/** No input is in two parts. */
export interface Split {
  /** Examples are drawn from these, and the writer of instructions is shown them. */
  readonly learning: readonly Case[];
  /** These choose the winner. */
  readonly choosing: readonly Case[];
  /** These are run only once the winner is chosen, to measure it. */
  readonly heldOut: readonly Case[];
}

/** `holdOut` is a share of the cases, or cases from elsewhere. Of cases with equal inputs, the first stands for all. */
export function splitCases(cases: readonly Case[], holdOut: number | readonly Case[], seed: string): Split {
  const given = typeof holdOut === "number" ? undefined : inSeededOrder(distinct(holdOut, new Set()), seed);
  const dealt = inSeededOrder(distinct(cases, new Set(given?.map(({ key }) => key))), seed);
  const heldOut = given ?? dealt.splice(0, Math.round(dealt.length * (holdOut as number)));
  const learning = dealt.splice(0, Math.round(dealt.length * LEARNING_SHARE));
  if (Math.min(heldOut.length, learning.length, dealt.length) >= MIN_PART)
    return { learning, choosing: dealt, heldOut };
  const sizes = `${learning.length} to learn from, ${dealt.length} to choose by and ${heldOut.length} to hold out`;
  const advice = `Each part needs ${MIN_PART} distinct inputs, and far more for figures that mean much.`;
  throw new WeirError("invalid_input", `There are too few cases: ${sizes}. ${advice}`);
}

function distinct(cases: readonly Case[], seen: Set<string>): Case[] {
  return cases.filter(({ key }) => !seen.has(key) && seen.add(key));
}
