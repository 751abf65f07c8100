import { createWeir, defineAgent, z } from "weir";
import { mapReduce, pipeline } from "weir/library";

const mapper = defineAgent({
  name: "word-counter",
  inputs: { item: z.string() },
  outputs: { result: z.int() },
  process: ({ item }) => ({ result: item.match(/\S+/g)?.length ?? 0 }),
});
const reducer = defineAgent({
  name: "adder",
  inputs: { results: z.array(z.int()) },
  outputs: { result: z.int() },
  process: ({ results }) => ({ result: results.reduce((sum, count) => sum + count, 0) }),
});
const total = mapReduce({ name: "total", mapper, reducer, fanIn: 2 });

const weir = await createWeir({ agents: [total] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(total), input: { items: ["one", "two more", "and three more"] } });
console.log(run.error ?? run.outputs);
await weir.close();
// { result: 6, outcome: { status: 'done', failed: [] } }
