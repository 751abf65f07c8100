import { type Agent, createWeir, defineAgent, z } from "weir";
import { debate, pipeline } from "weir/library";

const calendar = (name: string, free: number[]): Agent =>
  defineAgent({
    name,
    inputs: { earliest: z.int(), others: z.array(z.object({ answer: z.int() })).default([]) },
    outputs: { answer: z.int() },
    process({ earliest, others }) {
      const notBefore = Math.max(earliest, ...others.map(({ answer }) => answer));
      return { answer: free.find((hour) => hour >= notBefore) };
    },
  });
const voters = [calendar("room", [9, 11, 14]), calendar("host", [10, 14]), calendar("guest", [11, 14, 16])];
const scheduler = debate({ name: "scheduler", voters, maxRounds: 4 });

const weir = await createWeir({ agents: [scheduler] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(scheduler), input: { earliest: 9 } });
console.log(run.error ?? run.outputs);
await weir.close();
// { answer: 14, outcome: { status: 'done', votes: 3, rounds: 3 } }
