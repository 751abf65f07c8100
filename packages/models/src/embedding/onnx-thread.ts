// The entry of the worker thread that runs ONNX models. Both runtimes compute without yielding to their event loop.
import { availableParallelism } from "node:os";
import { parentPort } from "node:worker_threads";
import type { InferenceSession, Tensor } from "onnxruntime-web";

const MAX_THREADS = 4;
const ERRORS_ONLY = 3;

/** A tensor as plain data, which can cross between threads. */
export interface OnnxTensor {
  readonly type: Tensor.Type;
  readonly data: ArrayLike<number | bigint | string | boolean>;
  readonly dims: readonly number[];
}

export type OnnxTensors = Readonly<Record<string, OnnxTensor>>;

export type OnnxPorts = Pick<InferenceSession, "inputMetadata" | "outputMetadata">;

export type OnnxTask = { readonly model: number } & (
  | { readonly kind: "open"; readonly weights: Uint8Array; readonly onWebAssembly: boolean }
  | { readonly kind: "run"; readonly feeds: OnnxTensors; readonly outputs: readonly string[] | undefined }
  | { readonly kind: "close" }
);

export type OnnxReply = { readonly value: OnnxPorts | OnnxTensors | undefined } | { readonly error: string };

interface OpenModel {
  readonly session: InferenceSession;
  /** Tensors must be made by the runtime that runs the session. */
  readonly Tensor: typeof Tensor;
}

const models = new Map<number, OpenModel>();

async function open(weights: Uint8Array, onWebAssembly: boolean): Promise<OpenModel> {
  const native = onWebAssembly ? undefined : await import("onnxruntime-node").catch(() => undefined);
  if (native) {
    const intraOpNumThreads = Math.max(1, Math.min(MAX_THREADS, availableParallelism() >> 1));
    const session = await native.InferenceSession.create(weights, { intraOpNumThreads, logSeverityLevel: ERRORS_ONLY });
    return { session, Tensor: native.Tensor };
  }
  const web = await import("onnxruntime-web");
  web.env.wasm.numThreads = 1;
  return { session: await web.InferenceSession.create(weights, { logSeverityLevel: ERRORS_ONLY }), Tensor: web.Tensor };
}

async function run(
  { session, Tensor }: OpenModel,
  feeds: OnnxTensors,
  outputs: readonly string[] = session.outputNames,
): Promise<OnnxTensors> {
  const given = Object.entries(feeds).map(([name, { type, data, dims }]) => [
    name,
    new Tensor(type, data as number[], dims),
  ]);
  const results = Object.entries(await session.run(Object.fromEntries(given), outputs));
  return Object.fromEntries(results.map(([name, { type, data, dims }]) => [name, { type, data, dims }]));
}

async function perform(task: OnnxTask): Promise<OnnxPorts | OnnxTensors | undefined> {
  switch (task.kind) {
    case "open": {
      const model = await open(task.weights, task.onWebAssembly);
      models.set(task.model, model);
      return { inputMetadata: model.session.inputMetadata, outputMetadata: model.session.outputMetadata };
    }
    case "run":
      return run(models.get(task.model) as OpenModel, task.feeds, task.outputs);
    case "close":
      await models.get(task.model)?.session.release();
      models.delete(task.model);
      return undefined;
  }
}

const reply = (message: OnnxReply): void => parentPort?.postMessage(message);

// One task at a time: replies are matched by their order, and runs that overlap on WebAssembly give wrong numbers.
let previous = Promise.resolve();
parentPort?.on("message", (task: OnnxTask) => {
  previous = previous
    .then(async () => reply({ value: await perform(task) }))
    .catch((error: unknown) => reply({ error: error instanceof Error ? error.message : String(error) }));
});
