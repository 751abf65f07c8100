/** Builds the package for `npm pack` and for installs from git. pnpm runs no scripts here, so this never re-enters itself. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, buildReact, install, root } from "./setup.mjs";

// For an install from git, npm has usually fetched the root's devDependencies already.
if (!existsSync(join(root, "node_modules/tsdown"))) await install();
await build();
await buildReact();
