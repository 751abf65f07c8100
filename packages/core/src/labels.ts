import { z } from "zod";

/** What is known of a value's origin and who may read it. Labels flow from inputs to outputs. */
export const LabelsSchema = z.object({
  trusted: z.boolean(),
  /** The groups that may read it. Absent: everyone. Empty: no one. */
  audience: z.array(z.string()).optional(),
});
export type Labels = z.infer<typeof LabelsSchema>;

export const TRUSTED: Labels = Object.freeze({ trusted: true });

/** Combines the labels of two inputs. The result is trusted if both are, and readable by whoever may read both. */
export function joinLabels(a: Labels, b: Partial<Labels> | undefined): Labels {
  if (b === undefined || (b.trusted !== false && b.audience === undefined)) return a;
  const trusted = a.trusted && b.trusted !== false;
  const other = b.audience;
  const audience = a.audience && other ? a.audience.filter((group) => other.includes(group)) : (a.audience ?? other);
  return audience ? { trusted, audience } : { trusted };
}

/** Whether a member of these groups may read it. The group "*" stands for every group. */
export function mayRead(groups: readonly string[], { audience }: Labels): boolean {
  return audience === undefined || audience.some((group) => groups.includes(group) || groups.includes("*"));
}

/** How a validator or a person weakens labels: it vouches for the value, or gives it a new audience. */
export const LiftSchema = z.strictObject({
  trusted: z.literal(true).optional(),
  audience: z.union([z.literal("everyone"), z.array(z.string())]).optional(),
});
export type Lift = z.infer<typeof LiftSchema>;

export function liftLabels(labels: Labels, lift: Lift): Labels {
  const trusted = lift.trusted ?? labels.trusted;
  const audience = labels.audience && (lift.audience ?? labels.audience);
  return audience === undefined || audience === "everyone" ? { trusted } : { trusted, audience };
}
