import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { WeirError } from "@weir/core";
import { z } from "zod";
import type { ModelFiles } from "./model-files.ts";

/** The file in which a sentence-transformer says how to pool token vectors into one. */
const CONFIG = "1_Pooling/config.json";
const PoolingSchema = z.enum(["mean", "cls", "lasttoken"]);
export type Pooling = z.infer<typeof PoolingSchema>;

/** The pooling that a model's configuration asks for. Mean pooling by default. */
export async function poolingOf(files: ModelFiles): Promise<Pooling> {
  const path = await files.find([CONFIG]);
  if (path === undefined) {
    if (files.cached) await markAsMissing(join(files.folder, CONFIG));
    return "mean";
  }
  const config = z.record(z.string(), z.unknown()).parse(JSON.parse(await readFile(path, "utf8")));
  const flagged = Object.keys(config).filter((key) => key.startsWith("pooling_mode_") && config[key] === true);
  const modes = flagged.map((key) => key.replace(/^pooling_mode_|_tokens?$/g, ""));
  const asked = String(config.pooling_mode ?? (modes.join(" and ") || "mean"));
  const { data } = PoolingSchema.safeParse(asked);
  if (data) return data;
  throw new WeirError(
    "model_unavailable",
    `${path} asks for ${asked} pooling. Use a model with mean, CLS or last-token pooling.`,
  );
}

/**
 * Caches an empty configuration, so that later starts need not ask Hugging Face again. A failure to write it is
 * ignored.
 */
async function markAsMissing(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
    .then(() => writeFile(path, "{}"))
    .catch(() => undefined);
}

/** Pools a text's token vectors, which are concatenated in `tokens`, into one vector of unit length. */
export function pool(tokens: Float32Array, dimensions: number, pooling: Pooling): Float32Array {
  const used = { mean: tokens, cls: tokens.subarray(0, dimensions), lasttoken: tokens.subarray(-dimensions) }[pooling];
  const sum = new Float32Array(dimensions);
  for (let i = 0; i < used.length; i++) sum[i % dimensions] = (sum[i % dimensions] as number) + (used[i] as number);
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
