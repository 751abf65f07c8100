import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { type Resource, resourceFromAttributes } from "@opentelemetry/resources";
import type { Logger } from "@weir/agent";
import { messageOf, WeirError } from "@weir/core";
import { readableSpan } from "./readable-span.ts";
import type { Attributes, Span } from "./span-of.ts";

const EXPORT_EVERY_MS = 1_000;
const REQUEST_TIMEOUT_MS = 5_000;
const MAX_WAITING_SPANS = 20_000;
const MAX_SPANS_PER_REQUEST = 512;
const MAX_CHARACTERS_PER_REQUEST = 1_000_000;

export interface ExporterOptions {
  /** The base URL of a collector that takes OTLP over HTTP. */
  readonly endpoint: string;
  /** As in OTEL_EXPORTER_OTLP_HEADERS. */
  readonly headers: string | undefined;
  readonly resource: Attributes;
  readonly logger: Logger;
}

/**
 * Sends spans in batches, and never holds work up. OpenTelemetry's own batch processor drops a batch that fails, while
 * this queue keeps spans through a collector's outage, up to its limit.
 */
export class SpanExporter {
  dropped = 0;
  readonly #logger: Logger;
  readonly #resource: Resource;
  readonly #otlp: OTLPTraceExporter;
  readonly #waiting: Span[] = [];
  readonly #timer: NodeJS.Timeout;
  #sending: Promise<void> | undefined;
  #isFailing = false;

  constructor({ endpoint, headers = "", resource, logger }: ExporterOptions) {
    const url = endpoint.replace(/(?:\/v1\/traces)?\/*$/, "/v1/traces");
    this.#otlp = new OTLPTraceExporter({ url, headers: headersOf(headers), timeoutMillis: REQUEST_TIMEOUT_MS });
    this.#resource = resourceFromAttributes(resource);
    this.#logger = logger;
    this.#timer = setInterval(() => void this.#flush(), EXPORT_EVERY_MS).unref();
  }

  add(span: Span): void {
    if (this.#waiting.length >= MAX_WAITING_SPANS) this.dropped++;
    else if (this.#waiting.push(span) === MAX_SPANS_PER_REQUEST && !this.#isFailing) setImmediate(() => this.#flush());
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#flush();
    await this.#otlp.shutdown();
  }

  #flush(): Promise<void> {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
    });
    return this.#sending;
  }

  async #sendAll(): Promise<void> {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.slice(0, batchSize(this.#waiting)).map((span) => readableSpan(span, this.#resource));
      const error = await new Promise<Error | undefined>((done) =>
        this.#otlp.export(batch, (result) => done(result.error)),
      );
      if (error && !this.#isFailing) {
        const mend = "Check that it takes OTLP over HTTP, often on port 4318.";
        this.#logger.warn(`Spans are not reaching the collector: ${messageOf(error)}. ${mend}`);
      }
      this.#isFailing = error !== undefined;
      // Keep the batch for a retry unless the error has a numeric code, which is the HTTP status of a response that
      // must not be retried.
      if (error && !("code" in error && typeof error.code === "number")) return;
      if (error) this.dropped += batch.length;
      this.#waiting.splice(0, batch.length);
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

function headersOf(list: string): Record<string, string> {
  const headers = new Headers();
  try {
    for (const pair of list.split(",").filter((part) => part.trim() !== "")) {
      const [, name = "", value = ""] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
      headers.set(name.trim(), decodeURIComponent(value.trim()));
    }
  } catch {
    // The cause is left out, since it would quote the secret.
    throw new WeirError("invalid_settings", "telemetry.otlpHeaders must hold NAME=VALUE pairs, separated by commas.");
  }
  return Object.fromEntries(headers);
}
