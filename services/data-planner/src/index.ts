import { type CreateService, defineAgent, serve } from "@weir/agent";
import { dataQuery, dataSave, dataTransform } from "@weir/core";
import { z } from "zod";
import { answerQuery } from "./answer-query.ts";
import { Connections } from "./catalog/connections.ts";
import { savedQueryAgent, saveQuery } from "./saved/saved-queries.ts";
import { TableSchema, toTable } from "./saved/table.ts";
import { transformValue } from "./transform/transform-value.ts";
import { type Shared, Workspace } from "./workspace.ts";

const QUESTION_TIMEOUT_MS = 60 * 60_000;

const questionAgent = defineAgent({
  name: "data-query",
  description: "Answers a question from the registered databases, files and documents, as a table",
  inputs: { question: z.string().describe("The question, in plain language") },
  outputs: { table: TableSchema },
  timeoutMs: QUESTION_TIMEOUT_MS,
  process: async ({ question }, ctx) => ({ table: toTable(await ctx.query({ question })) }),
});

export const createDataPlanner: CreateService = (dependencies) => {
  const shared: Shared = { dependencies, connections: new Connections(dependencies), catalog: new Map() };
  return {
    agents: [
      serve(dataQuery, (request, ctx) =>
        Workspace.open(shared, ctx, request, (workspace) => answerQuery(request, workspace)),
      ),
      serve(dataTransform, (request, ctx) =>
        Workspace.open(shared, ctx, {}, (workspace) => transformValue(request, workspace)),
      ),
      serve(dataSave, (request, ctx) => Workspace.open(shared, ctx, {}, (workspace) => saveQuery(request, workspace))),
      questionAgent,
    ],
    discover: (address) => savedQueryAgent(address, dependencies.request),
    close: () => shared.connections.close(),
  };
};
