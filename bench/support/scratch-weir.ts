import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Agent, createWeir, type Weir } from "weir";

/** An embedded Weir with these agents, on a folder that is deleted afterwards. */
export async function withScratchWeir<T>(
  agents: readonly Agent[],
  work: (weir: Weir, folder: string) => Promise<T>,
): Promise<T> {
  const dataDir = await mkdtemp(join(tmpdir(), "weir-bench-"));
  const weir = await createWeir({ dataDir, agents, config: false, embedding: false });
  try {
    return await work(weir, dataDir);
  } finally {
    await weir.close();
    await rm(dataDir, { recursive: true });
  }
}
