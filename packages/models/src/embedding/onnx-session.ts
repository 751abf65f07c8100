import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-web";

const MAX_THREADS = 4;

export interface OnnxSession {
  readonly session: InferenceSession;
  /** Tensors must be made by the runtime that runs the session. */
  readonly Tensor: typeof Tensor;
}

/** Opens a model on `onnxruntime-node` where that optional peer is installed, and on WebAssembly otherwise. */
export async function openOnnxSession(model: Uint8Array): Promise<OnnxSession> {
  const runtime = await import("onnxruntime-node").catch(async () => {
    const web = await import("onnxruntime-web");
    // Its worker threads would keep a finished program alive.
    web.env.wasm.numThreads = 1;
    return web;
  });
  const intraOpNumThreads = Math.max(1, Math.min(MAX_THREADS, availableParallelism() >> 1));
  const session = await runtime.InferenceSession.create(model, { intraOpNumThreads, logSeverityLevel: 3 });
  return { session, Tensor: runtime.Tensor };
}
