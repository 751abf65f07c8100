/** Builds what the image holds: the package with its locked dependencies in `weir/`, and the embedding model in `cache/`. */
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, PNPM, root } from "../scripts/setup.mjs";

const staged = resolve(process.argv[2]);
const target = join(staged, "weir");

/** Only the root package's dependencies: the others' are for tests. */
function install(cwd, ...flags) {
  const args = ["install", "--frozen-lockfile", "--filter=.", "--loglevel=warn", ...flags];
  execFileSync("npx", ["-y", PNPM, ...args], { cwd, stdio: "inherit" });
}

install(root);
await build();

const { files } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const shipped = files.filter((pattern) => !pattern.startsWith("!") && pattern !== "docs");
for (const path of [...shipped, "package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml"])
  cpSync(join(root, path), join(target, path), { recursive: true });
chmodSync(join(target, "dist/cli.js"), 0o755);
install(target, "--prod");

// Its builds for browsers and GPUs are 130 MB.
const onnx = join(target, "node_modules/onnxruntime-web/dist");
for (const file of readdirSync(onnx))
  if (!/^ort(?:\.node\.min\.m?js|-wasm-simd-threaded\.(?:mjs|wasm))$/.test(file)) rmSync(join(onnx, file));

// Nothing reads the dependencies' types and source maps at run time.
const unread = ["-name", "*.d.ts", "-o", "-name", "*.d.[cm]ts", "-o", "-name", "*.map"];
execFileSync("find", [join(target, "node_modules"), "-type", "f", "(", ...unread, ")", "-exec", "rm", "{}", "+"]);

// This downloads the model and runs it. Since the model is named, its absence is a failure and not a warning.
const env = { ...process.env, XDG_CACHE_HOME: join(staged, "cache"), WEIR_EMBEDDING: "Xenova/all-MiniLM-L6-v2" };
execFileSync(process.execPath, ["dist/cli.js", "doctor"], { cwd: target, env, stdio: "inherit" });
