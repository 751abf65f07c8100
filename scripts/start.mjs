/** `npm start -- ARGS` is `weir ARGS` in a checkout. With no arguments it is `weir demo`. */
import { build, install } from "./setup.mjs";

await install();
await build();
// npm moves to the package's root, but paths on the command line are meant from where it was typed.
if (process.env.npm_lifecycle_event === "start" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
if (process.argv.length === 2) process.argv.push("demo");
await import("../dist/cli.js");
