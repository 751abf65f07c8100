import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const inRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function workspaceEntry(name: string): string {
  const asPackage = inRoot(`packages/${name}/src/index.ts`);
  return existsSync(asPackage) ? asPackage : inRoot(`services/${name}/src/index.ts`);
}

const PUBLIC_ENTRIES: Readonly<Record<string, string>> = {
  weir: "packages/weir/src/index.ts",
  "weir/library": "packages/library/src/index.ts",
  "weir/testing": "packages/weir/src/testing/index.ts",
};

export default defineConfig({
  plugins: [
    {
      name: "workspace-sources",
      enforce: "pre",
      resolveId(id: string): string | undefined {
        if (id.startsWith("@weir/")) return workspaceEntry(id.slice("@weir/".length));
        return Object.hasOwn(PUBLIC_ENTRIES, id) ? inRoot(PUBLIC_ENTRIES[id] as string) : undefined;
      },
    },
  ],
  test: {
    include: ["{packages,services,examples,test}/**/*.test.ts"],
    // Many tests wait for servers and timeouts, so even a small machine runs two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
