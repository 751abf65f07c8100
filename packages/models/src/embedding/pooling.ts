import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { WeirError } from "@weir/core";
import { z } from "zod";
import type { ModelFiles } from "./model-files.ts";

/** Where a sentence-transformer says how its tokens' vectors become one. */
const CONFIG = "1_Pooling/config.json";
const PoolingSchema = z.enum(["mean", "cls", "lasttoken"]);
export type Pooling = z.infer<typeof PoolingSchema>;

/** The pooling that a model asks for. One that does not say is averaged. */
export async function poolingOf(files: ModelFiles): Promise<Pooling> {
  const path = await files.find([CONFIG]);
  if (path === undefined) {
    if (files.cached) await noteAbsence(join(files.folder, CONFIG));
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

/** So that later starts need not ask the hub. A cache that cannot be written is merely asked for again. */
async function noteAbsence(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
    .then(() => writeFile(path, "{}"))
    .catch(() => undefined);
}

/** One vector of unit length from those of a text's tokens, which lie end to end in `tokens`. */
export function pool(tokens: Float32Array, dimensions: number, pooling: Pooling): Float32Array {
  const used = { mean: tokens, cls: tokens.subarray(0, dimensions), lasttoken: tokens.subarray(-dimensions) }[pooling];
  const sum = new Float32Array(dimensions);
  for (let i = 0; i < used.length; i++) sum[i % dimensions] = (sum[i % dimensions] as number) + (used[i] as number);
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
