import { z } from "zod";
import { isJsonObject, isSameJson, type Json } from "../json.ts";
import { safeParse } from "../parse.ts";
import { Recent } from "../recent.ts";
import { type Plan, PlanSchema } from "./plan.ts";

export const MAX_KNOWN_PLANS = 256;
/** As JSON text. A longer plan is parsed each time. */
export const MAX_KNOWN_PLAN_LENGTH = 100_000;

interface Known {
  last?: { readonly written: Json; readonly plan: Plan };
}

/** By the names of their steps. */
const known = new Recent<Known>(MAX_KNOWN_PLANS);

/**
 * The plan that a value spells, or undefined where it is none. Most plans run many times, and an equal value gives the
 * same object as before, so what is worked out from a plan can be kept in a `WeakMap`. No one may change it.
 */
export function knownPlan(value: unknown): Plan | undefined {
  if (!isJsonObject(value) || !isJsonObject(value.steps)) return undefined;
  const names = Object.keys(value.steps).join();
  const entry: Known = names.length > MAX_KNOWN_PLAN_LENGTH ? {} : known.get(names, () => ({}));
  if (entry.last && isSameJson(entry.last.written, value)) return entry.last.plan;
  const plan = safeParse(PlanSchema, value).data;
  const text = plan && textOf(value);
  if (text === undefined || text.length > MAX_KNOWN_PLAN_LENGTH) return plan;
  // What is kept shares nothing with the caller's value, which may change.
  const written = JSON.parse(text) as Json;
  const kept = safeParse(PlanSchema, written).data;
  entry.last = kept && { written, plan: kept };
  return kept ?? plan;
}

/** `PlanSchema`, by way of `knownPlan`. */
export const KnownPlanSchema = z.unknown().transform((value, context): Plan => {
  const plan = knownPlan(value);
  if (plan) return plan;
  for (const issue of PlanSchema.safeParse(value).error?.issues ?? []) context.addIssue({ ...issue });
  return z.NEVER;
});

function textOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
