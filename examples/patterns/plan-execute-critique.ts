import { createWeir, defineAgent, z } from "weir";
import { pipeline, planExecuteCritique, ruleValidator } from "weir/library";

const planner = defineAgent({
  name: "note-picker",
  inputs: { owed: z.int(), results: z.array(z.object({ result: z.int() })), feedback: z.string().optional() },
  outputs: { steps: z.array(z.int()) },
  process({ owed, results, feedback }) {
    const left = owed - (results.at(-1)?.result ?? 0);
    const note = feedback ? 5 : 50;
    return { steps: Array.from({ length: Math.floor(left / note) }, () => note) };
  },
});
const executor = defineAgent({
  name: "note-counter",
  inputs: { step: z.int(), results: z.array(z.object({ result: z.int() })) },
  outputs: { result: z.int() },
  process: ({ step, results }) => ({ result: (results.at(-1)?.result ?? 0) + step }),
});
const paid = ruleValidator({ name: "paid", inputs: { owed: z.int(), result: z.int() }, rule: "result == owed" });
const payout = planExecuteCritique({ name: "payout", planner, executor, critics: [paid] });

const weir = await createWeir({ agents: [payout] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(payout), input: { owed: 105 } });
console.log(run.error ?? run.outputs);
await weir.close();
// { result: 105, results: [ { step: 50, result: 50 }, { step: 50, result: 100 }, { step: 5, result: 105 } ],
//   outcome: { status: 'done', rounds: 2, reason: '' } }
