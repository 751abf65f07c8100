import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { CLI } from "../support/deployment.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What a program printed. A failure carries its `code`, `stdout` and `stderr`. */
export async function run(program: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

export function weirCommand(args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  const unset = { WEIR_EMBEDDING: "false", WEIR_MODEL: "", OPENAI_API_KEY: "" };
  return run(process.execPath, [...CLI, ...args], { ...unset, ...env });
}
