import {
  DEFAULT_TENANT,
  EffectSchema,
  GateDecisionSchema,
  type GatedAction,
  JsonObjectSchema,
  joinLabels,
  LabelsSchema,
  PrincipalSchema,
  RiskTierSchema,
  type Ruling,
  TRUSTED,
} from "@weir/core";
import { z } from "zod";
import { decide, type Policy } from "./decide.ts";

const AudienceSchema = z.array(z.string()).optional();

/** A name stands for `{ name }`. */
const named = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((given) => (typeof given === "string" ? { name: given } : given), schema);

const PolicyCaseSchema = z.strictObject({
  name: z.string().min(1),
  agent: named(
    z.strictObject({
      name: z.string(),
      effect: EffectSchema.default("read"),
      audience: AudienceSchema,
      outside: z.boolean().optional(),
    }),
  ),
  model: named(z.strictObject({ name: z.string(), audience: AudienceSchema })).optional(),
  caller: named(z.strictObject({ name: z.string(), calls: z.array(z.string()).optional() })).optional(),
  args: JsonObjectSchema.default({}),
  properties: JsonObjectSchema.default({}),
  labels: LabelsSchema.partial().strict().optional(),
  /** A planner chose it. */
  planned: z.boolean().optional(),
  principal: PrincipalSchema.optional(),
  tenant: z.string().default(DEFAULT_TENANT),
  application: z.string().optional(),
  risk: RiskTierSchema.default("low"),
  spend: z
    .strictObject({ costUsd: z.number().default(0), tokens: z.int().default(0), runCostUsd: z.number().default(0) })
    .prefault({}),
  expect: GateDecisionSchema,
  /** The rule that must decide, or be among those that ask. */
  rule: z.string().optional(),
});
export type PolicyCase = z.output<typeof PolicyCaseSchema>;

/** What a file of cases holds. */
export const PolicyCasesSchema = z.array(PolicyCaseSchema).min(1);

export interface CaseResult extends Pick<Ruling, "decision" | "rule" | "reason"> {
  readonly name: string;
  readonly passed: boolean;
  readonly expected: Pick<Ruling, "decision" | "rule">;
}

export function runCase(policy: Policy, given: PolicyCase): CaseResult {
  const { name, expect, rule, args, labels, risk, ...facts } = given;
  const action: GatedAction = {
    ...facts,
    arguments: args,
    labels: joinLabels(TRUSTED, labels),
    riskTier: risk,
    approved: [],
  };
  const ruling = decide(policy, action);
  const deciding = ruling.decision === "ask" ? ruling.terms.rules : [ruling.rule];
  return {
    name,
    passed: ruling.decision === expect && (rule === undefined || deciding.includes(rule)),
    expected: { decision: expect, rule },
    decision: ruling.decision,
    rule: ruling.rule,
    reason: ruling.reason,
  };
}
