import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/**
 * The path of a file or folder under `../shared/data`, or `undefined`, with a message, where it is missing. The data is
 * no part of the repository, so its absence is never a failure.
 *
 * @example
 * const chinook = sharedData("nl2sql/chinook/chinook.sqlite");
 * describe.skipIf(!chinook)("on Chinook", () => {});
 */
export function sharedData(relativePath: string): string | undefined {
  const path = fileURLToPath(new URL(`../../../shared/data/${relativePath}`, import.meta.url));
  if (existsSync(path)) return path;
  console.warn(`Skipping tests: there is no ../shared/data/${relativePath} beside the checkout.`);
  return undefined;
}
