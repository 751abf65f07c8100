// How near projected cost and latency come to the actual figures, once a plan has run 50 times.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "@weir/core";
import { createWeir, defineAgent, z } from "weir";
import { seeded } from "./support/seeded.ts";

const [LEARNING_RUNS, MEASURED_RUNS] = [50, 50];
const random = seeded(1);
const noise = (): number => 0.8 + 0.4 * random();

/** It declares nothing. Its time and its charge grow with its input, each give or take a fifth. */
function worker(name: string, baseMs: number, usdPerCharacter: number) {
  return defineAgent({
    name,
    inputs: { text: z.string(), also: z.string().optional() },
    outputs: { text: z.string() },
    async process({ text, also = "" }, ctx) {
      const size = text.length + also.length;
      await sleep((baseMs + size / 50) * noise());
      ctx.charge({ costUsd: (200 + size) * usdPerCharacter * noise() });
      return { text: text.slice(0, Math.round(text.length * 0.6 * noise())) };
    },
  });
}

const agents = [
  worker("read", 30, 1e-6),
  worker("left", 80, 5e-6),
  worker("right", 20, 1e-6),
  worker("join", 40, 3e-6),
];
const plan = {
  steps: {
    read: { agent: "read", inputs: { text: { from: "input.text" } } },
    left: { agent: "left", inputs: { text: { from: "read.text" } } },
    right: { agent: "right", inputs: { text: { from: "read.text" } } },
    join: { agent: "join", inputs: { text: { from: "left.text" }, also: { from: "right.text" } } },
  },
};

const dataDir = mkdtempSync(join(tmpdir(), "weir-bench-"));
const weir = await createWeir({
  dataDir,
  agents,
  embedding: false,
  services: ["agent-registry", "optimizer", "coordinator"],
});
const session = await weir.sessions.create({});
const errors = { costUsd: [] as number[], latencyMs: [] as number[] };
for (let run = 0; run < LEARNING_RUNS + MEASURED_RUNS; run++) {
  const { projection, usage, error } = await session.run({ plan, input: { text: "x".repeat(200 * 50 ** random()) } });
  if (error || !projection) throw new Error(error?.message);
  if (run < LEARNING_RUNS) continue;
  for (const figure of ["costUsd", "latencyMs"] as const)
    errors[figure].push(Math.abs(projection[figure] / usage[figure] - 1));
}
await weir.close();
rmSync(dataDir, { recursive: true });

console.log(
  `A diamond of 4 steps, inputs of 200 to 10,000 characters, ${MEASURED_RUNS} runs after the first ${LEARNING_RUNS}`,
);
console.log(`  median error of cost:    ${(100 * median(errors.costUsd)).toFixed(1)}%`);
console.log(`  median error of latency: ${(100 * median(errors.latencyMs)).toFixed(1)}%`);
