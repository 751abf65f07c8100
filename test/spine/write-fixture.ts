/** `node --import tsx test/spine/write-fixture.ts NAME` stores today's data folder as a fixture that every later Weir must open. */
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { connectSqlite } from "@weir/store";
import { createWeir, defineAgent, z } from "weir";

export const storedAgents = [
  defineAgent({
    name: "pair",
    inputs: { left: z.string(), right: z.string() },
    outputs: { pair: z.string() },
    listen: { left: { include: ["left"] }, right: { include: ["right"] } },
    process: ({ left, right }) => ({ pair: left + right }),
  }),
  defineAgent({
    name: "paid",
    outputs: { text: z.string() },
    maxCostUsd: 1,
    process(_, ctx) {
      ctx.charge({ costUsd: 0.25 });
      ctx.emit("text", "Go on?");
    },
  }),
  defineAgent({
    name: "confirm",
    inputs: { prompt: z.string() },
    outputs: { answer: z.string() },
    process: async ({ prompt }, ctx) => ({ answer: await ctx.ask({ prompt }) }),
  }),
];

const plan = {
  steps: { a: { agent: "paid" }, b: { agent: "confirm", inputs: { prompt: { from: "a.text" } } } },
  outputs: { answer: { from: "b.answer" } },
};

async function fill(dataDir: string) {
  const weir = await createWeir({ dataDir, config: false, embedding: false, agents: storedAgents });
  for (const description of ["Gives the weather", "Gives tomorrow's weather"])
    await weir.agents.register([{ name: "forecast", description }]);
  await weir.plans.save({ name: "confirm-plan", plan });
  await weir.sources.describe([
    { name: "shop", tables: [{ name: "orders", columns: [{ name: "total", type: "number" }] }] },
  ]);
  await weir.keys.create({ user: "ada" });
  const session = await weir.sessions.create({ agents: ["pair"] });
  await session.post({ value: "L", tags: ["left"] });
  session.run({ plan }).catch(() => {});
  while ((await session.questions()).length === 0 || (await weir.usage()).costUsd === 0) await sleep(20);
  const { messages } = await session.replay();
  await weir.close();
  return { session: session.id, messages };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const dataDir = mkdtempSync(join(tmpdir(), "weir-fixture-"));
  const target = fileURLToPath(new URL(`fixtures/${process.argv[2]}`, import.meta.url));
  const expected = await fill(dataDir);
  mkdirSync(target, { recursive: true });
  writeFileSync(join(target, "expected.json"), `${JSON.stringify(expected)}\n`, { flag: "wx" });
  for (const file of ["log.sqlite", "store.sqlite"]) {
    const connection = connectSqlite(join(dataDir, file));
    connection.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    connection.close();
    writeFileSync(join(target, `${file}.gz`), gzipSync(readFileSync(join(dataDir, file))));
  }
  rmSync(dataDir, { recursive: true });
}
