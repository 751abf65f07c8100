/**
 * The same workloads on Weir and on its peers. Rounds take turns among them, and the median round is reported.
 * Name peers to measure only those. DBOS needs PostgreSQL: eval "$(node scripts/servers.mjs start postgres)"
 */
import { installPeers, interleave, median, ROUNDS, startContender } from "./support/contenders.ts";

const ROUND_MS = 2_000;
const STEPS = 10;

const PEERS = ["LangGraph", "Mastra", "Restate", "DBOS"];
/** Those that need no server, whose whole cost is in one process. */
const IN_PROCESS = ["Weir", "LangGraph", "Mastra"];

type Figures = ReadonlyMap<string, number>;

const asked = process.argv.slice(2).map((name) => name.toLowerCase());
const names = ["Weir", ...PEERS.filter((name) => asked.length === 0 || asked.includes(name.toLowerCase()))];
if (names.includes("DBOS") && !process.env.WEIR_TEST_POSTGRES_URL) {
  console.error("DBOS is left out, since WEIR_TEST_POSTGRES_URL is not set.");
  names.splice(names.indexOf("DBOS"), 1);
}

function report(workload: string, better: "more" | "less", figures: Figures, scale = (n: number) => n): void {
  const [weir, ...peers] = [...figures.values()].map(scale) as [number, ...number[]];
  const ratio = better === "more" ? weir / Math.max(...peers) : Math.min(...peers) / weir;
  const show = (figure?: number): string =>
    figure === undefined ? "" : scale(figure).toLocaleString("en-US", { maximumSignificantDigits: 3 });
  const cells = [workload, ...names.map((name) => show(figures.get(name))), peers.length > 0 ? ratio.toFixed(1) : ""];
  console.log(`| ${cells.join(" | ")} |`);
}

async function reportSpeed(): Promise<void> {
  const contenders = names.map((name) => startContender(name));
  const repeat = (workload: "chain" | "fan", inFlight: number): Promise<Figures> =>
    interleave(contenders, { kind: "repeat", workload, inFlight, ms: ROUND_MS });
  try {
    report("10-step chain, 64 in flight (steps/s)", "more", await repeat("chain", 64), (runs) => runs * STEPS);
    report("The same, one at a time (ms a run)", "less", await repeat("chain", 1), (runs) => 1000 / runs);
    report("1 -> 32 -> join, 64 in flight (runs/s)", "more", await repeat("fan", 64));
    report("The same, one at a time (runs/s)", "more", await repeat("fan", 1));
    report("20,000 chunks to a reader (chunks/s)", "more", await interleave(contenders, { kind: "chunks" }, 3));
  } finally {
    for (const contender of contenders) await contender.close();
  }
}

async function reportHistory(): Promise<void> {
  const figures = new Map<string, number>();
  for (const name of names) {
    const contender = startContender(name);
    const bytes = await contender.measure({ kind: "history" }).finally(contender.close);
    if (bytes !== undefined) figures.set(name, bytes / 1e6);
  }
  report("A history of 1,000 messages (MB stored)", "less", figures);
}

async function reportStart(): Promise<void> {
  const samples = new Map(names.filter((name) => IN_PROCESS.includes(name)).map((name) => [name, [] as number[][]]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, taken] of samples) {
      const began = performance.now();
      const contender = startContender(name, { chainOnly: true });
      const megabytes = (await contender.measure({ kind: "first" })) as number;
      taken.push([performance.now() - began, megabytes]);
      await contender.close();
    }
  }
  const column = (at: number): Figures =>
    new Map([...samples].map(([name, taken]) => [name, median(taken.map((sample) => sample[at] as number))]));
  report("Process start to first finished run (ms)", "less", column(0));
  report("Peak memory by then (MB)", "less", column(1));
}

installPeers();
console.log(`Node ${process.versions.node}\n\n| Workload | ${names.join(" | ")} | Times the best peer |`);
console.log(`|${"---|".repeat(names.length + 2)}`);
await reportSpeed();
await reportHistory();
await reportStart();
