import { isJsonObject, type Json, JsonSchema, knownPlan, parse } from "@weir/core";
import { PlanProposedSchema } from "@weir/messages";

const PROPOSAL = { what: "The plan", code: "invalid_plan" };
const BesidePlanSchema = PlanProposedSchema.extend({ plan: JsonSchema });

/** Verifies a proposed plan, or throws `invalid_plan`. Returns the proposal with the cached copy of its plan. */
export function checkProposal(value: Json): Json {
  const known = isJsonObject(value) ? knownPlan(value.plan) : undefined;
  parse(known ? BesidePlanSchema : PlanProposedSchema, value, PROPOSAL);
  return known ? Object.assign({}, value, { plan: known.written }) : value;
}
