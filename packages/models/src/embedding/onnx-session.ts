import { Worker } from "node:worker_threads";
import { WeirError } from "@weir/core";
import type { OnnxPorts, OnnxReply, OnnxTask, OnnxTensor, OnnxTensors } from "./onnx-thread.ts";

export type { OnnxTensor };

export interface OnnxSession extends OnnxPorts {
  /** Gives the named outputs, or all. */
  run(feeds: OnnxTensors, outputs?: readonly string[]): Promise<OnnxTensors>;
}

/** The one thread on which a process runs its ONNX models. It keeps the process alive only while it has a task. */
class OnnxThread {
  readonly #worker = startWorker();
  readonly #waiting: ((reply: OnnxReply | WeirError) => void)[] = [];
  #failure: WeirError | undefined;

  constructor() {
    this.#worker.on("message", (reply: OnnxReply) => {
      this.#waiting.shift()?.(reply);
      if (this.#waiting.length === 0) this.#worker.unref();
    });
    this.#worker.on("error", ({ message }) => {
      this.#failure = new WeirError("model_unavailable", `The thread that runs local models stopped: ${message}.`);
      for (const settle of this.#waiting.splice(0)) settle(this.#failure);
    });
  }

  async perform<Value>(task: OnnxTask): Promise<Value> {
    const reply =
      this.#failure ??
      (await new Promise<OnnxReply | WeirError>((settle) => {
        this.#worker.postMessage(task);
        this.#waiting.push(settle);
        this.#worker.ref();
      }));
    if (reply instanceof WeirError) throw reply;
    if ("error" in reply) throw new Error(reply.error);
    return reply.value as Value;
  }
}

/**
 * Starts the worker. In the built package, its entry file is beside this code. In the source it is TypeScript, which
 * tsx loads.
 */
function startWorker(): Worker {
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(new URL("./onnx-thread.js", import.meta.url), { execArgv: [] });
  const entry = JSON.stringify(new URL("./onnx-thread.ts", import.meta.url));
  const program = `import("tsx/esm/api").then(({ register }) => (register(), import(${entry})))`;
  return new Worker(program, { eval: true, execArgv: [] });
}

let shared: OnnxThread | undefined;
let opened = 0;

/** Frees a model once nothing can run it any more. */
const unreachable = new FinalizationRegistry<number>((model) => {
  shared?.perform({ kind: "close", model }).catch(() => undefined);
});

/** Opens a model on `onnxruntime-node` where that optional peer is installed, and on WebAssembly otherwise. */
export async function openOnnxSession(weights: Uint8Array, { onWebAssembly = false } = {}): Promise<OnnxSession> {
  shared ??= new OnnxThread();
  const [thread, model] = [shared, opened++];
  const ports = await thread.perform<OnnxPorts>({ kind: "open", model, weights, onWebAssembly });
  const run: OnnxSession["run"] = (feeds, outputs) => thread.perform({ kind: "run", model, feeds, outputs });
  unreachable.register(run, model);
  return { ...ports, run };
}
