import { createWeir, defineAgent, z } from "weir";
import { handoff, pipeline } from "weir/library";

const state = z.object({ paid: z.number(), daysAgo: z.int(), refund: z.number().optional() });
const outputs = { update: state.partial(), next: z.string() };
const clerk = defineAgent({
  name: "clerk",
  inputs: { state },
  outputs,
  process: ({ state }) => (state.daysAgo <= 30 ? { update: { refund: state.paid } } : { next: "manager" }),
});
const manager = defineAgent({
  name: "manager",
  inputs: { state },
  outputs,
  process: ({ state }) => ({ update: { refund: state.daysAgo <= 90 ? state.paid / 2 : 0 } }),
});
const returns = handoff({ name: "returns", state, agents: [clerk, manager] });

const weir = await createWeir({ agents: [returns] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(returns), input: { state: { paid: 80, daysAgo: 45 } } });
console.log(run.error ?? run.outputs);
await weir.close();
// { state: { paid: 80, daysAgo: 45, refund: 40 }, outcome: { status: 'done', trail: [ 'clerk', 'manager' ] } }
