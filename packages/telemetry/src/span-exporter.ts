import type { Logger } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { encodeOtlp } from "./encode-otlp.ts";
import type { Attributes, Span } from "./span-of.ts";

const EXPORT_EVERY_MS = 1_000;
const REQUEST_TIMEOUT_MS = 5_000;
const MAX_WAITING_SPANS = 20_000;
const MAX_SPANS_PER_REQUEST = 512;
const MAX_CHARACTERS_PER_REQUEST = 1_000_000;
/** https://opentelemetry.io/docs/specs/otlp/#retryable-response-codes */
const RETRYABLE: ReadonlySet<number> = new Set([429, 502, 503, 504]);

export interface ExporterOptions {
  /** The base URL of a collector that takes OTLP over HTTP. */
  readonly endpoint: string;
  /** As in OTEL_EXPORTER_OTLP_HEADERS. */
  readonly headers: string | undefined;
  readonly resource: Attributes;
  readonly logger: Logger;
}

/** Sends spans in batches. A collector that is down or slow costs spans, and never holds work up. */
export class SpanExporter {
  dropped = 0;
  readonly #options: ExporterOptions;
  readonly #url: string;
  readonly #headers: Headers;
  readonly #waiting: Span[] = [];
  readonly #timer: NodeJS.Timeout;
  #sending: Promise<void> | undefined;
  #isFailing = false;

  constructor(options: ExporterOptions) {
    this.#options = options;
    this.#url = options.endpoint.replace(/(?:\/v1\/traces)?\/*$/, "/v1/traces");
    this.#headers = headersOf(options.headers ?? "");
    this.#timer = setInterval(() => void this.#flush(), EXPORT_EVERY_MS).unref();
  }

  add(span: Span): void {
    if (this.#waiting.length >= MAX_WAITING_SPANS) this.dropped++;
    else if (this.#waiting.push(span) === MAX_SPANS_PER_REQUEST && !this.#isFailing) setImmediate(() => this.#flush());
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#flush();
  }

  #flush(): Promise<void> {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  async #sendAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.slice(0, batchSize(this.#waiting));
      const failure = await this.#send(batch);
      if (failure && !this.#isFailing)
        this.#options.logger.warn(`Spans are not reaching the collector: ${failure.why}.`);
      this.#isFailing = failure !== undefined;
      if (failure?.retryable) return;
      if (failure) this.dropped += batch.length;
      this.#waiting.splice(0, batch.length);
    }
  }

  async #send(spans: readonly Span[]): Promise<{ why: string; retryable: boolean } | undefined> {
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers: this.#headers,
        body: encodeOtlp(this.#options.resource, spans),
        redirect: "manual",
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      await response.body?.cancel();
      return response.ok
        ? undefined
        : { why: `it answered ${response.status}`, retryable: RETRYABLE.has(response.status) };
    } catch (error) {
      const why = `${messageOf((error as Error).cause ?? error)}. Check that it takes OTLP over HTTP, often on port 4318`;
      return { why, retryable: true };
    }
  }
}

function batchSize(spans: readonly Span[]): number {
  let [count, characters] = [0, 0];
  while (count < Math.min(spans.length, MAX_SPANS_PER_REQUEST) && characters < MAX_CHARACTERS_PER_REQUEST) {
    for (const value of Object.values((spans[count++] as Span).attributes))
      characters += typeof value === "string" ? value.length : 0;
  }
  return count;
}

function headersOf(list: string): Headers {
  const headers = new Headers({ "content-type": "application/x-protobuf" });
  try {
    for (const pair of list.split(",").filter((part) => part.trim() !== "")) {
      const [, name = "", value = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
      headers.set(name.trim(), decodeURIComponent(value.trim()));
    }
  } catch {
    // The cause would quote the secret.
    throw new WeirError("invalid_settings", "telemetry.otlpHeaders must hold NAME=VALUE pairs, separated by commas.");
  }
  return headers;
}
