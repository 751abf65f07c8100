import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-web";

const MAX_THREADS = 4;
const ERRORS_ONLY = 3;

export interface OnnxSession {
  readonly session: InferenceSession;
  /** Tensors must be made by the runtime that runs the session. */
  readonly Tensor: typeof Tensor;
}

/** Opens a model on `onnxruntime-node` where that optional peer is installed, and on WebAssembly otherwise. */
export async function openOnnxSession(model: Uint8Array): Promise<OnnxSession> {
  const native = await import("onnxruntime-node").catch(() => undefined);
  if (!native) return openOnWebAssembly(model);
  const intraOpNumThreads = Math.max(1, Math.min(MAX_THREADS, availableParallelism() >> 1));
  const session = await native.InferenceSession.create(model, { intraOpNumThreads, logSeverityLevel: ERRORS_ONLY });
  return { session, Tensor: native.Tensor };
}

let lastTurn: Promise<unknown> = Promise.resolve();

/** All sessions on WebAssembly share one stack, across awaits. Runs that overlap fail, or give wrong numbers. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

export async function openOnWebAssembly(model: Uint8Array): Promise<OnnxSession> {
  const web = await import("onnxruntime-web");
  // Its worker threads would keep a finished program alive.
  web.env.wasm.numThreads = 1;
  const session = await inTurn(() => web.InferenceSession.create(model, { logSeverityLevel: ERRORS_ONLY }));
  const run = session.run.bind(session);
  session.run = (...args: unknown[]) => inTurn(() => run(...(args as Parameters<typeof run>)));
  return { session, Tensor: web.Tensor };
}
