import type { ServiceDependencies } from "@weir/agent";
import { type Message, messageOf } from "@weir/core";
import { dataIndex, type SourceSummary, type SourceSync } from "@weir/messages";
import { z } from "zod";

const ProgressSchema = z.object({ done: z.number(), total: z.number(), label: z.string() });

type Dependencies = Pick<ServiceDependencies, "request" | "liveAgents">;

interface IndexOptions {
  readonly tenant: string;
  readonly signal: AbortSignal;
  progress(done: number, total: number, label: string): void;
}

/** The index is the data planner's. Where none runs, nothing can ask for passages either. */
async function hasIndex({ kind }: SourceSummary, { liveAgents }: Dependencies): Promise<boolean> {
  return kind === "text" && (await liveAgents()).has(dataIndex.tag);
}

/** Has the passages of the document sources embedded, and says how many were. A source that fails gets a warning. */
export async function indexPassages(
  synced: readonly SourceSync[],
  dependencies: Dependencies,
  { tenant, signal, progress }: IndexOptions,
): Promise<number> {
  const onProgress = ({ value }: Message): void => {
    const { data } = ProgressSchema.safeParse(value);
    if (data) progress(data.done, data.total, data.label);
  };
  let embedded = 0;
  for (const source of synced) {
    if (!(await hasIndex(source, dependencies))) continue;
    try {
      embedded += (await dependencies.request(dataIndex, { source: source.name }, { tenant, signal, onProgress }))
        .embedded;
    } catch (error) {
      signal.throwIfAborted();
      source.warnings.push(`Not all passages were embedded: ${messageOf(error)} Sync again to go on from there.`);
    }
  }
  return embedded;
}

export async function dropPassageIndex(
  source: SourceSummary,
  dependencies: Dependencies,
  tenant: string,
): Promise<void> {
  if (await hasIndex(source, dependencies))
    await dependencies.request(dataIndex, { source: source.name, removed: true }, { tenant });
}
