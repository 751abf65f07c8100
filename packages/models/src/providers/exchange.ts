import { WeirError } from "@weir/core";
import type { Completion, CompletionRequest } from "../chat/provider.ts";
import type { Endpoint } from "./endpoint.ts";
import { quoteCause, readRefusal, ServerRefusal } from "./server-errors.ts";

const MAX_ANSWER_BYTES = 256 * 1024 * 1024;
const TIMEOUT_MS = 120_000;
/** A long idle timeout for reasoning models, most of which send nothing while they think. */
const THINKING_TIMEOUT_MS = 300_000;

/**
 * One request to a server, whichever SDK makes it. It keeps the server's raw error response, and enforces the idle
 * timeout.
 */
export class Exchange {
  readonly signal: AbortSignal;
  /** The secrets to redact from errors. A request signer adds its credentials. */
  readonly secrets: (string | undefined)[];
  readonly #endpoint: Endpoint;
  readonly #silence = new AbortController();
  readonly #timer: NodeJS.Timeout;
  #refusal: ServerRefusal | undefined;

  constructor(endpoint: Endpoint, key: string | undefined, options: { signal?: AbortSignal; thinks?: boolean }) {
    const { timeoutMs = options.thinks ? THINKING_TIMEOUT_MS : TIMEOUT_MS } = endpoint;
    this.#endpoint = endpoint;
    this.secrets = [key];
    this.#timer = setTimeout(() => this.#silence.abort(new Error(`silent for ${timeoutMs} ms`)), timeoutMs);
    this.signal = AbortSignal.any([this.#silence.signal, ...(options.signal ? [options.signal] : [])]);
  }

  /** Rejects for any status but a success. */
  readonly fetch: typeof fetch = async (url, init) => {
    // A redirect would carry the prompt and the key to a host that nobody named.
    const response = await fetch(url, { ...init, redirect: "error", signal: this.signal });
    let size = 0;
    const watch = new TransformStream<Uint8Array, Uint8Array>({
      transform: (bytes, stream) => {
        this.#timer.refresh();
        size += bytes.length;
        if (size > MAX_ANSWER_BYTES) throw new Error(`the answer passed ${MAX_ANSWER_BYTES} bytes`);
        stream.enqueue(bytes);
      },
    });
    const watched = new Response(response.body?.pipeThrough(watch), response);
    if (response.ok) return watched;
    this.#refusal = await readRefusal(watched, this.#clean);
    throw this.#refusal;
  };

  /** Runs the request. Any error but a `WeirError` is thrown as a `ServerRefusal`. */
  async run<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof WeirError) throw error;
      throw this.#refusal ?? new ServerRefusal(quoteCause(this.#silence.signal.reason ?? error, this.#clean));
    } finally {
      clearTimeout(this.#timer);
      this.#silence.abort();
    }
  }

  readonly #clean = (text: string): string => this.#endpoint.redact(text, this.secrets);
}

/** Collects a streamed answer. */
export interface AnswerBuilder {
  /** Whether the model has produced any output, in which case the call is billed. */
  readonly begun: boolean;
  /** Builds the answer. `otherwise` is the finish reason to use if the server gave none. */
  build(otherwise: Completion["end"], request: CompletionRequest): Completion;
}

/**
 * Streams one answer into `builder`. A cancel, or a failure after output has begun, ends the answer instead of
 * throwing.
 */
export async function streamAnswer(
  exchange: Exchange,
  request: CompletionRequest,
  builder: AnswerBuilder,
  read: () => Promise<"stop" | "broken">,
): Promise<Completion> {
  try {
    const end = await exchange.run(read);
    if (end === "broken" && !builder.begun) throw new ServerRefusal("the response held no chat completion");
    return builder.build(end, request);
  } catch (error) {
    if (request.signal?.aborted) return builder.build("cancelled", request);
    if (!(builder.begun && error instanceof ServerRefusal)) throw error;
    return { ...builder.build("broken", request), fault: error.message };
  }
}
