import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf, WeirError } from "@weir/core";

const HUGGING_FACE = "https://huggingface.co";
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/**
 * How long to wait for Hugging Face's first byte. If packets are dropped, a user waits this long before search goes on
 * without the model.
 */
const FIRST_BYTE_TIMEOUT_MS = 5000;
const STALL_TIMEOUT_MS = 60_000;
const MAX_TIMEOUT_MS = 60 * 60_000;

export interface ModelFilesOptions {
  /** A name on Hugging Face (`owner/model`), or a folder. */
  readonly model: string;
  /** Where downloads are kept. By default, `weir/models` in the user's cache folder. */
  readonly cacheDir?: string;
  /** Read for `HF_ENDPOINT`, `HF_TOKEN`, `HF_HUB_OFFLINE`, `HF_HUB_DOWNLOAD_TIMEOUT` and `XDG_CACHE_HOME`. */
  readonly env?: NodeJS.ProcessEnv;
  onDownload?(file: string): void;
}

export interface ModelFiles {
  /** The model's name or folder, as given in the options. */
  readonly model: string;
  readonly folder: string;
  /** Whether the folder is our copy of a model on the hub, and not the user's own. */
  readonly cached: boolean;
  /** The path of the first of these files that the model has. A file that is already on disk wins over a download. */
  find(candidates: readonly string[]): Promise<string | undefined>;
  /** As `find`, but a model that has none of them is an error. */
  require(candidates: readonly string[]): Promise<string>;
}

/** The files of a model, downloaded as they are asked for. A file in the cache is always whole. */
export function modelFiles({ model, cacheDir, env = process.env, onDownload }: ModelFilesOptions): ModelFiles {
  const cached = !isAbsolute(model) && HUB_NAME.test(model) && !existsSync(model);
  const cache = cacheDir ?? join(env.XDG_CACHE_HOME || join(homedir(), ".cache"), "weir", "models");
  const folder = cached ? join(cache, model) : resolve(model);
  if (!cached && !existsSync(folder)) {
    throw new WeirError("model_unavailable", `"${model}" is neither a folder nor a Hugging Face name (owner/model).`);
  }

  async function find(candidates: readonly string[]): Promise<string | undefined> {
    const present = candidates.map((file) => join(folder, file)).find((path) => existsSync(path));
    if (present !== undefined || !cached) return present;
    if (/^(1|true|yes|on)$/i.test(env.HF_HUB_OFFLINE ?? "")) {
      throw new WeirError("model_unavailable", `${model} has not been downloaded, and HF_HUB_OFFLINE is set.`);
    }
    const endpoint = (env.HF_ENDPOINT || HUGGING_FACE).replace(/\/+$/, "");
    for (const file of candidates) {
      const path = join(folder, file);
      const url = `${endpoint}/${model}/resolve/main/${file}`;
      try {
        if (await download(url, path, env, () => onDownload?.(file))) return path;
      } catch (cause) {
        const why = messageOf((cause instanceof Error && cause.cause) || cause);
        const message = `${file} of ${model} could not be downloaded: ${why}.`;
        throw new WeirError("model_unavailable", message, { cause, retryable: true });
      }
    }
    return undefined;
  }

  async function require(candidates: readonly string[]): Promise<string> {
    const path = await find(candidates);
    if (path === undefined) throw new WeirError("model_unavailable", `${model} has no ${candidates.join(" or ")}.`);
    return path;
  }

  return { model, folder, cached, find, require };
}

/** Downloads a file. Returns false if Hugging Face has no such file. */
async function download(url: string, path: string, env: NodeJS.ProcessEnv, onStart: () => void): Promise<boolean> {
  const askedMs = Math.min(Number(env.HF_HUB_DOWNLOAD_TIMEOUT) * 1000, MAX_TIMEOUT_MS);
  const silence = new AbortController();
  const giveUpAfter = (ms: number): NodeJS.Timeout =>
    setTimeout(() => silence.abort(new Error(`no answer for ${ms / 1000} s`)), ms);
  let timer = giveUpAfter(askedMs > 0 ? askedMs : FIRST_BYTE_TIMEOUT_MS);
  const partial = `${path}.${randomUUID()}.part`;
  try {
    const headers: Record<string, string> = env.HF_TOKEN ? { authorization: `Bearer ${env.HF_TOKEN}` } : {};
    const response = await fetch(url, { headers, signal: silence.signal });
    const isWebPage = response.headers.get("content-type")?.startsWith("text/html");
    if (!response.ok || isWebPage || response.body === null) {
      await response.body?.cancel();
      if (response.status === 404) return false;
      throw new Error(response.ok ? "the hub answered with a web page" : `the hub answered ${response.status}`);
    }
    onStart();
    clearTimeout(timer);
    timer = giveUpAfter(askedMs > 0 ? askedMs : STALL_TIMEOUT_MS);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(
      response.body,
      async function* (chunks: AsyncIterable<Uint8Array>) {
        for await (const chunk of chunks) {
          timer.refresh();
          yield chunk;
        }
      },
      createWriteStream(partial, { flush: true }),
    );
    await rename(partial, path);
    return true;
  } finally {
    clearTimeout(timer);
    await rm(partial, { force: true });
  }
}
