import { createWeir, defineAgent, z } from "weir";
import { pipeline, treeSearch } from "weir/library";

const expander = defineAgent({
  name: "double-or-add-three",
  inputs: { state: z.int() },
  outputs: { next: z.array(z.int()) },
  process: ({ state }) => ({ next: [state * 2, state + 3] }),
});
const scorer = defineAgent({
  name: "nearness",
  inputs: { state: z.int(), goal: z.int() },
  outputs: { score: z.number(), solved: z.boolean() },
  process: ({ state, goal }) => ({ score: 1 / (1 + Math.abs(goal - state)), solved: state === goal }),
});
const solver = treeSearch({ name: "solver", expander, scorer, width: 2, maxStates: 50 });

const weir = await createWeir({ agents: [solver] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(solver), input: { state: 1, goal: 22 } });
console.log(run.error ?? run.outputs.path);
await weir.close();
// [ 1, 4, 8, 16, 19, 22 ]
