import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

type Cell = string | number;

function quoted(cell: Cell): string {
  const text = String(cell);
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function writeCsv(path: string, rows: readonly Readonly<Record<string, Cell>>[]): Promise<void> {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((cells) => cells.map(quoted).join(","));
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${lines.join("\n")}\n`);
}
