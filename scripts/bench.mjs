/** `npm run bench -- NAME` runs `bench/NAME.ts` on a checkout that is set up first. With no name it runs `peers`. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build, install, root } from "./setup.mjs";

const [name = "peers", ...args] = process.argv.slice(2);
const names = readdirSync(join(root, "bench")).flatMap((file) =>
  file.endsWith(".ts") ? [file.slice(0, -".ts".length)] : [],
);
if (!names.includes(name)) {
  console.error(`There is no benchmark "${name}". Choose from: ${names.join(", ")}`);
  process.exit(2);
}
await install();
await build();
process.exitCode =
  spawnSync(process.execPath, ["--import", "tsx", `bench/${name}.ts`, ...args], { cwd: root, stdio: "inherit" })
    .status ?? 1;
