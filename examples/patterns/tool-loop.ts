import { createWeir, defineAgent, z } from "weir";
import { pipeline, toolLoop } from "weir/library";

const daysBetween = defineAgent({
  name: "days-between",
  description: "Counts the days from one date to another",
  inputs: { from: z.iso.date(), to: z.iso.date() },
  outputs: { days: z.number() },
  process: ({ from, to }) => ({ days: (Date.parse(to) - Date.parse(from)) / 86_400_000 }),
});
// It needs a chat model: set WEIR_MODEL.
const assistant = toolLoop({ name: "assistant", tools: [daysBetween], maxSteps: 3 });

const weir = await createWeir({ agents: [assistant] });
const session = await weir.sessions.create();
const run = await session.run({
  plan: pipeline(assistant),
  input: { task: "How many days are there from 2024-02-01 to 2024-03-01?" },
});
console.log(run.error ?? run.outputs);
await weir.close();
