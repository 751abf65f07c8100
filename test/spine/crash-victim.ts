/** A program for tests to kill: `crash-victim.ts FOLDER SCENE`. It prints a line for each thing that Weir acknowledged. */
import { appendFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createWeir, defineAgent, z } from "weir";

/** Each handler notes its start in a file, and the one named `hangs` never ends. */
export function crashAgents(folder: string, hangs?: string) {
  const step = (name: string, effect: "read" | "once" = "read") =>
    defineAgent({
      name,
      effect,
      inputs: { text: z.string() },
      outputs: { text: z.string() },
      async process({ text }, ctx) {
        appendFileSync(join(folder, "calls"), `${name}\n`);
        if (name === hangs) {
          await ctx.step("durable", () => null);
          writeSync(1, "hanging\n");
          await new Promise(() => {});
        }
        return { text: `${text}>${name}` };
      },
    });
  const pair = defineAgent({
    name: "pair",
    inputs: { left: z.string(), right: z.string() },
    outputs: { pair: z.string() },
    listen: { left: { include: ["left"] }, right: { include: ["right"] } },
    process: ({ left, right }) => ({ pair: left + right }),
  });
  return [pair, step("one"), step("two"), step("pay", "once")];
}

export const crashPlan = {
  steps: {
    a: { agent: "one", inputs: { text: { value: "" } } },
    b: { agent: "two", inputs: { text: { from: "a.text" } } },
    c: { agent: "pay", inputs: { text: { from: "b.text" } } },
  },
  outputs: { text: { from: "c.text" } },
};

if (process.argv[1].endsWith("crash-victim.ts")) {
  const [folder, scene] = process.argv.slice(2);
  const weir = await createWeir({ dataDir: folder, config: false, agents: crashAgents(folder, scene) });
  const session = await weir.sessions.create({ agents: ["pair"] });
  writeSync(1, `${session.id}\n`);
  if (scene === "join") writeSync(1, `${(await session.post({ value: "L", tags: ["left"] })).seq}\n`);
  else if (scene === "flood") {
    let next = 0;
    const poster = async () => {
      for (let value = next++; value < 1e6; value = next++)
        writeSync(1, `${value} ${(await session.post({ value })).seq}\n`);
    };
    await Promise.all(Array.from({ length: 16 }, poster));
  } else await session.run({ id: "run", plan: crashPlan });
}
