/**
 * Registers a generated CSV file, and prints the time and the peak memory of the whole process.
 *
 *   node --import tsx bench/large-csv.ts [MEGABYTES=1024]
 */
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createWeir } from "../packages/weir/src/index.ts";

const MB = 2 ** 20;
const MAX_MEMORY_MB = 1024;
const ROWS_PER_WRITE = 10_000;
const STATES = ["CA", "NY", "TX", "WA", "OR", "MA", "FL"];

function row(id: number): string {
  const day = `2024-${String((id % 12) + 1).padStart(2, "0")}-${String((id % 28) + 1).padStart(2, "0")}`;
  const zip = String((id * 7919) % 100_000).padStart(5, "0");
  const note = `"Order ${id.toString(36)}, left at door ${id % 977} for customer ${(id * 31) % 100_003}"`;
  return `${id},${day},${STATES[id % STATES.length]},${zip},${((id * 37) % 99_991) / 100},${id % 9},${note}\n`;
}

function generate(path: string, bytes: number): number {
  writeFileSync(path, "id,day,state,zip,total,items,note\n");
  let rows = 0;
  while (statSync(path).size < bytes) {
    appendFileSync(path, Array.from({ length: ROWS_PER_WRITE }, () => row(++rows)).join(""));
  }
  return rows;
}

const folder = mkdtempSync(join(tmpdir(), "weir-bench-"));
try {
  const url = join(folder, "orders.csv");
  const rows = generate(url, Number(process.argv[2] ?? 1024) * MB);
  const weir = await createWeir({ dataDir: join(folder, "data"), config: false });
  const started = performance.now();
  const report = await weir.sources.add({ url });
  const seconds = (performance.now() - started) / 1000;
  const peakMb = process.resourceUsage().maxRSS / 1024;
  const [table] = (await weir.sources.show("orders")).tables;
  await weir.close();

  console.log(`${Math.round(statSync(url).size / MB)} MB, ${rows} rows, ${report.embedded} texts embedded`);
  console.log(`columns: ${table?.columns.map(({ name, type }) => `${name} ${type}`).join(", ")}`);
  console.log(`registered in ${seconds.toFixed(1)} s, with a peak of ${Math.round(peakMb)} MB resident`);
  if (table?.rows !== rows) throw new Error(`The catalog counts ${table?.rows} rows.`);
  if (peakMb >= MAX_MEMORY_MB) throw new Error(`That is over the limit of ${MAX_MEMORY_MB} MB.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
