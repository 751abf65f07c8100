#!/usr/bin/env node
import { toFailure, WeirError } from "@weir/core";
import { VERSION } from "@weir/weir/version.ts";
import { Command, CommanderError } from "commander";
import { addAllCommands } from "./all-commands.ts";
import { CommandKit } from "./command-kit.ts";
import { escapeControls } from "./terminal.ts";

const EXIT_FAILURE = 1;
const EXIT_USAGE = 2;

const program = new Command("weir")
  .description("Compound AI on durable streams")
  .version(VERSION)
  .option("--json", "print the result as JSON")
  .option("--data-dir <folder>", "where Weir keeps its data (default: .weir)")
  .option("--url <url>", "talk to the gateway there, and open no data folder")
  .option("--config <file>", "the settings file (default: weir.yaml)")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
const kit = new CommandKit(program);

// A reader such as `head` may close the pipe early. That is its choice, not a failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : EXIT_FAILURE));

try {
  addAllCommands(program, kit);
  await program.parseAsync().finally(() => kit.close());
} catch (error) {
  process.exitCode = report(error);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_USAGE;
  const failure = toFailure(error);
  const text =
    error instanceof WeirError || !(error instanceof Error) ? failure.message : (error.stack ?? error.message);
  process.stderr.write(`error: ${escapeControls(text)}\n`);
  if (kit.json) kit.print({ error: failure }, String);
  return failure.code === "usage" ? EXIT_USAGE : EXIT_FAILURE;
}
