/** The embedded chain and fan-out of `peers`, beside other built checkouts in place of the peers. Linux only. */
import { resolve } from "node:path";
import { median, ROUNDS, startContender } from "./support/contenders.ts";
import { cpuMs, round } from "./support/cpu-time.ts";

const STEPS = { chain: 10, fan: 34 } as const;
const ROUND_MS = 2_000;

const checkouts = [".", ...process.argv.slice(2)];
const contenders = checkouts.map((checkout) => startContender("Weir", {}, "", resolve(checkout, "bench/peers")));
const rows = [];
try {
  for (const workload of ["chain", "fan"] as const) {
    const rounds = contenders.map(() => ({ rates: [] as number[], costs: [] as number[] }));
    // The first round warms up, and is not counted.
    for (let count = 0; count <= ROUNDS; count++) {
      for (const [at, { pid, measure }] of contenders.entries()) {
        const [began, before] = [performance.now(), cpuMs(pid)];
        const rate = STEPS[workload] * Number(await measure({ kind: "repeat", workload, inFlight: 64, ms: ROUND_MS }));
        if (count === 0) continue;
        rounds[at].rates.push(rate);
        rounds[at].costs.push((1e6 * (cpuMs(pid) - before)) / (rate * (performance.now() - began)));
      }
    }
    for (const [at, { rates, costs }] of rounds.entries()) {
      const figures = { "steps a second": round(median(rates)), "CPU µs a step": round(median(costs)) };
      rows.push({ checkout: checkouts[at], workload, ...figures });
    }
  }
} finally {
  await Promise.all(contenders.map((contender) => contender.close()));
}
console.table(rows);
