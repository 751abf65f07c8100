import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createWeir, defineAgent, z } from "../../dist/index.js";
import { bytesIn } from "./bytes-in.mjs";
import { BRANCHES, CHAIN, PAYLOAD } from "./shape.mjs";

const ports = { inputs: { payload: z.string() }, outputs: { payload: z.string() } };
const noOp = (name) => defineAgent({ name, ...ports, process: async (inputs) => inputs });
const from = (step) => ({ from: `${step}.payload` });
const stepAfter = (earlier, agent) => [agent, { agent, inputs: { payload: from(earlier) } }];

const chainPlan = {
  steps: Object.fromEntries(CHAIN.map((name, i) => stepAfter(CHAIN[i - 1] ?? "input", name))),
  outputs: { payload: from(CHAIN.at(-1)) },
};

const fanPlan = {
  steps: Object.fromEntries([
    stepAfter("input", "split"),
    ...BRANCHES.map((name) => stepAfter("split", name)),
    ["join", { agent: "join", inputs: Object.fromEntries(BRANCHES.map((name) => [name, from(name)])) }],
  ]),
  outputs: { payload: from("join") },
};

const otherAgents = () => [
  ...["split", ...BRANCHES].map(noOp),
  defineAgent({
    name: "join",
    inputs: Object.fromEntries(BRANCHES.map((name) => [name, z.string()])),
    outputs: ports.outputs,
    process: async (inputs) => ({ payload: inputs[BRANCHES[0]] }),
  }),
  defineAgent({
    name: "talker",
    inputs: { count: z.int() },
    outputs: { text: z.string() },
    listen: { count: { include: ["talk"] } },
    async process({ count }, ctx) {
      for (let i = 0; i < count; i++) await ctx.emit("text", PAYLOAD);
    },
  }),
  defineAgent({
    name: "clock",
    inputs: { ticks: z.int() },
    outputs: { times: z.array(z.number()) },
    listen: { ticks: { include: ["tick"] } },
    async process({ ticks }, ctx) {
      for (let i = 0; i < ticks; i++, await sleep(10)) ctx.emit("times", performance.timeOrigin + performance.now());
    },
  }),
  defineAgent({
    name: "pair",
    inputs: { left: z.string(), right: z.string() },
    listen: { left: { include: ["left"] }, right: { include: ["right"] } },
    process: async () => {},
  }),
  defineAgent({
    name: "echo",
    ...ports,
    listen: { payload: { include: ["user"] } },
    process: async (inputs) => inputs,
  }),
];

/** The built package with its defaults: every acknowledgement waits for an fsync, and values and actions are checked. */
export async function open({ folder, chainOnly, settings }) {
  const agents = [...CHAIN.map(noOp), ...(chainOnly ? [] : otherAgents())];
  const weir = await createWeir({ dataDir: join(folder, "weir"), config: false, agents, ...settings });
  const run = async (plan, payload) =>
    (await (await weir.sessions.create()).run({ plan, input: { payload } })).outputs.payload;
  return {
    chain: (payload) => run(chainPlan, payload),
    fan: (payload) => run(fanPlan, payload),
    async *chunks(count) {
      const session = await weir.sessions.create({ agents: ["talker"] });
      await session.post({ value: count, tags: ["talk"] });
      for await (const { kind, value } of session.read({ include: ["text"], chunks: true })) {
        if (kind !== "chunk") return;
        yield value;
      }
    },
    async history(messages, onTurn) {
      const session = await weir.sessions.create({ agents: ["echo"] });
      for (let said = 0; said < messages; said += 2) {
        const { seq } = await session.post({ value: PAYLOAD, tags: ["user"] });
        for await (const _ of session.read({ include: ["payload"], after: seq })) break;
        onTurn?.();
      }
    },
    idle: async () => (await weir.sessions.create({ agents: ["pair"] })).post({ value: PAYLOAD, tags: ["left"] }),
    async close() {
      await weir.close();
      return bytesIn(folder);
    },
  };
}
