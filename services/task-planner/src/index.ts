import { type CreateService, defineAgent, describedAs, serve } from "@weir/agent";
import { onFirstUse, REPLY_TEXT, RUN_FINISHED, TURN, TurnInputSchema } from "@weir/core";
import { AskSchema, planDraft, planRevise } from "@weir/messages";
import { z } from "zod";
import { TASK_PLANNER } from "./agent-names.ts";
import { completer } from "./complete.ts";
import { defineLearners } from "./learners.ts";

/** Effectively no timeout, since a person may take days to answer a question. */
const ASK_TIMEOUT_MS = 2 ** 31 - 1;
/** The timeout of a turn's own work, which is nearly all model calls. Waiting for a step or a person does not count. */
const TURN_TIMEOUT_MS = 30 * 60_000;
/** The number of concurrent turns. It is high, since a turn holds its worker while a model answers. */
const TURNS_AT_ONCE = 1024;

export const createTaskPlanner: CreateService = (dependencies) => {
  const planner = onFirstUse(async () => new (await import("./planner.ts")).Planner(dependencies));

  const asker = defineAgent({
    name: "ask",
    description: "Turns a request into a plan",
    inputs: { ask: describedAs(AskSchema, {}) },
    outputs: { "plan.proposed": z.unknown(), [REPLY_TEXT]: z.string(), [RUN_FINISHED]: z.unknown() },
    listen: { ask: { include: ["ask"] } },
    timeoutMs: ASK_TIMEOUT_MS,
    process: async ({ ask }, ctx) => (await planner.get()).ask(ask, ctx),
  });

  const talker = defineAgent({
    name: TURN,
    description: "Takes a turn of a conversation",
    inputs: { turn: describedAs(TurnInputSchema, {}) },
    outputs: { [REPLY_TEXT]: z.string(), [RUN_FINISHED]: z.unknown() },
    listen: { turn: { include: [TURN] } },
    concurrency: TURNS_AT_ONCE,
    timeoutMs: TURN_TIMEOUT_MS,
    process: async ({ turn }, ctx) => ({ [RUN_FINISHED]: await (await planner.get()).takeTurn(turn, ctx) }),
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
  return { agents: [talker, asker, drafter, reviser, listener, completer, ...learners] };
};
