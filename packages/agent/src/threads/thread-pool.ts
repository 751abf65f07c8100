import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf, toFailure, WeirError } from "@weir/core";
import type { Context } from "../context.ts";
import type { Agent } from "../define-agent.ts";
import type { ContextFacts, FromThread, Outcome, ThreadData, ToThread } from "./thread-protocol.ts";

/**
 * Starts a worker. In the built package, its entry file is beside this code. In the source it is TypeScript, which
 * needs a loader.
 */
function startThread(workerData: ThreadData): Worker {
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(new URL("./agent-thread.js", import.meta.url), { workerData, execArgv: [] });
  const entry = JSON.stringify(new URL("./agent-thread.ts", import.meta.url).href);
  const code = `import("tsx/esm/api").then(({ register }) => (register(), import(${entry})))`;
  return new Worker(code, { eval: true, workerData, execArgv: [] });
}

/** Runs one agent's handlers on worker threads, one firing to a thread. A timeout or a cancel ends the thread. */
export class ThreadPool {
  readonly size: number;
  readonly #data: ThreadData;
  readonly #idle = new Set<Worker>();
  readonly #all = new Set<Worker>();
  #isRetired = false;

  constructor({ name, hosting, spec }: Agent) {
    if (Object.values(spec.inputs).some((port) => port["x-streaming"])) {
      throw new WeirError(
        "invalid_agent",
        `"${name}" runs on a thread, where it cannot have a streaming input. Drop one of the two.`,
      );
    }
    this.size = hosting.concurrency ?? availableParallelism();
    this.#data = { module: hosting.thread as string, agent: name };
  }

  async run(inputs: Record<string, unknown>, ctx: Context): Promise<unknown> {
    const [worker = this.#start()] = this.#idle;
    this.#idle.delete(worker);
    const kill = (): void => void worker.terminate();
    ctx.signal.addEventListener("abort", kill);
    try {
      return unwrap(await runOnThread(worker, inputs, ctx));
    } finally {
      ctx.signal.removeEventListener("abort", kill);
      const isWanted = !this.#isRetired && this.#idle.size < this.size;
      if (isWanted && this.#all.has(worker) && !ctx.signal.aborted) this.#idle.add(worker);
      else kill();
    }
  }

  /** Ends each thread as soon as it has no firing. */
  retire(): void {
    this.#isRetired = true;
    for (const worker of this.#idle) void worker.terminate();
    this.#idle.clear();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  #start(): Worker {
    const worker = startThread(this.#data);
    const forget = (): void => void [this.#all.delete(worker), this.#idle.delete(worker)];
    this.#all.add(worker);
    return worker.on("error", forget).on("exit", forget);
  }
}

function unwrap(outcome: Outcome): unknown {
  if ("error" in outcome) throw WeirError.from(outcome.error);
  return outcome.value;
}

/** Gives a firing to a thread, and serves its context until the handler ends. */
function runOnThread(worker: Worker, inputs: Record<string, unknown>, ctx: Context): Promise<Outcome> {
  const tell = (message: ToThread): void => worker.postMessage(message);
  const working = new Map<number, (outcome: Outcome) => void>();
  const answer = async (id: number, work: () => unknown): Promise<void> => {
    try {
      tell({ kind: "result", id, value: await work() });
    } catch (error) {
      tell({ kind: "result", id, error: toFailure(error) });
    }
  };
  const workOn = (id: number): Promise<unknown> =>
    new Promise<Outcome>((resolve) => {
      working.set(id, resolve);
      tell({ kind: "work", id });
    }).then(unwrap);

  return new Promise((resolve) => {
    const end = (outcome: Outcome): void => {
      worker.off("message", hear).off("error", died).off("exit", died);
      resolve(outcome);
    };
    const died = (cause: unknown): void => {
      const why = typeof cause === "number" ? `it exited with code ${cause}` : messageOf(cause);
      end({ error: { code: "agent_error", message: `The agent's thread ended: ${why}`, retryable: true } });
    };
    const hear = (message: FromThread): void => {
      if (message.kind === "returned") end(message);
      else if (message.kind === "worked") working.get(message.id)?.(message);
      else if (message.kind === "step") void answer(message.id, () => ctx.step(message.name, () => workOn(message.id)));
      else {
        const { method, args } = message;
        void answer(message.id, () =>
          method === "chat" ? Reflect.apply(ctx.model.chat, ctx.model, args) : Reflect.apply(ctx[method], ctx, args),
        );
      }
    };
    const { idempotencyKey, traceparent, session, run, properties, labels } = ctx;
    const facts: ContextFacts = {
      idempotencyKey,
      traceparent,
      session,
      run,
      properties,
      labels,
      modelNames: ctx.model.names,
    };
    worker.on("message", hear).on("error", died).on("exit", died);
    tell({ kind: "run", inputs, facts });
  });
}
