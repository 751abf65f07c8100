import type { Context } from "@weir/agent";
import { type Json, type JsonObject, type Plan, PlanSchema, printPlan, WeirError } from "@weir/core";
import type { PlanQuestion } from "@weir/messages";
import { z } from "zod";
import { editRequest } from "./text/edit-request.ts";

const MAX_REVIEWS = 10;

const ReviewSchema = z.object({
  action: z.enum(["approve", "edit", "change", "reject"]),
  plan: z.record(z.string(), z.unknown()).optional().describe("For edit: the plan to run in its place"),
  change: z.string().optional().describe("For change: what should be different"),
});

export interface Proposal {
  readonly request: string;
  readonly plan: Plan;
}

export interface ReviewOptions {
  readonly ctx: Context;
  redraft(request: string, round: number): Promise<Plan>;
  problemsOf(plan: Plan): Promise<string[]>;
  /** Shown above the plan the first time. */
  readonly notice?: string;
}

/** Shows a plan until the user approves it or edits it into a valid one. Returns undefined if they reject it. */
export async function review(
  first: Proposal,
  { ctx, redraft, problemsOf, notice }: ReviewOptions,
): Promise<Proposal | undefined> {
  let [{ request, plan }, remark] = [first, notice];
  for (let round = 1; round <= MAX_REVIEWS; round++) {
    const prompt = [remark, `Run this plan for "${request}"?`, printPlan(plan)].filter(Boolean).join("\n");
    const value = { action: "approve", plan } as Json;
    const answer = await ctx.ask({ name: `review-${round}`, prompt, schema: ReviewSchema, value });
    if (answer.action === "approve") return { request, plan };
    if (answer.action === "reject") return undefined;
    if (answer.action === "edit") {
      const edited = PlanSchema.safeParse(answer.plan);
      const problems = edited.success ? await problemsOf(edited.data) : [z.prettifyError(edited.error)];
      if (edited.success && problems.length === 0) return { request, plan: edited.data };
      remark = `The edited plan is not valid. ${problems.join(" ")}`;
      continue;
    }
    const { change = "" } = answer;
    const amended = editRequest(request, `now ${change}`) ?? `${request}, ${change}`;
    try {
      [plan, request, remark] = [await redraft(amended, round), amended, undefined];
    } catch (error) {
      if (!(error instanceof WeirError) || error.code !== "no_plan") throw error;
      remark = error.message;
    }
  }
  throw new WeirError("no_plan", `No plan was approved in ${MAX_REVIEWS} rounds. Ask again, or write the plan.`);
}

/** Asks for all the missing values in one form. */
export async function askForValues(questions: readonly PlanQuestion[], ctx: Context): Promise<Record<string, Json>> {
  const schema: JsonObject = {
    type: "object",
    properties: Object.fromEntries(questions.map(({ name, schema }) => [name, schema])),
    required: questions.map(({ name }) => name),
  };
  const prompt = questions.map((question) => question.prompt).join("\n");
  return (await ctx.ask({ name: "values", prompt, schema })) as Record<string, Json>;
}

export function missingValuesError(questions: readonly PlanQuestion[]): WeirError {
  const names = questions.map(({ name }) => `"${name}"`).join(", ");
  const message = `${questions.map(({ prompt }) => prompt).join(" ")} Say it in the request, or give ${names} as input.`;
  return new WeirError("missing_input", message, { details: { questions } });
}
