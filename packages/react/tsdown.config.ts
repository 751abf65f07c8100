import { defineConfig } from "tsdown";

/** The type declarations of `weir/react`. Vite builds its code. */
export default defineConfig({
  entry: { index: "src/public.ts" },
  outDir: "../../dist/react",
  clean: false,
  fixedExtension: false,
  logLevel: "warn",
  checks: { pluginTimings: false },
  deps: { neverBundle: ["react", "zod", /\.css\?inline$/] },
  dts: { emitDtsOnly: true },
});
