import { type CreateService, defineAgent, serve, storeRows } from "@weir/agent";
import { onFirstUse } from "@weir/core";
import { dataErase, dataIndex, dataQuery, dataSave, dataTransform } from "@weir/messages";
import { z } from "zod";
import { keptAnswers } from "./model/kept-answers.ts";
import { savedQueryAgent } from "./saved/saved-query-agent.ts";
import { SavedQueryOutputSchema, toTable } from "./saved/table.ts";

const QUESTION_TIMEOUT_MS = 60 * 60_000;
const INDEX_TIMEOUT_MS = 24 * 60 * 60_000;

const questionAgent = defineAgent({
  name: "data-query",
  description: "Answers a question from the registered databases, files and documents, as a table",
  inputs: { question: z.string().describe("The question, in plain language") },
  outputs: { table: SavedQueryOutputSchema },
  timeoutMs: QUESTION_TIMEOUT_MS,
  process: async ({ question }, ctx) => ({ table: toTable(await ctx.query({ question })) }),
});

export const createDataPlanner: CreateService = (dependencies) => {
  const planner = onFirstUse(async () => new (await import("./planner.ts")).Planner(dependencies));
  return {
    agents: [
      serve(dataQuery, async (request, ctx) => {
        const result = await (await planner.get()).query(request, ctx);
        // Only a query from outside a session has its rows moved to the blob store. An agent's result stays whole on
        // the log, since the agent must get the same rows if it runs again.
        const isFromOutside = ctx.caller === undefined && ctx.session.purpose === dataQuery.tag;
        return isFromOutside ? storeRows(dependencies.store, ctx.session.id, result) : result;
      }),
      serve(dataTransform, async (request, ctx) => (await planner.get()).transform(request, ctx)),
      serve(dataSave, async (request, ctx) => (await planner.get()).save(request, ctx)),
      serve(dataIndex, async (request, ctx) => (await planner.get()).index(request, ctx), {
        timeoutMs: INDEX_TIMEOUT_MS,
      }),
      serve(dataErase, async (_, { session }) => {
        await keptAnswers(dependencies.store).deletePrefix(`${session.tenant}/`);
        return null;
      }),
      questionAgent,
    ],
    discover: savedQueryAgent,
    close: async () => (await planner.ifUsed())?.close(),
  };
};
