import { rm } from "node:fs/promises";
import { messageOf, onFirstUse, WeirError } from "@weir/core";
import type { Embedder, LoadEmbedder } from "./embedder.ts";
import { type EmbeddingServer, embeddingServerOf } from "./embedding-settings.ts";
import { type ModelFiles, type ModelFilesOptions, modelFiles } from "./model-files.ts";
import type { ServerEmbedderOptions } from "./server-embedder.ts";

export const DEFAULT_EMBEDDING_MODEL = "Xenova/all-MiniLM-L6-v2";
const NO_SECRETS = { resolve: () => Promise.reject(new Error("An apiKey needs the option `secrets`.")) };

export interface EmbedderOptions extends Partial<ServerEmbedderOptions>, Partial<Pick<ModelFilesOptions, "cacheDir">> {
  /** A model on Hugging Face, a folder, PROVIDER/NAME, or a server's settings. */
  readonly model?: string | EmbeddingServer | undefined;
  readonly logger: { info(message: string): void; warn(message: string): void };
}

type LocalOptions = Omit<EmbedderOptions, "model"> & { readonly model: string };

/**
 * Returns a lazy loader of the embedding model. It touches neither the disk nor the network until it is first called.
 *
 * @example const vectors = await (await createEmbedder({ logger: console })())?.embed(["a red door"]);
 */
export function createEmbedder(options: EmbedderOptions): LoadEmbedder {
  const { model = DEFAULT_EMBEDDING_MODEL, env = process.env, secrets = NO_SECRETS } = options;
  const server = embeddingServerOf(model);
  if (!server) return localEmbedder({ ...options, model: model as string });
  const local = localEmbedder({ ...options, model: DEFAULT_EMBEDDING_MODEL });
  // A server that is down fails the search with its cause, and is tried again for the next.
  const remote = onFirstUse(() => openServerEmbedder(server, { ...options, env, secrets }));
  return (what = "data") => (what === "data" && !server.audience ? local() : remote.get());
}

/** Loads a local model. If that fails, it warns once, and returns undefined for the life of the process. */
function localEmbedder(options: LocalOptions): LoadEmbedder {
  return onFirstUse(() =>
    load(options).catch((error: unknown) => {
      const mend = "Set HF_ENDPOINT to a mirror, or name a folder that holds the embedding model.";
      options.logger.warn(`Search goes by words alone. ${messageOf(error)} ${mend}`);
      return undefined;
    }),
  ).get;
}

async function load({ model, cacheDir, env, logger }: LocalOptions): Promise<Embedder> {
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
    return await loadOnnxEmbedder(files, files.model === DEFAULT_EMBEDDING_MODEL ? "mean" : undefined);
  } catch (cause) {
    if (cause instanceof WeirError) throw cause;
    // Delete the cached copy, which may be damaged and would then fail every later start too.
    if (files.cached) await rm(files.folder, { recursive: true, force: true });
    const message = `The embedding model in ${files.folder} could not be loaded: ${messageOf(cause)}.`;
    throw new WeirError("model_unavailable", message, { cause });
  }
}

/** Connects to an embedding server now, and throws if it cannot. */
export async function openServerEmbedder(server: EmbeddingServer, options: ServerEmbedderOptions): Promise<Embedder> {
  return (await import("./server-embedder.ts")).serverEmbedder(server, options);
}
