import { isMainThread } from "node:worker_threads";
import { defineAgent, z } from "weir";

export const threadReporter = defineAgent({
  name: "thread-reporter",
  inputs: { count: z.number() },
  outputs: { report: z.unknown(), text: z.string() },
  listen: { count: { include: ["count"] } },
  thread: import.meta.url,
  async process({ count }, ctx) {
    ctx.emit("text", "a");
    ctx.emit("text", "b");
    return { report: { mainThread: isMainThread, doubled: await ctx.step("double", () => count * 2) } };
  },
});

export const spinner = defineAgent({
  name: "spinner",
  inputs: { go: z.number() },
  listen: { go: { include: ["spin"] } },
  thread: import.meta.url,
  process(_, ctx) {
    ctx.progress("spinning");
    for (;;) {}
  },
});
