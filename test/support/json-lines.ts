import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./scratch.ts";

/** A scratch folder with a file NAME.jsonl for each list of rows. */
export function folderOfJsonLines(files: Record<string, readonly unknown[]>): string {
  const folder = scratchFolder();
  for (const [name, rows] of Object.entries(files))
    writeFileSync(join(folder, `${name}.jsonl`), rows.map((row) => JSON.stringify(row)).join("\n"));
  return folder;
}
