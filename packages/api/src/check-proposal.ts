import { isJsonObject, type Json, JsonSchema, knownPlan, parse } from "@weir/core";
import { PlanProposedSchema } from "@weir/messages";

const PROPOSAL = { what: "The plan", code: "invalid_plan" };
const BesidePlanSchema = PlanProposedSchema.extend({ plan: JsonSchema });

/** Throws `invalid_plan`, or gives an equal value for the log, in which a plan that has run before is the known copy. */
export function checkProposal(value: Json): Json {
  const known = isJsonObject(value) ? knownPlan(value.plan) : undefined;
  parse(known ? BesidePlanSchema : PlanProposedSchema, value, PROPOSAL);
  return known ? Object.assign({}, value, { plan: known.written }) : value;
}
