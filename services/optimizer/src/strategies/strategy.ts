import { isJsonObject, type Json, type Step } from "@weir/core";
import { z } from "zod";
import { PanelSchema } from "./panel.ts";

/** The agent that runs compound strategies, and the property in which a step gives it one. */
export const STRATEGY = "plan.strategy";

/** An agent to call. `variant` is the model that it is given. */
const MemberSchema = z.object({ agent: z.string(), version: z.int().positive(), variant: z.string().optional() });
export type Member = z.infer<typeof MemberSchema>;

const members = z.array(MemberSchema).min(1);

export const StrategySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("panel"), members, panel: PanelSchema }),
  /** Takes the first answer that the checker passes. */
  z.object({ kind: z.literal("checked"), members, checker: MemberSchema, ports: z.array(z.string()) }),
  /** `otherwise` is the position of the member to ask where no router has been learned. */
  z.object({ kind: z.literal("route"), members, price: z.number(), otherwise: z.int() }),
  z.object({ kind: z.literal("cache"), members, cacheMs: z.number() }),
]);
export type Strategy = z.infer<typeof StrategySchema>;

/** A step as it was before a strategy took it over, so that a plan that has run can be optimized again. */
export function withoutStrategy(step: Step): Step {
  if (!step.properties || !isJsonObject(step.properties[STRATEGY])) return step;
  const { [STRATEGY]: given, ...properties } = step.properties;
  const strategy = StrategySchema.safeParse(given).data;
  const { agent: _strategy, ...plain } = { ...step, properties };
  const [first] = strategy?.members ?? [];
  if (strategy?.kind !== "cache" || first?.agent !== step.capability) return plain;
  const { capability, ...named } = plain;
  return { ...named, agent: capability };
}

export type Properties = Record<string, Json>;

export function propertiesFor({ variant }: Pick<Member, "variant">, properties: Properties | undefined): Properties {
  return variant === undefined ? { ...properties } : { ...properties, model: variant };
}
