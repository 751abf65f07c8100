import { createWeir, defineAgent, z } from "weir";
import { pipeline } from "weir/library";

const splitter = defineAgent({
  name: "splitter",
  inputs: { text: z.string() },
  outputs: { words: z.array(z.string()) },
  process: ({ text }) => ({ words: text.toLowerCase().match(/\p{L}+/gu) ?? [] }),
});
const counter = defineAgent({
  name: "counter",
  inputs: { words: z.array(z.string()) },
  outputs: { distinct: z.int() },
  process: ({ words }) => ({ distinct: new Set(words).size }),
});

const weir = await createWeir({ agents: [splitter, counter] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(splitter, counter), input: { text: "To be, or not to be" } });
console.log(run.error ?? run.outputs);
await weir.close();
// { distinct: 4 }
