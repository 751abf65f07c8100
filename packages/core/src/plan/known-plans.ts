import { z } from "zod";
import { constantJson, isJsonObject, isSameJson, type Json } from "../json.ts";
import { safeParse } from "../parse.ts";
import { Recent } from "../recent.ts";
import { type Plan, PlanSchema } from "./plan.ts";

export const MAX_KNOWN_PLANS = 256;
/** As JSON text. A longer plan is parsed each time. */
export const MAX_KNOWN_PLAN_LENGTH = 100_000;
/** Of plans whose steps have the same names. One run may show two: as it was written, and as it was optimized. */
const MAX_VARIANTS = 4;

export interface KnownPlan {
  /** Equal to the value that was given. */
  readonly written: Json;
  readonly plan: Plan;
}

/** By the names of their steps, the latest first. */
const known = new Recent<KnownPlan[]>(MAX_KNOWN_PLANS / MAX_VARIANTS);

/**
 * The plan that a value spells, or undefined where it is none. Most plans run many times, and an equal value gives the
 * same object as before, so what is worked out from a plan can be kept in a `WeakMap`. No one may change it.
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

/** The caller's value may change later. Undefined where it is too long to keep, or is not plain JSON. */
function copyToKeep(value: Json): Json | undefined {
  try {
    const copy = JSON.stringify(value).length > MAX_KNOWN_PLAN_LENGTH ? undefined : constantJson(value);
    return isSameJson(copy, value) ? copy : undefined;
  } catch {
    return undefined;
  }
}
