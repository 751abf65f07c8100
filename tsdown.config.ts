import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Rolldown } from "tsdown";

const ENTRIES = {
  index: "packages/weir/src/index.ts",
  client: "packages/weir/src/client.ts",
  library: "packages/library/src/index.ts",
  testing: "packages/weir/src/testing/index.ts",
  react: "packages/react/src/declarations.ts",
  cli: "packages/cli/src/main.ts",
  "agent-thread": "packages/agent/src/threads/agent-thread.ts",
  "onnx-thread": "packages/models/src/embedding/onnx-thread.ts",
};

/** One chunk of all that an entry imports statically. Node takes longer to find and link a file than to read it. */
function chunkFor(name: string, entry: string, priority: number): Rolldown.CodeSplittingGroup {
  let reached: Set<string> | undefined;
  return {
    priority,
    name(id, graph): string | null {
      if (!reached) {
        reached = new Set([resolve(entry)]);
        for (const from of reached) for (const to of graph.getModuleInfo(from)?.importedIds ?? []) reached.add(to);
        reached.delete(resolve(entry));
      }
      return reached.has(id) ? name : null;
    },
  };
}

/** The bundler's helpers, which the client's chunk needs, come with an unused import that no browser has. */
const withoutUnusedImport: Rolldown.Plugin = {
  name: "without-unused-import",
  generateBundle(_options, bundle): void {
    for (const file of Object.values(bundle))
      if (file.type === "chunk") file.code = file.code.replace(/^import "node:module";\n/, "");
  },
};

/** One character beyond Latin-1 makes V8 hold a whole file in two bytes each, so those that every start loads have none. */
const oneByteSource: Rolldown.Plugin = {
  name: "one-byte-source",
  generateBundle(_options, bundle): void {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(bundle)) {
      if (file.type !== "chunk" || !["node", "portable"].includes(file.name) || !file.fileName.endsWith(".js"))
        continue;
      if (file.code.includes("String.raw")) this.error("An escape would change the text of a raw template.");
      file.code = file.code.replace(/[\u0080-\uffff]/g, escaped);
    }
  },
};

const BUNDLED = ["zod", "lru-cache", "eventsource-parser", "eventsource-parser/stream"];
const licences = ["zod/LICENSE", "lru-cache/LICENSE.md", "eventsource-parser/LICENSE"]
  .map((path) => `/*! ${path}\n\n${readFileSync(`node_modules/${path}`, "utf8")}*/`)
  .join("\n");

/**
 * Bundles the private workspace packages, which tsconfig's `paths` finds. Of the third-party packages it takes in only
 * those that every start would load. They stay dependencies, for their types.
 */
export default defineConfig({
  entry: ENTRIES,
  // dist/console is built apart, and only when its own sources change.
  clean: ["dist/*.js", "dist/*.ts"],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  logLevel: "warn",
  checks: { pluginTimings: false },
  deps: { alwaysBundle: (id, importer) => BUNDLED.includes(id) && !importer?.endsWith(".d.ts"), onlyBundle: BUNDLED },
  // Its build for Node imports one of Node's modules, which the client's chunk must not.
  alias: { "lru-cache": resolve("node_modules/lru-cache/dist/esm/browser/index.js") },
  plugins: [withoutUnusedImport, oneByteSource],
  outputOptions: {
    // The client also runs in browsers, so its chunk holds nothing of Node's.
    codeSplitting: { groups: [chunkFor("portable", ENTRIES.client, 2), chunkFor("node", ENTRIES.index, 1)] },
    banner: ({ name }) => (name === "portable" ? licences : ""),
    comments: { jsdoc: false },
  },
  dts: { entry: [ENTRIES.index, ENTRIES.library, ENTRIES.testing, ENTRIES.client, ENTRIES.react] },
});
