import { scriptedModel } from "@weir/models";
import { defineAgent, z } from "weir";
import { openProtocols } from "./harness.ts";

let steps = 0;
const plan = (agent: string, inputs: object) => ({
  toolCalls: [
    {
      id: "call",
      name: "run_plan",
      arguments: JSON.stringify({
        steps: [{ id: `r${++steps}`, agent, inputs }],
      }),
    },
  ],
});

/** Plans from the person's last message, and then reports in words of its own. */
function decide({ messages, tools, schema }) {
  if (schema) return { value: { answer: false } };
  if (!tools) return "A plain answer";
  const said = messages.findLast(({ role }) => role === "user").content;
  const [, verb, bike] = /(Reserve|Price) bike (\d+)\s*$/.exec(said) ?? [];
  if (messages.at(-1).role === "tool" || /"?reserved/.test(said))
    return /reserved/.test(messages.at(-1).content) ? "It is reserved." : "Here it is.";
  if (verb) return plan(verb === "Price" ? "price-bike" : "reserve-bike", { bike: Number(bike) });
  return "Welcome to the shop.";
}

/** Two gateways, an assistant with a scripted model, and the bikes that were really reserved. */
export async function openBikeShop(settings = {}) {
  const reserved: number[] = [];
  const model = scriptedModel({ replies: decide });
  const agents = [
    defineAgent({
      name: "price-bike",
      description: "Gives the price of a bike",
      inputs: { bike: z.int() },
      outputs: { perDay: z.number(), deposit: z.number() },
      process: ({ bike }) => ({ perDay: bike * 2, deposit: 50 }),
    }),
    defineAgent({
      name: "reserve-bike",
      description: "Reserves a bike",
      effect: "once",
      inputs: { bike: z.int() },
      outputs: { reserved: z.boolean() },
      process: ({ bike }) => ({ reserved: reserved.push(bike) > 0 }),
    }),
  ];
  return { ...(await openProtocols({ models: [model], ...settings }, agents)), model, reserved };
}
