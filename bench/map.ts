/**
 * The time and the log size of a map, by the number of its items.
 *
 * node --import tsx bench/map.ts
 */
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { defineAgent, z } from "weir";
import { withScratchWeir } from "./support/scratch-weir.ts";

const SIZES = [1000, 2500, 5000, 10_000];
const WARM_UP = 1000;

const double = defineAgent({
  name: "double",
  inputs: { n: z.number() },
  outputs: { n: z.number() },
  process: ({ n }) => ({ n: 2 * n }),
});
const plan = {
  steps: { each: { agent: "double", inputs: { n: { from: "input.list" } }, map: { over: "n", concurrency: 64 } } },
  outputs: { doubled: { from: "each.n" } },
};

async function bytesIn(folder: string): Promise<number> {
  const files = await Promise.all((await readdir(folder, { recursive: true })).map((file) => stat(join(folder, file))));
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

function measure(size: number): Promise<string> {
  return withScratchWeir([double], async (weir, folder) => {
    const session = await weir.sessions.create({});
    const list = Array.from({ length: size }, (_, n) => n);
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const { outputs, error } = await session.run({ plan, input: { list } });
    const [ms, { user, system }] = [performance.now() - start, process.cpuUsage(cpu)];
    if (String(outputs.doubled) !== String(list.map((n) => 2 * n)))
      throw new Error(`The map went wrong: ${error?.message}`);
    const { seq } = await session.status();
    await weir.close();
    const each = [(1000 * ms) / size, (user + system) / size, (await bytesIn(folder)) / size];
    return [size, ms, seq, ...each].map((figure) => figure.toFixed(0).padStart(12)).join("");
  });
}

await measure(WARM_UP);
console.log(
  ["items", "ms", "messages", "µs/item", "CPU µs/item", "bytes/item"].map((name) => name.padStart(12)).join(""),
);
for (const size of SIZES) console.log(await measure(size));
