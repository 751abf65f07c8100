import { dirname, resolve } from "node:path";
import { isJsonObject, type Json, WeirError } from "@weir/core";

const MAX_FILES = 5000;
const MAX_DEPTH = 200;
const MOUNT = "x-weir-files";

/**
 * A document with the files that it refers to put inside it. A reference to a URL or to a missing file stays as it is,
 * so only the operations that need it fail.
 */
export async function bundleFiles(
  document: unknown,
  path: string,
  read: (path: string) => Promise<unknown>,
): Promise<unknown> {
  const mounts = new Map([[resolve(path), "#"]]);
  const files: Json[] = [];

  async function mount(file: string): Promise<string | undefined> {
    if (mounts.has(file) || files.length >= MAX_FILES) return mounts.get(file);
    const content = await read(file).catch((error: unknown) => {
      if (error instanceof WeirError && error.code === "not_found") return undefined;
      throw error;
    });
    if (content === undefined) return undefined;
    const at = files.push(null) - 1;
    mounts.set(file, `#/${MOUNT}/${at}`);
    files[at] = await rewrite(content as Json, file, 0);
    return mounts.get(file);
  }

  async function rewrite(value: Json, file: string, depth: number): Promise<Json> {
    if (typeof value !== "object" || value === null) return value;
    if (depth > MAX_DEPTH)
      throw new WeirError("invalid_document", `${file} contains itself through a YAML alias. Use $ref.`);
    const entries: [string, Json][] = [];
    for (const [key, part = null] of Object.entries(value)) {
      if (key !== "$ref" || typeof part !== "string") {
        entries.push([key, typeof part === "object" ? await rewrite(part, file, depth + 1) : part]);
        continue;
      }
      const [target = "", pointer = ""] = part.split("#");
      const local = !/^(?:\w+:|\/)/.test(target);
      const base = local
        ? await mount(target ? resolve(dirname(file), target.replaceAll("%20", " ")) : file)
        : undefined;
      entries.push([key, base === undefined ? part : base + pointer]);
    }
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }

  const whole = await rewrite(document as Json, resolve(path), 0);
  return isJsonObject(whole) ? { ...whole, [MOUNT]: files } : whole;
}
