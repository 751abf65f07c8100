import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { invariant } from "@weir/core";

/** One of the examples that ship with Weir. They lie above this code, in a checkout and in the package. */
export function exampleFolder(name: string): string {
  for (let folder = dirname(fileURLToPath(import.meta.url)); ; folder = dirname(folder)) {
    const example = join(folder, "examples", name);
    if (existsSync(example)) return example;
    invariant(dirname(folder) !== folder, `the example "${name}" ships with Weir`);
  }
}
