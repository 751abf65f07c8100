import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const inRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

function workspaceFile(name: string, file = "index.ts"): string {
  const asPackage = inRoot(`packages/${name}/src/${file}`);
  return existsSync(asPackage) ? asPackage : inRoot(`services/${name}/src/${file}`);
}

const NAMED_ENTRIES: Readonly<Record<string, string>> = {
  "@weir/connectors/define": "packages/connectors/src/define-connector.ts",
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
        if (Object.hasOwn(NAMED_ENTRIES, id)) return inRoot(NAMED_ENTRIES[id] as string);
        const [, name, file] = /^@weir\/([^/]+)(?:\/(.+))?$/.exec(id) ?? [];
        return name && workspaceFile(name, file);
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
