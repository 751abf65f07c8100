/**
 * A chain of 10 no-op steps with a 200-byte payload, on Weir and on LangGraph.js with its SQLite checkpointer.
 * Each run has a session (a thread) of its own. Rounds alternate between the two, and the median round is reported.
 */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const STEPS = 10;
const PAYLOAD = "x".repeat(200);
const ROUNDS = 5;
const ROUND_MS = 3_000;

export interface Contender {
  /** Resolves with the last step's output. */
  run(payload: string): Promise<unknown>;
  close(): unknown;
}

/** As users run it: the built package, with its defaults. Every acknowledgement waits for an fsync. */
async function openWeir(folder: string, names: readonly string[]): Promise<Contender> {
  const { createWeir, defineAgent, z } = (await import(
    new URL("../dist/index.js", import.meta.url).href
  )) as typeof import("weir");
  const agents = names.map((name) =>
    defineAgent({
      name,
      inputs: { payload: z.string() },
      outputs: { payload: z.string() },
      process: async (inputs) => inputs,
    }),
  );
  const steps = names.map((name, i) => [
    name,
    { agent: name, inputs: { payload: { from: `${names[i - 1] ?? "input"}.payload` } } },
  ]);
  const plan = { steps: Object.fromEntries(steps), outputs: { payload: { from: `${names.at(-1)}.payload` } } };
  const weir = await createWeir({ dataDir: join(folder, "weir"), config: false, agents });
  return {
    run: async (payload) => (await (await weir.sessions.create()).run({ plan, input: { payload } })).outputs.payload,
    close: () => weir.close(),
  };
}

async function openLangGraph(folder: string, names: readonly string[]): Promise<Contender> {
  const peers = fileURLToPath(new URL("peers", import.meta.url));
  if (!existsSync(join(peers, "node_modules"))) execFileSync("npm", ["ci"], { cwd: peers, stdio: ["ignore", 2, 2] });
  return (await import("./peers/langgraph.mjs")).openChain(join(folder, "langgraph.sqlite"), names);
}

/** Runs a second, with this many in flight. */
async function measure({ run }: Contender, inFlight: number): Promise<number> {
  const began = performance.now();
  let runs = 0;
  const client = async (): Promise<void> => {
    while (performance.now() - began < ROUND_MS) {
      if ((await run(PAYLOAD)) !== PAYLOAD) throw new Error("A run lost its payload.");
      runs++;
    }
  };
  await Promise.all(Array.from({ length: inFlight }, client));
  return (1000 * runs) / (performance.now() - began);
}

const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
const names = Array.from({ length: STEPS }, (_, i) => `step${i}`);
const contenders = [await openWeir(folder, names), await openLangGraph(folder, names)];
try {
  for (const contender of contenders) await measure(contender, 64);
  for (const inFlight of [64, 1]) {
    const rates = contenders.map((): number[] => []);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [i, contender] of contenders.entries()) rates[i]?.push(await measure(contender, inFlight));
    }
    const [weir, peer] = rates.map(median) as [number, number];
    const show = (rate: number): string =>
      inFlight === 1 ? `${(1000 / rate).toFixed(2)} ms a run` : `${Math.round(rate * STEPS)} steps/s`;
    console.log(
      `${inFlight} in flight: Weir ${show(weir)}, LangGraph ${show(peer)}, ratio ${(weir / peer).toFixed(1)}`,
    );
  }
} finally {
  for (const contender of contenders) await contender.close();
  rmSync(folder, { recursive: true, force: true });
}
