import { createWeir, defineAgent, z } from "weir";
import { pipeline, refine, schemaValidator } from "weir/library";

const writer = defineAgent({
  name: "clause-cutter",
  inputs: { text: z.string(), previous: z.object({ title: z.string() }).optional() },
  outputs: { title: z.string() },
  process: ({ text, previous }) => ({ title: previous?.title.replace(/,[^,]*$/, "") ?? text }),
});
const fits = schemaValidator({ name: "fits", shape: { title: z.string().max(30) } });
const headline = refine({ name: "headline", writer, validators: [fits], maxRounds: 4 });

const weir = await createWeir({ agents: [headline] });
const session = await weir.sessions.create();
const run = await session.run({
  plan: pipeline(headline),
  input: { text: "Rain closes the pass, say police, for a third day" },
});
console.log(run.error ?? run.outputs);
await weir.close();
// { title: 'Rain closes the pass', outcome: { status: 'done', rounds: 3, reason: '' } }
