import { defineConfig } from "tsdown";

/** Bundles the private workspace packages, which tsconfig's `paths` finds. Every third-party package stays outside. */
export default defineConfig({
  entry: {
    index: "packages/weir/src/index.ts",
    client: "packages/weir/src/client.ts",
    library: "packages/library/src/index.ts",
    testing: "packages/weir/src/testing/index.ts",
    cli: "packages/weir/src/cli/main.ts",
    "agent-thread": "packages/agent/src/threads/agent-thread.ts",
  },
  // dist/console is built apart, and only when its own sources change.
  clean: ["dist/*.js", "dist/*.ts"],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  logLevel: "warn",
  deps: { onlyBundle: [] },
  dts: {
    entry: [
      "packages/weir/src/index.ts",
      "packages/library/src/index.ts",
      "packages/weir/src/testing/index.ts",
      "packages/weir/src/client.ts",
    ],
  },
});
