import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const GATEWAY = process.env.WEIR_URL ?? "http://127.0.0.1:7411";

export default defineConfig({
  root: here("."),
  // Relative, so that a proxy may serve Weir under any path.
  base: "./",
  logLevel: "warn",
  resolve: { tsconfigPaths: true },
  server: { proxy: { "^/(v1|sign-in)(/|$)": { target: GATEWAY, changeOrigin: false } } },
  build: {
    outDir: here("../../dist/console"),
    emptyOutDir: true,
    // The page's content security policy allows no data: URL.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1_000,
    // The libraries' "use client" is for server rendering, which the console has none of.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
  },
});
