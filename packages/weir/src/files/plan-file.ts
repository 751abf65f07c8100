import { BudgetSchema, isJsonObject, JsonObjectSchema, PlanSchema, parse } from "@weir/core";
import { z } from "zod";
import { readDataFile } from "./read-data-file.ts";

const PlanFileSchema = z.object({
  plan: PlanSchema,
  input: JsonObjectSchema.optional(),
  budget: BudgetSchema.optional(),
});

/** A file that holds a plan, or one under `plan` beside its `input` and `budget`, as `weir plan --json` prints. */
export async function readPlanFile(path: string): Promise<z.output<typeof PlanFileSchema>> {
  const content = await readDataFile(path);
  const options = { what: `The plan in ${path}`, code: "invalid_plan" };
  return isJsonObject(content) && "plan" in content
    ? parse(PlanFileSchema, content, options)
    : { plan: parse(PlanSchema, content, options) };
}
