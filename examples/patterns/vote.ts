import { type Agent, createWeir, defineAgent, z } from "weir";
import { pipeline, vote } from "weir/library";

const guesser = (name: string, line: number): Agent =>
  defineAgent({
    name,
    inputs: { csv: z.string() },
    outputs: { answer: z.string() },
    process: ({ csv }) => ({
      answer: csv
        .split("\n")
        .at(line)
        ?.match(/[,;\t]/)?.[0],
    }),
  });
const voters = [guesser("by-header", 0), guesser("by-first-row", 1), guesser("by-last-row", -1)];
const sniffer = vote({ name: "sniffer", voters });

const weir = await createWeir({ agents: [sniffer] });
const session = await weir.sessions.create();
const run = await session.run({ plan: pipeline(sniffer), input: { csv: "name;price\nTea, green;2,50\nMilk;1,10" } });
console.log(run.error ?? run.outputs);
await weir.close();
// { answer: ';', outcome: { status: 'done', votes: 2, rounds: 1 } }
