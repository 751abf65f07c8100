import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createWeir } from "../packages/weir/src/create-weir.ts";
import { importAgents } from "../packages/weir/src/import-agents.ts";
import { largeDocument } from "../test/adapters/support/large-document.ts";

const folder = await mkdtemp(join(tmpdir(), "weir-bench-"));
const from = join(folder, "large.json");
const text = JSON.stringify(largeDocument());
await writeFile(from, text);
const weir = await createWeir({ dataDir: join(folder, "data"), config: false, embedding: false });
try {
  const start = performance.now();
  const { agents } = await importAgents({ from, baseUrl: "http://127.0.0.1" });
  const read = performance.now();
  await weir.agents.register(agents);
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
  const size = `${agents.length} operations, ${(text.length / 1e6).toFixed(1)} MB`;
  console.log(`${size}: read in ${seconds(read - start)}, registered in ${seconds(performance.now() - read)}`);
} finally {
  await weir.close();
  await rm(folder, { recursive: true });
}
