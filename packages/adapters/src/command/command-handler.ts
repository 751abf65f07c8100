import { type ChildProcess, spawn } from "node:child_process";
import type { Secrets } from "@weir/agent";
import { decodeLeniently } from "@weir/connectors";
import { type AgentSpec, parseJson, stringifyInputs, WeirError } from "@weir/core";
import type { AdapterOfKind } from "@weir/messages";
import type { Handler } from "../adapter.ts";
import { CallSecrets } from "../call-secrets.ts";
import { toOutputs } from "../object-ports.ts";

const DEFAULT_TIMEOUT_MS = 60_000;
const KEPT_STDERR_LENGTH = 8192;
const MAX_QUOTED_LENGTH = 1000;
/** EX_TEMPFAIL of sysexits.h. */
const EXIT_TRY_AGAIN = 75;

type Command = AdapterOfKind<"command">;

interface Invocation {
  readonly stdin: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

interface Exit {
  readonly status: number | string;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program with the inputs as a JSON object on stdin, and reads the outputs as JSON from stdout. */
export function commandHandler(spec: AgentSpec, adapter: Command, store: Secrets): Handler {
  const subject = `The command of "${spec.name}"`;
  return async (inputs, ctx) => {
    const secrets = new CallSecrets(store);
    const env = {
      PATH: process.env.PATH,
      LANG: "C.UTF-8",
      WEIR_IDEMPOTENCY_KEY: ctx.idempotencyKey,
      TRACEPARENT: ctx.traceparent,
      WEIR_PROPERTIES: JSON.stringify(ctx.properties),
      ...(await secrets.resolveValues(adapter.env)),
    };
    const timeoutMs = spec.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const { status, stdout, stderr } = await run(adapter, subject, {
      stdin: `${stringifyInputs(inputs, spec.inputs)}\n`,
      env,
      timeoutMs,
      signal: ctx.signal,
    });
    if (status !== 0) {
      const said = secrets.clean(stderr).trim().slice(-MAX_QUOTED_LENGTH);
      throw new WeirError("command_failed", `${subject} ended with ${status}. ${said}`.trim(), {
        retryable: status === EXIT_TRY_AGAIN,
      });
    }
    if (Object.keys(spec.outputs).length === 0) return {};
    const result = parseJson(stdout);
    if (result !== undefined) return toOutputs(secrets.clean(result), spec.outputs);
    const printed = JSON.stringify(secrets.clean(stdout).slice(0, MAX_QUOTED_LENGTH));
    throw new WeirError(
      "invalid_output",
      `${subject} must print one JSON value, and its logs to stderr. It printed ${printed}.`,
    );
  };
}

function run({ command, cwd, maxOutputBytes }: Command, subject: string, invocation: Invocation): Promise<Exit> {
  const { stdin, env, timeoutMs, signal } = invocation;
  const [program = "", ...args] = command;
  signal.throwIfAborted();
  // In a process group of its own, so that what it starts can be stopped with it.
  const child = spawn(program, args, { cwd, env, detached: process.platform !== "win32" });
  const settled = new AbortController();
  const exit = new Promise<Exit>((resolve, reject) => {
    const stdout: Buffer[] = [];
    let stderr = "";
    let size = 0;
    const timer = setTimeout(() => {
      reject(
        new WeirError("timeout", `${subject} ran for over ${timeoutMs} ms. Raise its timeoutMs.`, { retryable: true }),
      );
    }, timeoutMs);
    settled.signal.addEventListener("abort", () => clearTimeout(timer));
    signal.addEventListener("abort", () => reject(signal.reason), { signal: settled.signal });
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      const mend =
        "Check that the program and its cwd exist on the factory's machine. No shell reads it: each argument is a word of its own.";
      reject(new WeirError("command_failed", `${subject} could not start "${program}" (${code}). ${mend}`));
    });
    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxOutputBytes) stdout.push(chunk);
      else
        reject(
          new WeirError("too_large", `${subject} printed over ${maxOutputBytes} bytes. Raise its maxOutputBytes.`),
        );
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_STDERR_LENGTH);
    });
    // A child that it left behind would hold the pipes open.
    child.on("exit", () => killGroup(child));
    child.on("close", (code, killedBy) =>
      resolve({ status: code ?? String(killedBy), stdout: decodeLeniently(Buffer.concat(stdout)), stderr }),
    );
    // A program is free to exit without reading its input.
    child.stdin.on("error", () => undefined).end(stdin);
  });
  return exit.finally(() => {
    settled.abort();
    if (child.exitCode === null && child.signalCode === null) killGroup(child);
  });
}

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group is empty, or this system has none.
    child.kill("SIGKILL");
  }
}
