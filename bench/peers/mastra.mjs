import { join } from "node:path";
import { Mastra } from "@mastra/core";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { LibSQLStore } from "@mastra/libsql";
import { z } from "zod";
import { BRANCHES, CHAIN, PAYLOAD } from "./shape.mjs";

const Payload = z.object({ payload: z.string() });
const schemas = { inputSchema: Payload, outputSchema: Payload };
const noOp = (id) => createStep({ id, ...schemas, execute: async ({ inputData }) => inputData });

function workflows() {
  const chain = CHAIN.reduce((flow, id) => flow.then(noOp(id)), createWorkflow({ id: "chain", ...schemas }));
  const joinAll = createStep({
    id: "join",
    inputSchema: z.object(Object.fromEntries(BRANCHES.map((id) => [id, Payload]))),
    outputSchema: Payload,
    execute: async ({ inputData }) => inputData[BRANCHES[0]],
  });
  const fan = createWorkflow({ id: "fan", ...schemas })
    .then(noOp("split"))
    .parallel(BRANCHES.map(noOp))
    .then(joinAll);
  const talking = { inputSchema: z.object({ count: z.number() }), outputSchema: z.object({}) };
  const talk = createStep({
    id: "talk",
    ...talking,
    async execute({ inputData, writer }) {
      for (let i = 0; i < inputData.count; i++) await writer.write(PAYLOAD);
      return {};
    },
  });
  const talker = createWorkflow({ id: "talker", ...talking }).then(talk);
  return { chain: chain.commit(), fan: fan.commit(), talker: talker.commit() };
}

/** Mastra's workflows, with snapshots in a LibSQL file. It does not store chunks. */
export function open({ folder }) {
  const storage = new LibSQLStore({ id: "bench", url: `file:${join(folder, "mastra.db")}` });
  const mastra = new Mastra({ workflows: workflows(), storage, logger: false });
  const run = async (id, payload) =>
    (await (await mastra.getWorkflow(id).createRun()).start({ inputData: { payload } })).result?.payload;
  return {
    chain: (payload) => run("chain", payload),
    fan: (payload) => run("fan", payload),
    async *chunks(count) {
      const { fullStream } = (await mastra.getWorkflow("talker").createRun()).stream({ inputData: { count } });
      for await (const { type, payload } of fullStream) if (type === "workflow-step-output") yield payload.output;
    },
    close: () => mastra.shutdown(),
  };
}
