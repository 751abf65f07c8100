import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineAgent, z } from "weir";

const work = () => sleep(Math.random() * 150);

/** Answers differently on every attempt, so a second outcome would show. */
export const quote = defineAgent({
  name: "quote",
  inputs: { order: z.string() },
  outputs: { quote: z.string() },
  async process({ order }) {
    await work();
    return { quote: `${order}/${randomUUID()}` };
  },
});

export const reserve = defineAgent({
  name: "reserve",
  effect: "idempotent",
  maxCostUsd: 0.001,
  inputs: { quote: z.string() },
  outputs: { reservation: z.string() },
  async process({ quote }, ctx) {
    const ticket = await ctx.step("ticket", randomUUID);
    await work();
    return { reservation: `${quote}/${ticket}` };
  },
});

/** The file is the outside world: a line in it is a payment, whatever the log says. */
export const pay = defineAgent({
  name: "pay",
  effect: "once",
  inputs: { reservation: z.string() },
  outputs: { receipt: z.string() },
  async process({ reservation }) {
    appendFileSync(`${process.env.CHAOS_PAYMENTS}`, `${reservation}\n`);
    await work();
    return { receipt: reservation };
  },
});

export const confirm = defineAgent({
  name: "confirm",
  inputs: { receipt: z.string() },
  outputs: { confirmation: z.string() },
  async process({ receipt }, ctx) {
    for (const part of receipt.split(/(?=\/)/)) {
      ctx.emit("confirmation", part);
      await sleep(20);
    }
  },
});

export const clerk = defineAgent({
  name: "clerk",
  inputs: { note: z.string() },
  outputs: { filed: z.string() },
  listen: { note: { include: ["note"] } },
  process: ({ note }) => ({ filed: note }),
});
