import { type Context, type CreateService, defineAgent, serve } from "@weir/agent";
import { type JsonObject, planDraft, planPrice, planRevise } from "@weir/core";
import { z } from "zod";
import { defineAsker } from "./asker.ts";
import { questionsOf } from "./draft.ts";
import { type Drafting, draftPlan } from "./draft-plan.ts";
import { Library, TASK_PLANNER } from "./knowledge.ts";
import { defineLearners } from "./learners.ts";
import { revise } from "./revise.ts";

export const createTaskPlanner: CreateService = (dependencies) => {
  const { strategy } = dependencies;
  const library = new Library(dependencies);
  const prepare = async (input: JsonObject, ctx: Context): Promise<Drafting> => ({
    knowledge: await library.knowledge(ctx),
    strategy,
    input,
    ctx,
  });

  const drafter = serve(planDraft, async ({ request, input, budget }, ctx) => {
    const drafting = await prepare(input, ctx);
    const draft = await draftPlan(request, drafting);
    const { plan, projection, refusal, flows } = await ctx.request(planPrice, { plan: draft.plan, input, budget });
    const questions = questionsOf(draft.plan, input, drafting.knowledge.catalog);
    return { plan, projection, questions, strategy: draft.strategy, refusal, flows };
  });

  const reviser = serve(planRevise, async (revision, ctx) => ({
    plan: await revise(revision, await prepare(revision.input, ctx)),
  }));

  const listener = defineAgent({
    name: TASK_PLANNER,
    description: "Has each message from the user planned and run",
    inputs: { request: z.string() },
    outputs: { ask: z.object({ request: z.string() }) },
    listen: { request: { include: ["user"] } },
    process: ({ request }) => ({ ask: { request } }),
  });

  return { agents: [defineAsker(library, strategy), drafter, reviser, listener, ...defineLearners(library)] };
};
