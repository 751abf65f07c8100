import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Builds `weir/react`. All but React and zod is bundled, and Vega goes in a file that is loaded with the first chart. */
export default defineConfig({
  root: here("."),
  logLevel: "warn",
  resolve: { tsconfigPaths: true },
  build: {
    outDir: here("../../dist/react"),
    emptyOutDir: true,
    lib: { entry: { index: here("src/public.ts") }, formats: ["es"] },
    // For an older target, light-dark() is rewritten so that it no longer follows the page's color-scheme.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    rolldownOptions: {
      external: [/^react(?:-dom)?(?:\/|$)/, "zod"],
      checks: { moduleLevelDirective: false, pluginTimings: false },
      output: { postBanner: '"use client";' },
    },
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
  define: { "process.env.NODE_ENV": '"production"' },
});
