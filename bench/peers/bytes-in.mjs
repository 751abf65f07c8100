import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export function bytesIn(folder) {
  const stats = readdirSync(folder, { recursive: true }).map((file) => statSync(join(folder, file)));
  return stats.reduce((sum, stat) => sum + (stat.isFile() ? stat.size : 0), 0);
}
