import { setTimeout as sleep } from "node:timers/promises";
import { defineAgent, z } from "weir";

const Ball = z.object({ hopsLeft: z.number(), payload: z.string() });

/** An agent never hears itself, so a rally takes two. */
function player(name: string, hears: string, hits: string) {
  return defineAgent({
    name,
    inputs: { ball: Ball },
    outputs: { [hits]: Ball, done: Ball },
    listen: { ball: { include: [hears] } },
    process: ({ ball }) => ({ [ball.hopsLeft > 1 ? hits : "done"]: { ...ball, hopsLeft: ball.hopsLeft - 1 } }),
  });
}

export const players = [player("pinger", "ping", "pong"), player("ponger", "pong", "ping")];

export const waiter = defineAgent({
  name: "waiter",
  plannable: false,
  concurrency: 8,
  inputs: { task: z.unknown() },
  outputs: { done: z.null() },
  listen: { task: { include: ["task"] } },
  process: async () => ({ done: await sleep(100, null) }),
});
