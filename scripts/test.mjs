/** `npm test -- ARGS` is `vitest run ARGS`, on a checkout that is set up first. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { build, install, root } from "./setup.mjs";

await install();
await build();
const vitest = join(root, "node_modules/vitest/vitest.mjs");
process.exitCode =
  spawnSync(process.execPath, [vitest, "run", ...process.argv.slice(2)], { cwd: root, stdio: "inherit" }).status ?? 1;
