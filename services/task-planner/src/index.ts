import { type CreateService, defineAgent, describedAs, onFirstUse, serve } from "@weir/agent";
import { AskSchema, planDraft, planRevise } from "@weir/core";
import { z } from "zod";
import { TASK_PLANNER } from "./agent-names.ts";
import { defineLearners } from "./learners.ts";

/** A person may take days over a question. */
const ASK_TIMEOUT_MS = 2 ** 31 - 1;

export const createTaskPlanner: CreateService = (dependencies) => {
  const planner = onFirstUse(async () => new (await import("./planner.ts")).Planner(dependencies));

  const asker = defineAgent({
    name: "ask",
    description: "Turns a request into a plan",
    inputs: { ask: describedAs(AskSchema, {}) },
    outputs: { "plan.proposed": z.unknown() },
    listen: { ask: { include: ["ask"] } },
    timeoutMs: ASK_TIMEOUT_MS,
    process: async ({ ask }, ctx) => ({ "plan.proposed": await (await planner.get()).propose(ask, ctx) }),
  });

  const drafter = serve(planDraft, async (request, ctx) => (await planner.get()).draft(request, ctx));

  const reviser = serve(planRevise, async (revision, ctx) => ({
    plan: await (await planner.get()).revise(revision, ctx),
  }));

  const listener = defineAgent({
    name: TASK_PLANNER,
    description: "Has each message from the user planned and run",
    inputs: { request: z.string() },
    outputs: { ask: z.object({ request: z.string() }) },
    listen: { request: { include: ["user"] } },
    process: ({ request }) => ({ ask: { request } }),
  });

  const learners = defineLearners(async () => (await planner.get()).library);
  return { agents: [asker, drafter, reviser, listener, ...learners] };
};
