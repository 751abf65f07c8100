/** A program for a test to kill: `tool-loop-victim.ts FOLDER`. It prints its session, and a line once it is between its calls. */
import { appendFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createWeir, defineAgent, z } from "weir";
import { pipeline, toolLoop } from "weir/library";
import { scriptedModel } from "weir/testing";

export const order = { id: "order", input: { task: "Charge for the order, then ship it" } };

/** Each turn of the model and each call of a tool is noted in a file. */
export async function openShop(folder: string, betweenCalls = async () => {}) {
  const note = (line: string) => appendFileSync(join(folder, "notes"), `${line}\n`);
  const tools = ["charge", "ship"].map((name) =>
    defineAgent({
      name,
      effect: "once",
      outputs: { did: z.string() },
      process() {
        note(name);
        return { did: name };
      },
    }),
  );
  const model = scriptedModel({
    async replies({ messages }) {
      const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
      note(`turn ${results.length + 1}`);
      if (results.length === 1) await betweenCalls();
      const next = tools[results.length];
      return next ? { toolCalls: [{ id: next.name, name: next.name, arguments: "{}" }] } : results.join(" ");
    },
  });
  const loop = toolLoop({ name: "clerk", tools });
  return {
    loop,
    weir: await createWeir({ dataDir: folder, config: false, embedding: false, agents: [loop], models: [model] }),
  };
}

if (process.argv[1].endsWith("tool-loop-victim.ts")) {
  const { weir, loop } = await openShop(process.argv[2], () => new Promise(() => writeSync(1, "between calls\n")));
  const session = await weir.sessions.create();
  writeSync(1, `${session.id}\n`);
  await session.run({ ...order, plan: pipeline(loop) });
}
