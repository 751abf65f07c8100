import { hostname } from "node:os";
import type { Logger, RecordObserver } from "@weir/agent";
import {
  type Firing,
  type FoldEffect,
  isShortLived,
  messageOf,
  type SessionRecord,
  type SessionState,
  USAGE_RECORD,
} from "@weir/core";
import type { Activity, RequestActivity } from "./activity.ts";
import { addGauges, type GaugeSources } from "./add-gauges.ts";
import { logActivity } from "./log-activity.ts";
import type { Metrics } from "./metrics.ts";
import { SessionTimeline } from "./session-timeline.ts";
import type { SpanExporter } from "./span-exporter.ts";
import { spanOf } from "./span-of.ts";
import { spanOfRequest, traceparentOf } from "./trace-context.ts";

/** The tags of reports between services, which are not traced: they would double a trace's size and add nothing. */
const BOOKKEEPING: ReadonlySet<string> = new Set([USAGE_RECORD, "stats.observe", "agent.observe", "plan.outcome"]);

export interface TelemetryOptions {
  readonly metrics: boolean;
  readonly logFormat: "text" | "json";
  /** Without one, no spans are sent. */
  readonly otlpEndpoint?: string;
  /** The headers themselves, not a reference. */
  readonly otlpHeaders?: string;
  readonly serviceName: string;
  readonly traceRatio: number;
  readonly traceContent: boolean;
  readonly version: string;
  readonly logger: Logger;
  redact(text: string): string;
}

/** Loads only the parts that are switched on. */
export async function startTelemetry(options: TelemetryOptions): Promise<Telemetry> {
  const { otlpEndpoint: endpoint, otlpHeaders: headers, logger } = options;
  const resource = { "service.name": options.serviceName, "service.version": options.version, "host.name": hostname() };
  const metrics = options.metrics ? new (await import("./metrics.ts")).Metrics() : undefined;
  const exporter = endpoint
    ? new (await import("./span-exporter.ts")).SpanExporter({ endpoint, headers, resource, logger })
    : undefined;
  return new Telemetry(options, metrics, exporter);
}

/**
 * Derives spans, metrics and logs from the session records, in the one group that folds every session. So no service is
 * instrumented, an agent in any language is traced, and nothing is counted twice.
 */
export class Telemetry implements RecordObserver {
  /** In Prometheus's text format. Undefined where metrics are off. */
  readonly metricsText: (() => Promise<string>) | undefined;
  readonly #options: TelemetryOptions;
  readonly #metrics: Metrics | undefined;
  readonly #exporter: SpanExporter | undefined;
  readonly #timelines = new WeakMap<SessionState, SessionTimeline>();

  constructor(options: TelemetryOptions, metrics: Metrics | undefined, exporter: SpanExporter | undefined) {
    this.#options = options;
    this.#metrics = metrics;
    this.#exporter = exporter;
    this.metricsText = metrics && (() => metrics.text());
    if (exporter)
      metrics?.gauge("spans_dropped", "Spans that the collector never got.", [], () => [[{}, exporter.dropped]]);
  }

  watch(sources: GaugeSources): void {
    if (this.#metrics) addGauges(this.#metrics, sources);
  }

  resume(state: SessionState): void {
    this.#timelines.set(state, new SessionTimeline(state, this.#ratioFor(state)));
  }

  folded(state: SessionState, record: SessionRecord, effects: readonly FoldEffect[]): void {
    // Restart the timeline at a fork, since the history that it copies has already been reported.
    if (!this.#timelines.has(state) || record.kind === "fork") this.resume(state);
    if (record.kind === "fork") return;
    try {
      for (const effect of effects) if (effect.kind === "message") this.#metrics?.countMessage(effect.message);
      for (const activity of this.#timelines.get(state)?.add(record, effects) ?? []) this.#report(activity);
    } catch (error) {
      this.#options.logger.warn(`A record could not be traced: ${messageOf(error)}`, { session: state.id });
    }
  }

  /**
   * The `traceparent` header that makes another service's spans children of a firing's span. Within a run, span ids
   * derive from names, so any process can compute it. Outside a run, only the process that observes the records can.
   */
  traceparentOf(state: SessionState, firing: Firing): string | undefined {
    if (!this.#exporter) return undefined;
    const observed = this.#timelines.get(state);
    if (!observed && firing.run === undefined) return undefined;
    return traceparentOf((observed ?? new SessionTimeline(state, this.#ratioFor(state))).idsOf(firing));
  }

  /** Starts the span of a call to the gateway. Work that is given its `traceparent` goes under it. */
  beginRequest(header: string | undefined): {
    readonly traceparent: string;
    end(outcome: Pick<RequestActivity, "method" | "route" | "status">): void;
  } {
    const ids = spanOfRequest(header, this.#options.traceRatio);
    const from = Date.now();
    return {
      traceparent: traceparentOf(ids),
      end: (outcome) => this.#report({ kind: "request", ids, from, to: Date.now(), ...outcome }),
    };
  }

  async close(): Promise<void> {
    await this.#exporter?.close();
  }

  /**
   * The sampling ratio for a session. Short-lived lookups are frequent, so they are traced only as part of an existing
   * trace.
   */
  #ratioFor({ id }: SessionState): number {
    return isShortLived(id) ? 0 : this.#options.traceRatio;
  }

  #report(activity: Activity): void {
    const { logFormat, logger, traceContent, redact } = this.#options;
    this.#metrics?.countActivity(activity);
    if (logFormat === "json") logActivity(logger, activity);
    if (activity.ids.sampled && !(activity.kind === "firing" && BOOKKEEPING.has(activity.firing.agent)))
      this.#exporter?.add(spanOf(activity, traceContent ? redact : undefined));
  }
}
