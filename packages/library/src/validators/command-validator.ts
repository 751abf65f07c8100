import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { asText, WeirError } from "@weir/core";
import { z } from "zod";
import { definitionError } from "../definition-checks.ts";
import { defineValidator, type Validator, type ValidatorOptions, type Verdict } from "./define-validator.ts";

const KEPT_OUTPUT_CHARS = 2_000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

export interface CommandValidatorOptions extends ValidatorOptions {
  /** The program and its arguments. There is no shell, and the value is never among them. */
  readonly command: readonly [string, ...string[]];
  /** The port whose value goes to the standard input: text as it is, anything else as JSON. */
  readonly input: string;
  /** The value is also written under this name, in the command's working folder. */
  readonly file?: string;
  /** Its variables, beside PATH. It inherits no others. */
  readonly env?: Readonly<Record<string, string>>;
  /** A command that runs longer is killed, and the value refused. 60 s by default. */
  readonly killAfterMs?: number;
}

/**
 * Passes a value where a command exits with 0. It runs in an empty folder with this process's rights: it is no sandbox.
 *
 * @example commandValidator({ name: "parses", command: ["node", "--check"], input: "code" });
 */
export function commandValidator(definition: CommandValidatorOptions): Validator {
  const { command, input, file, env: _env, killAfterMs: _killAfterMs, ...options } = definition;
  if (!Array.isArray(command) || !command[0])
    throw definitionError(options.name, 'needs its command as a list, such as ["node", "--check"].');
  if (file !== undefined && file !== basename(file))
    throw definitionError(options.name, "needs a file name with no folder.");
  return defineValidator({
    description: `Checks ${input} by running ${basename(command[0])}`,
    ...options,
    inputs: { [input]: z.unknown() },
    async check(values, { signal }) {
      const text = asText(values[input]);
      const folder = await mkdtemp(join(tmpdir(), "weir-check-"));
      try {
        if (file !== undefined) await writeFile(join(folder, file), text);
        return await run(definition, text, folder, signal);
      } finally {
        await rm(folder, { recursive: true, force: true });
      }
    },
  });
}

function run(options: CommandValidatorOptions, text: string, cwd: string, signal: AbortSignal): Promise<Verdict> {
  const { command, env, killAfterMs = 60_000 } = options;
  const [program, ...args] = command;
  signal.throwIfAborted();
  const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, ...env }, detached: HAS_PROCESS_GROUPS });
  const kill = (): void => {
    try {
      if (child.pid) process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // The process group has already ended.
    }
  };
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      output = (output + chunk).slice(-KEPT_OUTPUT_CHARS);
    });
  }
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(text);
  signal.addEventListener("abort", kill);
  let timer: NodeJS.Timeout;
  return new Promise<Verdict>((resolve, reject) => {
    const end = (ok: boolean, how: string): void => resolve({ ok, reason: `${program} ${how}.\n${output}`.trim() });
    timer = setTimeout(() => end(false, `did not end within ${killAfterMs} ms`), killAfterMs);
    child.on("exit", kill);
    child.on("close", (status, killer) => end(status === 0, killer ? `died of ${killer}` : `exited with ${status}`));
    child.on("error", (cause: NodeJS.ErrnoException) => {
      const why = `"${program}" could not be started (${cause.code}). Install it, or give its whole path.`;
      reject(new WeirError("invalid_agent", why, { cause }));
    });
  }).finally(() => {
    clearTimeout(timer);
    signal.removeEventListener("abort", kill);
    if (child.exitCode === null && child.signalCode === null) kill();
  });
}
