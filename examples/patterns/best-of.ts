import { createWeir, defineAgent, z } from "weir";
import { bestOf, pipeline, ruleValidator } from "weir/library";

const ports = { perBox: z.int(), boxes: z.int() };
const generator = defineAgent({
  name: "boxer",
  inputs: { items: z.int(), attempt: z.int() },
  outputs: ports,
  process: ({ items, attempt }) => ({ perBox: 6 + 3 * attempt, boxes: Math.ceil(items / (6 + 3 * attempt)) }),
});
const fitsVan = ruleValidator({ name: "fits-van", inputs: ports, rule: "boxes <= 10.0" });
const scorer = defineAgent({
  name: "least-waste",
  inputs: { items: z.int(), ...ports },
  outputs: { score: z.number() },
  process: ({ items, perBox, boxes }) => ({ score: items - perBox * boxes }),
});
const packer = bestOf({ name: "packer", generator, count: 5, filters: [fitsVan], scorer });

const weir = await createWeir({ agents: [packer] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(packer), input: { items: 100 } });
console.log(run.error ?? run.outputs);
await weir.close();
// { perBox: 15, boxes: 7, outcome: { status: 'done', generated: 5, passed: 3, score: -5 } }
