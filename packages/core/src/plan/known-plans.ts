import { z } from "zod";
import { constantJson, isJsonObject, isSameJson, type Json } from "../json.ts";
import { safeParse } from "../parse.ts";
import { Recent } from "../recent.ts";
import { type Plan, PlanSchema } from "./plan.ts";

export const MAX_KNOWN_PLANS = 256;
/** Plans longer than this, as JSON text, are not cached. */
export const MAX_KNOWN_PLAN_LENGTH = 100_000;
/** The most cached plans with the same step names. One run has two: the plan as written, and as optimized. */
const MAX_VARIANTS = 4;

export interface KnownPlan {
  /** A copy of the value that was parsed, to compare later values with. */
  readonly written: Json;
  readonly plan: Plan;
}

/** The cache of parsed plans, keyed by their step names. Each list has the latest first. */
const known = new Recent<KnownPlan[]>(MAX_KNOWN_PLANS / MAX_VARIANTS);

/**
 * Parses a plan through a cache, or gives undefined where the value is no plan. Equal values give the same object, so
 * results derived from a plan can be kept in a `WeakMap`. Do not change the result.
 */
export function knownPlan(value: unknown): KnownPlan | undefined {
  if (!isJsonObject(value) || !isJsonObject(value.steps)) return undefined;
  const names = Object.keys(value.steps).join();
  const variants = names.length > MAX_KNOWN_PLAN_LENGTH ? [] : known.get(names, () => []);
  const found = variants.find(({ written }) => isSameJson(written, value));
  if (found) return found;
  const written = copyToKeep(value);
  const plan = safeParse(PlanSchema, written ?? value).data;
  if (!plan) return undefined;
  if (written && variants.unshift({ written, plan }) > MAX_VARIANTS) variants.pop();
  return { written: written ?? value, plan };
}

/** `PlanSchema`, by way of `knownPlan`. */
export const KnownPlanSchema = z.unknown().transform((value, context): Plan => {
  const plan = knownPlan(value)?.plan;
  if (plan) return plan;
  for (const issue of PlanSchema.safeParse(value).error?.issues ?? []) context.addIssue({ ...issue });
  return z.NEVER;
});

/**
 * Copies a value for the cache, since the caller may change it later. Undefined where it is too long, or is not plain
 * JSON.
 */
function copyToKeep(value: Json): Json | undefined {
  try {
    const copy = JSON.stringify(value).length > MAX_KNOWN_PLAN_LENGTH ? undefined : constantJson(value);
    return isSameJson(copy, value) ? copy : undefined;
  } catch {
    return undefined;
  }
}
