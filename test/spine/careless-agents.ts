import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { defineAgent, z } from "weir";

const hearing = (tag: string) => ({
  inputs: { text: z.string() },
  outputs: { ok: z.boolean() },
  listen: { text: { include: [tag] } },
});

export const careless = defineAgent({
  name: "careless",
  ...hearing("careless"),
  async process({ text }, { signal }) {
    if (text === "reject") void sleep(5).then(() => Promise.reject(new Error("nobody awaited me")));
    if (text === "throw") setTimeout(() => JSON.parse("{"));
    if (text !== "fine") await sleep(60_000, undefined, { signal });
    return { ok: true };
  },
});

/** Kills its process, until the file that it is told of exists. */
export const killer = defineAgent({
  name: "killer",
  ...hearing("killer"),
  async process({ text }) {
    await sleep(200);
    if (!existsSync(text)) process.kill(process.pid, "SIGKILL");
    return { ok: true };
  },
});

export const bystander = defineAgent({
  name: "bystander",
  ...hearing("killer"),
  process: () => sleep(1_000, { ok: true }),
});
