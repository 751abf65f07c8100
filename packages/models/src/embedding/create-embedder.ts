import { rm } from "node:fs/promises";
import { messageOf, WeirError } from "@weir/core";
import type { Embedder, LoadEmbedder } from "./embedder.ts";
import { type ModelFiles, type ModelFilesOptions, modelFiles } from "./model-files.ts";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";

export interface EmbedderOptions extends Partial<Pick<ModelFilesOptions, "model" | "cacheDir" | "env">> {
  readonly logger: { info(message: string): void; warn(message: string): void };
}

/**
 * Touches neither the disk nor the network until it is first called. Where the model cannot be had, it warns once,
 * and gives undefined for the life of the process.
 *
 * @example const vectors = await (await createEmbedder({ logger: console })())?.embed(["a red door"]);
 */
export function createEmbedder(options: EmbedderOptions): LoadEmbedder {
  let loading: Promise<Embedder | undefined> | undefined;
  return () => {
    loading ??= load(options).catch((error: unknown) => {
      const mend = "Set HF_ENDPOINT to a mirror, or name a folder that holds the embedding model.";
      options.logger.warn(`Search goes by words alone. ${messageOf(error)} ${mend}`);
      return undefined;
    });
    return loading;
  };
}

async function load({ model = DEFAULT_EMBEDDING_MODEL, cacheDir, env, logger }: EmbedderOptions): Promise<Embedder> {
  const files = modelFiles({
    model,
    cacheDir,
    env,
    onDownload(file) {
      if (file.endsWith(".onnx")) logger.info(`Downloading the embedding model ${model} to ${files.folder}`);
    },
  });
  return openEmbedder(files);
}

/** Loads an embedding model now, or throws `model_unavailable`. */
export async function openEmbedder(files: ModelFiles): Promise<Embedder> {
  const { loadOnnxEmbedder } = await import("./load-onnx-embedder.ts");
  try {
    return await loadOnnxEmbedder(files);
  } catch (cause) {
    if (cause instanceof WeirError) throw cause;
    // A damaged copy would otherwise fail every later start too.
    if (files.cached) await rm(files.folder, { recursive: true, force: true });
    const message = `The embedding model in ${files.folder} could not be loaded: ${messageOf(cause)}.`;
    throw new WeirError("model_unavailable", message, { cause });
  }
}
